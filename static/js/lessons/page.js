// The lesson of this page, kept in step with the address. Tools import `lesson` from here.
// The fragment names the passage. The keys `moment` and `value` say where the student has stepped or slid to.
import { one } from "../dom.js";
import { state } from "../state.js";
import { Lesson } from "./lesson.js";
import { Progress } from "./progress.js";

export const lesson = new Lesson(one(document, "#lesson"));

const reader = lesson.progress;
/** A presenter's own answers must not show, so the room has its own progress, which lasts as long as the tab. */
const room = new Progress(lesson.slug, "sessionStorage");
/** Where the address is not ours to write, as in a notebook's frame, the passage is kept here alone. */
let named = "";

/** @param {string} id @param {boolean} jump A jump gets an entry in the history. */
function writePassage(id, jump) {
  named = id;
  if (location.hash === `#${id}`) return;
  const address = Object.assign(new URL(location.href), { hash: id });
  try {
    history[jump && window === top ? "pushState" : "replaceState"](history.state, "", address);
  } catch {
    // The browser refuses this frame an address, or has had too many changes of it just now.
  }
}

/** On a first start a page may have only the first passage. A script's request waits for the whole lesson. */
const whole = lesson.toCome ? fetch(location.href).catch(() => undefined) : undefined;

/** @param {string} id */
async function openWhole(id) {
  one(lesson.element, "[data-lesson=waiting]").hidden = false;
  writePassage(id, false);
  await whole;
  location.reload();
}

function openAddress() {
  lesson.progress = state.get("present") ? room : reader;
  const wanted = named || lesson.progress.at || lesson.passages[0].id;
  const needsWhole = wanted !== lesson.passages[0].id || state.get("present");
  if (lesson.toCome && needsWhole) openWhole(wanted);
  else lesson.start(named, { moment: state.get("moment"), value: state.get("value") });
}

function restore() {
  named = location.hash.slice(1) || named;
  openAddress();
}

lesson.addEventListener("passage", (event) => {
  const { id } = lesson.passage;
  const isTurned = id !== named;
  writePassage(id, /** @type {CustomEvent} */ (event).detail.jump);
  if (isTurned || lesson.player.isLocked) state.rewrite({ moment: "", value: "" });
});
if (lesson.toCome) {
  lesson.addEventListener("beyond", () => openWhole(lesson.toCome ?? ""));
  one(lesson.element, "[data-contents]").addEventListener("toggle", () => openWhole(named));
}
lesson.stage.addEventListener("detour", () => state.rewrite(lesson.stage.detour));
state.addEventListener("restore", restore);
// Typing another fragment, or following a link to one, may not count as Back or Forward.
addEventListener("hashchange", () => location.hash !== `#${named}` && restore());
state.addEventListener("change", () => {
  if (Boolean(state.get("present")) === (lesson.progress === room)) return;
  room.forget();
  openAddress();
});

// A link that presents the lesson and names no passage begins a new talk, on the first slide.
if (!location.hash) room.forget();
restore();
