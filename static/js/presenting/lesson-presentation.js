// A lesson or a lecture route, presented passage by passage.
import { all, one } from "../dom.js";
import { presentPlayer } from "./player-presentation.js";
import { scrollOn } from "./presentation.js";

/** Type sizes of the text, as shares of the presentation's. Below the least, it scrolls instead. */
const [LEAST, MOST, NOTCH] = [0.85, 1.15, 0.05];
const SQUARE_SCREEN = matchMedia("(max-aspect-ratio: 3/2)");

/** @param {import("../lessons/lesson.js").Lesson} lesson @param {() => unknown} [invite] */
export function presentLesson(lesson, invite) {
  const text = one(lesson.element, ".lesson-text");
  const passages = one(text, ".passages");

  function fit() {
    for (let size = MOST; size > LEAST - NOTCH / 2; size -= NOTCH) {
      text.style.setProperty("--fit", String(size));
      if (passages.scrollHeight <= passages.clientHeight) break;
    }
  }

  /** Under the text, two tables are too small for the back row, so one click gives them its room. @param {boolean} wanted */
  function zoomed(wanted) {
    const shown = all(lesson.player.element, "[data-panel]").filter((panel) => panel.offsetParent);
    const isCrowded = SQUARE_SCREEN.matches && shown.length > 1 && text.offsetParent;
    if (wanted === lesson.element.classList.contains("zoomed") || (wanted && !isCrowded)) return false;
    lesson.element.classList.toggle("zoomed", wanted);
    dispatchEvent(new Event("resize")); // the panels choose their type anew
    return true;
  }

  lesson.addEventListener("passage", () => {
    zoomed(false);
    fit();
  });
  new ResizeObserver(fit).observe(passages);
  return presentPlayer(lesson.player, {
    forward: () => scrollOn(passages, 1) || (!lesson.isAsking && zoomed(true)) || lesson.next(),
    back: () => zoomed(false) || scrollOn(passages, -1) || lesson.back(),
    invite,
    text,
    toolbar: lesson.element,
  });
}
