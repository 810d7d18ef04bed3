// The page that takes a file or typed text, and previews how it is read.
// A run starts only from a preview that answers the present text and controls. An earlier click waits for it.
import { on, one } from "../dom.js";
import { apiUrl } from "../links.js";
import { beforeRetry } from "../requests.js";
import { state } from "../state.js";
import { asForm, NO_CORRECTIONS, overrules, reshapes, withOption, withRole } from "./corrections.js";
import { keepOriginal, originalOf } from "./originals.js";
import * as view from "./preview-view.js";
import { dataDraft, remember } from "./recent.js";
import { listRecent } from "./recent-list.js";

/** @typedef {import("./recent.js").Entry} Entry */
/** @typedef {{html?: string, picture?: any, entry?: Entry, detail?: string, isOffline?: boolean}} Answer */

const TYPING_MS = 350;

const fileInput = /** @type {HTMLInputElement} */ (one(document, "#file"));
const typed = /** @type {HTMLTextAreaElement} */ (one(document, "#typed"));
const mostBytes = Number(fileInput.dataset.megabytes) * 2 ** 20;

/** What is being read: a file, the typed text, or a data set that the server knows.
 * @type {File | "typed" | {data: string}} */
let source = "typed";
let corrections = NO_CORRECTIONS;
/** How far the request for the present source and corrections has got.
 * @type {"unsent" | "sent" | "failed" | "shown"} */
let progress = "shown";
/** The data set that the preview shows. @type {Entry | null} */
let entry = null;
/** The data set in the recent list that a new reading replaces. */
let remembered = "";
/** The control that was changed last, unless the source has changed since. @type {HTMLElement | null} */
let changedControl = null;
/** The algorithm that the user clicked while the preview was out of date. */
let wantedAlgorithm = "";
/** Settles when no button in the preview is being held down. @type {Promise<unknown>} */
let released = Promise.resolve();
let request = new AbortController();
let timer = 0;

/** Saves the text and the corrections, so that they outlast a reload, Back and this tab. */
function saveState() {
  const data = source === "typed" ? "" : remembered;
  const saved = dataDraft.read();
  // While a data set is being reopened, the saved corrections still wait to be applied to its original.
  const waiting = saved?.data === data ? saved.corrections : undefined;
  const latest = source === "typed" || source instanceof File ? corrections : waiting;
  // The corrections to a file that was never read must not pass to the text after a reload.
  const reading = source === "typed" || data ? { corrections: latest, scale: corrections.scale, remembered } : {};
  dataDraft.save({ text: typed.value, data, remembered: "", ...reading });
  state.rewrite({ data });
}

/** @param {AbortSignal} signal @returns {Promise<Answer>} */
async function fetchPreview(signal) {
  const body = asForm(corrections);
  if (source === "typed") {
    if (!typed.value.trim()) return {};
    body.set("file", new Blob([typed.value]));
    body.set("typed", "true");
  } else if (source instanceof File) {
    if (source.size > mostBytes) return { detail: fileInput.dataset.tooLarge };
    body.set("file", source);
  } else body.set("data", source.data);
  return fetch(apiUrl("data/preview"), { method: "POST", body, signal })
    .then((response) => response.json())
    .catch(() => ({ detail: view.card.dataset.offline, isOffline: true }));
}

/** Drops any request under way, because the source or a control has changed. */
function markOutdated() {
  request.abort();
  clearTimeout(timer);
  [progress, wantedAlgorithm] = ["unsent", ""];
  view.showBusy();
  saveState();
}

function readSoon() {
  markOutdated();
  timer = setTimeout(read, TYPING_MS);
}

/** Reads the source and shows the answer. Resolves to whether it gave a data set that is still wanted. */
async function read() {
  markOutdated();
  [progress, request] = ["sent", new AbortController()];
  const { signal } = request;
  const answer = await fetchPreview(signal);
  // Replacing a link between the press and the release would swallow the click.
  await released;
  if (signal.aborted) return false;
  showAnswer(answer);
  if (source !== "typed") await keep();
  if (signal.aborted) return false;
  view.showReady();
  if (answer.isOffline) beforeRetry().then(() => signal.aborted || read());
  if (entry && wantedAlgorithm) start(wantedAlgorithm);
  return Boolean(entry);
}

/** @param {Answer} answer */
function showAnswer({ html = "", picture, detail = "", isOffline, ...answer }) {
  entry = answer.entry ?? null;
  progress = entry ? "shown" : "failed";
  const control = changedControl && document.getElementById(changedControl.id);
  // An undo, or another sheet or delimiter, brings controls of its own. Other failures leave the table in place.
  const needsNewControls = html && (control?.id === "guess-again" || reshapes(control?.getAttribute("name") ?? ""));
  const keepsTable = control ? !needsNewControls : isOffline && source === "typed";
  if (entry || !keepsTable) view.show(html, picture);
  else {
    view.showOutdated();
    if (control) view.reportBeside(control, detail);
  }
  view.reportUnder(source === "typed" ? "typed" : "file", detail);
  view.offerUndo(overrules(corrections));
  saveState();
}

/** Adds the data set to the recent list, with the file or text that it was read from. */
async function keep() {
  if (!entry) return;
  remember(entry, remembered);
  remembered = entry.data;
  saveState();
  listRecent();
  const content = source === "typed" ? typed.value : source;
  if (typeof content === "string" || content instanceof File) await keepOriginal(entry.data, { content, corrections });
}

/** Opens the explorer, as soon as the preview is up to date. @param {string} algorithm */
async function start(algorithm) {
  if (progress !== "shown") {
    if (progress !== "sent") read();
    wantedAlgorithm = algorithm;
    return;
  }
  wantedAlgorithm = "";
  const [link, { signal }] = [view.startLink(algorithm)?.href, request];
  if (source === "typed") await keep();
  if (!link || signal.aborted) return;
  const address = new URL(link);
  address.search = state.onward(address.search);
  location.assign(address);
}

/** @param {typeof source} chosen */
function open(chosen, given = NO_CORRECTIONS, replaced = "") {
  [source, corrections, remembered, entry, changedControl] = [chosen, given, replaced, null, null];
  return read();
}

/** @param {File} file */
async function openFile(file) {
  markOutdated();
  // A browser refuses to send a file that has been saved again since it was chosen, so a copy is read.
  const bytes = file.size <= mostBytes && (await file.arrayBuffer().catch(() => null));
  if (await open(bytes ? new File([bytes], file.name) : file)) scrollToPreview();
}

/** Opens a known data set, from its original if this browser has it.
 * @param {string} data @param {typeof corrections} [latest] the corrections made before a reload */
async function reopen(data, latest, scale = "") {
  // The server is asked first, so that opening a link does not bring back an upload that was removed.
  const asked = open({ data }, { ...NO_CORRECTIONS, scale }, data);
  const { signal } = request;
  const [isFound, original] = await Promise.all([asked, originalOf(data)]);
  if (!isFound || signal.aborted) return;
  scrollToPreview();
  if (!original) return;
  const { content } = original;
  if (typeof content === "string") typed.value = content;
  open(typeof content === "string" ? "typed" : content, latest ?? original.corrections, data);
}

function scrollToPreview() {
  if (view.card.offsetTop > innerHeight / 2) view.card.scrollIntoView();
}

/** Reads the text after an edit. Its corrections stay, unless the edit left none of its lines.
 * @param {string | null} replaced the old text, if all of it was replaced */
function readEdited(replaced) {
  const keepsALine = replaced?.split("\n").some((line) => line.trim() && typed.value.includes(line)) ?? true;
  changedControl = null;
  if (source === "typed" && keepsALine) readSoon();
  else open("typed");
}

/** @param {HTMLElement} control @param {typeof corrections} corrected */
function correct(control, corrected) {
  [changedControl, corrections] = [control, corrected];
  if (!(control instanceof HTMLInputElement)) read();
  // An empty field would be filled with the guess again, under the hands of someone about to type.
  else if (control.value) readSoon();
  else markOutdated();
}

function openChosenFile() {
  const file = fileInput.files?.[0];
  // The same file can then be chosen again, after it has been corrected.
  fileInput.value = "";
  if (file) openFile(file);
}

fileInput.addEventListener("change", openChosenFile);
for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
  document.addEventListener(type, (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    one(document, "#drop").classList.toggle("over", type === "dragover");
    if (type === "drop" && event.dataTransfer.files[0]) openFile(event.dataTransfer.files[0]);
  });
}

/** @type {string | null} */
let replacedText = null;
typed.addEventListener("beforeinput", () => {
  replacedText = typed.selectionEnd - typed.selectionStart === typed.value.length ? typed.value : null;
});
typed.addEventListener("input", () => readEdited(replacedText));
document.addEventListener("paste", (event) => {
  const [text, file] = [event.clipboardData?.getData("text/plain"), event.clipboardData?.files[0]];
  if (event.target instanceof HTMLInputElement && event.target !== fileInput) return;
  if (text && event.target !== typed) {
    const replaced = typed.value;
    typed.value = text;
    readEdited(replaced);
  } else if (!text && file) openFile(file);
});
on(document, "click", "[data-sample]", (button) => {
  // Typed in this way, the sample can be undone.
  typed.select();
  typed.focus();
  document.execCommand("insertText", false, button.dataset.sample);
  open("typed");
});

on(view.card, "input", ".guesses [name]", (field) => correct(field, withOption(corrections, field.name, field.value)));
on(view.card, "input", "[data-column]", (menu) =>
  correct(menu, withRole(corrections, menu.dataset.column, menu.value)),
);
on(view.card, "input", "#scale", (menu) => correct(menu, { ...corrections, scale: menu.value }));
on(view.card, "change", ".guesses input", () => progress === "unsent" && read());
on(view.card, "click", "#guess-again", (button) => correct(button, { ...NO_CORRECTIONS, scale: corrections.scale }));
on(view.card, "click", "#choose-again", () => fileInput.click());
on(view.card, "pointerdown", "[data-start], button", () => {
  released = new Promise((resolve) => {
    for (const type of ["pointerup", "pointercancel", "contextmenu"]) {
      addEventListener(type, () => setTimeout(resolve), { once: true });
    }
  });
});
on(view.card, "click", "[data-start]", (link, event) => {
  if (progress === "shown" && (event.ctrlKey || event.metaKey || event.shiftKey)) keep();
  else {
    event.preventDefault();
    start(link.dataset.start);
  }
});
addEventListener("pageshow", ({ persisted }) => persisted && listRecent());

listRecent();
const [saved, data] = [dataDraft.read(), state.get("data")];
const reading = saved?.data === data ? saved : null;
// Whatever was typed or chosen while the page was loading comes first.
typed.value ||= saved?.text ?? "";
if (fileInput.value) openChosenFile();
else if (data) reopen(data, reading?.corrections, reading?.scale);
else if (typed.value) open("typed", reading?.corrections, reading?.remembered);
