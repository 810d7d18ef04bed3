// The lesson of this page, kept in step with the address bar. Tools import `lesson` from here.
import { all, one } from "../dom.js";
import { LiveSource } from "../player/live-source.js";
import { Lesson } from "./lesson.js";

export const lesson = new Lesson(one(document, "#lesson"), (run) => new LiveSource(run.algorithm, run.settings));

lesson.addEventListener("passage", () => {
  history.replaceState(null, "", `#${lesson.passage.id}`);
  for (const link of all(document, ".bar a[href^='?']")) /** @type {HTMLAnchorElement} */ (link).hash = location.hash;
});
addEventListener("hashchange", () => lesson.open(location.hash.slice(1)));
lesson.start(location.hash.slice(1));
