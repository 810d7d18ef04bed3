// What every page of the static site does, besides what it does on a server.
import { on, one } from "../dom.js";
import { saveAnswer } from "../export/saving.js";
import { siteUrl } from "../links.js";
import { askServiceWorker, greetServiceWorker, python } from "./connection.js";
import { showProgress } from "./progress.js";

/** Firefox stops a service worker that has had no event for 30 s, even while a request waits for its answer. */
const GREETING_MS = 15_000;
const KEPT = `static site kept ${siteUrl("").pathname}`;

const element = one(document, ".python");
let isKeeping = false;
let isTouched = false;

async function keepForOffline() {
  if (isKeeping || !python.isReady) return;
  isKeeping = true;
  isKeeping = await askServiceWorker({ type: "keep-everything" });
  element.toggleAttribute("data-works-offline", isKeeping);
  if (isKeeping) localStorage.setItem(KEPT, "1");
}

async function startPython() {
  python.start(await greetServiceWorker());
}

showProgress(element);
python.addEventListener("status", keepForOffline);
addEventListener("online", keepForOffline);
// While Python has still to be downloaded, the page's own files come first, unless a request needs Python.
if (localStorage.getItem(KEPT)) startPython();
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
