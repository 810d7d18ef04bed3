// A lesson or a lecture route, presented passage by passage.
import { one } from "../dom.js";
import { Progress } from "../lessons/progress.js";
import { Presentation } from "./presentation.js";

/** Type sizes of the text, as shares of the presentation's. Below the least, it scrolls instead. */
const [LEAST, MOST, NOTCH] = [0.95, 1.15, 0.05];
const PAGE = 0.8;

/** @param {import("../lessons/lesson.js").Lesson} lesson @param {() => unknown} [invite] */
export function presentLesson(lesson, invite) {
  const text = one(lesson.element, ".lesson-text");
  const passages = one(text, ".passages");
  const own = lesson.progress;

  function fit() {
    for (let size = MOST; size > LEAST - NOTCH / 2; size -= NOTCH) {
      text.style.setProperty("--fit", String(size));
      if (passages.scrollHeight <= passages.clientHeight) break;
    }
  }

  /** A clicker has no wheel, so it scrolls a long passage before it leaves it. @param {1 | -1} direction */
  function scrolled(direction) {
    const before = passages.scrollTop;
    const left = direction > 0 ? passages.scrollHeight - passages.clientHeight - before : before;
    if (left <= Number.parseFloat(getComputedStyle(passages).fontSize)) return false;
    passages.scrollBy(0, direction * PAGE * passages.clientHeight);
    return true;
  }

  lesson.addEventListener("passage", fit);
  new ResizeObserver(fit).observe(passages);
  return new Presentation(lesson.player, {
    forward: () => scrolled(1) || lesson.next(),
    back: () => scrolled(-1) || lesson.back(),
    invite,
    text,
    toolbar: lesson.element,
    // The room gets every question open, and the presenter's own answers come back afterwards.
    switched(isOn) {
      lesson.progress = isOn ? new Progress() : own;
      lesson.start(lesson.passage.id);
    },
  });
}
