// A link with data-slides shows how far the server is with its deck, and is followed once the deck is ready.
import { on, one } from "../dom.js";
import { refusalIn, saveFile } from "../export/saving.js";
import { language, siteUrl } from "../links.js";
import { untilAnswered } from "../requests.js";

const dialog = /** @type {HTMLDialogElement} */ (one(document, "#making-slides"));
const bar = /** @type {HTMLProgressElement} */ (one(dialog, "progress"));
const status = one(dialog, "[role=status]");
const button = one(dialog, "button");
let stop = new AbortController();

/** @param {"working" | "failed"} stage @param {string} [sentence] */
function show(stage, sentence) {
  status.textContent = sentence || (status.dataset.offline ?? "");
  button.textContent = button.dataset[stage] ?? "";
  bar.hidden = stage === "failed";
}

/** @param {URL} url @param {AbortSignal} signal */
async function make(url, signal) {
  const isFile = url.pathname.endsWith(".pptx");
  url.searchParams.set("lang", language);
  if (isFile) url.searchParams.set("root", siteUrl("").href);
  for (;;) {
    const onWaiting = () => show("working", status.dataset.offline);
    const answer = await untilAnswered(`${url}&progress=1`, { signal, onWaiting });
    if (answer.status !== 200) throw new Error(refusalIn(answer.text));
    const { done, progress } = JSON.parse(answer.text);
    if (done) break;
    show("working", status.dataset.working);
    if (progress) bar.value = progress;
  }
  bar.value = 1;
  if (!isFile) return location.assign(url);
  await saveFile(url, signal);
  dialog.close();
}

on(document, "click", "a[data-slides]", (link, event) => {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  stop = new AbortController();
  const { signal } = stop;
  bar.removeAttribute("value");
  show("working", status.dataset.working);
  dialog.showModal();
  make(new URL(link.href), signal).catch((error) => signal.aborted || show("failed", error.message));
});
dialog.addEventListener("close", () => dialog.open || stop.abort());
addEventListener("pagehide", () => dialog.close());
