// What every page of the static site does, besides what it does on a server.
import { on, one } from "../dom.js";
import { saveAnswer } from "../export/saving.js";
import { askServiceWorker, greetServiceWorker, python } from "./connection.js";
import { showProgress } from "./progress.js";

/** Firefox stops a service worker that has had no event for 30 s, even while a request waits for its answer. */
const GREETING_MS = 15_000;

const element = one(document, ".python");
let isKeeping = false;
let isTouched = false;

async function keepForOffline() {
  if (isKeeping || !python.isReady) return;
  isKeeping = true;
  isKeeping = await askServiceWorker({ type: "keep-everything" });
  element.toggleAttribute("data-works-offline", isKeeping);
}

async function startPython() {
  python.start(await greetServiceWorker());
}

showProgress(element);
python.addEventListener("status", keepForOffline);
addEventListener("online", keepForOffline);
// The page's own files come first. A request that needs Python starts it sooner.
addEventListener("load", () => startPython().then(keepForOffline));
addEventListener("pagehide", () => python.leave());
addEventListener("pageshow", ({ persisted }) => persisted && python.comeBack());
setInterval(() => document.hidden || startPython(), GREETING_MS);

// A rebuilt site has taken over. A reader who is at work gets it with the next page.
for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => (isTouched = true), { capture: true });
navigator.serviceWorker.addEventListener("controllerchange", () => isTouched || location.reload());

// Chrome sends a download link past the service worker, to the file server, which must not see the address.
on(window, "click", "a[download][href^='http'], a[download][href^='.']", async (link, event) => {
  if (event.defaultPrevented) return;
  event.preventDefault();
  const response = await fetch(link.href).catch(() => null);
  if (response?.ok) await saveAnswer(response, link.download);
  else location.assign(link.href);
});
