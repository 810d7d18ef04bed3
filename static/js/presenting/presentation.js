// A page on the full screen, for a room and a clicker. The markup is presenting/presenting.html.
import { all, on, one, takesKeys } from "../dom.js";
import { state } from "../state.js";

/** What is presented.
 * @typedef {object} Subject
 * @property {() => unknown} forward What the clicker does, as is `back`.
 * @property {() => unknown} back
 * @property {(number: number) => unknown} choose What a number key does.
 * @property {() => unknown} arrange Lays it out anew, after a start, a stop or a change in the size of type.
 * @property {Element} toolbar Takes the presentation's tools.
 * @property {() => unknown} [invite] Shows the QR code, where there is a server.
 * @property {import("./hidden-answers.js").HiddenAnswers} [answers] */

const SIZES = [0.7, 0.8, 0.9, 1, 1.1, 1.25, 1.4];
const KEYS = /** @type {Record<string, string>} */ ({
  PageDown: "forward",
  " ": "forward",
  PageUp: "back",
  b: "blank",
  ".": "blank",
  F5: "fullScreen",
  f: "fullScreen",
  Escape: "escape",
  h: "hold",
  q: "invite",
  "+": "larger",
  "=": "larger",
  "-": "smaller",
});

/** How much of a box's height one click scrolls. */
const PAGE = 0.8;

/** A clicker has no wheel, so it scrolls a long text or table before it leaves it. Returns false at the box's end.
 * @param {HTMLElement} box @param {1 | -1} direction */
export function scrollOn(box, direction) {
  const left = direction > 0 ? box.scrollHeight - box.clientHeight - box.scrollTop : box.scrollTop;
  if (left <= Number.parseFloat(getComputedStyle(box).fontSize)) return false;
  box.scrollBy(0, direction * PAGE * box.clientHeight);
  return true;
}

export class Presentation {
  #size = SIZES.indexOf(1);
  #tools = one(document, "#presenting-tools");
  #blank = /** @type {HTMLDialogElement} */ (one(document, "#blank"));
  /** @type {Record<string, () => unknown>} */
  #actions;
  #subject;
  /** What the pointer pressed last, until Tab moves the focus. @type {EventTarget | null} */
  #pointed = null;

  /** @param {Subject} subject */
  constructor(subject) {
    const { forward, back, invite, answers, toolbar } = subject;
    this.#subject = subject;
    this.#actions = {
      forward: () => answers?.reveal() || forward(),
      back,
      invite: () => invite?.(),
      start: () => this.#start(),
      leave: () => this.#leave(),
      blank: () => this.#blank.showModal(),
      fullScreen: () => this.#fillScreen(),
      // A clicker's start button sends F5 and Esc in turn, so the first Esc only gives up the full screen.
      escape: () => (document.fullscreenElement ? document.exitFullscreen() : this.#leave()),
      hold: () => answers?.toggle(),
      larger: () => this.#resize(1),
      smaller: () => this.#resize(-1),
    };
    one(this.#tools, "[data-present=invite]").hidden = !invite;
    one(this.#tools, "[data-present=hold]").hidden = !answers;
    toolbar.append(this.#tools);
    on(document, "click", "[data-present]", (button) => this.#actions[button.dataset.present]());
    this.#blank.addEventListener("click", () => this.#blank.close());
    addEventListener("pointerdown", (event) => {
      this.#pointed = event.target instanceof Element ? event.target.closest("button") : null;
    });
    addEventListener("keydown", (event) => this.#isOn && this.#press(event), true);
    state.watch("present", (value) => Boolean(value) !== this.#isOn && this.#show(Boolean(value)));
  }

  get #isOn() {
    return document.body.classList.contains("presenting");
  }

  #start() {
    state.change({ present: "1" });
    this.#fillScreen();
    // The button that started it is gone, and Space must not press another.
    this.#tools.focus({ preventScroll: true });
  }

  #leave() {
    const { answers } = this.#subject;
    if (answers) answers.toggle(false, { present: "" });
    else state.change({ present: "" });
    document.querySelector(/** @type {"button"} */ ("[data-present=start]"))?.focus();
  }

  /** @param {boolean} wanted */
  #show(wanted) {
    document.body.classList.toggle("presenting", wanted);
    this.#tools.hidden = !wanted;
    if (!wanted && document.fullscreenElement) document.exitFullscreen();
    this.#subject.arrange();
  }

  /** Where a browser or a surrounding page forbids it, the window has to do. */
  #fillScreen() {
    if (document.fullscreenEnabled) document.documentElement.requestFullscreen().catch(() => {});
  }

  /** @param {number} change */
  #resize(change) {
    this.#size = Math.min(Math.max(this.#size + change, 0), SIZES.length - 1);
    document.body.style.setProperty("--enlarged", String(SIZES[this.#size]));
    this.#subject.arrange();
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (event.altKey || event.ctrlKey || event.metaKey || event.key === "Shift") return;
    if (event.key === "Tab") this.#pointed = null;
    // A button keeps the focus after a click, but Space is then meant for the presentation.
    const isAfterClick = event.key === " " && event.target === this.#pointed && !document.querySelector("dialog[open]");
    if (isAfterClick) this.#tools.focus({ preventScroll: true });
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const act = this.#actionFor(key, isAfterClick ? this.#tools : event.target);
    if (!act) return;
    event.preventDefault();
    event.stopPropagation();
    act();
  }

  /** @param {string} key @param {EventTarget | null} target @returns {(() => unknown) | undefined} */
  #actionFor(key, target) {
    const [dialog] = /** @type {HTMLDialogElement[]} */ (all(document, "dialog[open]").reverse());
    if (this.#blank.open) return () => this.#blank.close();
    if (
      key.length === 1 &&
      takesKeys(target) &&
      !(target instanceof HTMLElement && target.matches("[type=range], [type=radio]"))
    )
      return undefined;
    if (dialog && ["forward", "back", "invite"].includes(KEYS[key]) && key !== " ") return () => dialog.close();
    if (key === " " && target instanceof Element && target.matches("button, summary, input")) return undefined;
    if (key === "Escape" && document.querySelector("dialog[open], .menu[open], .explanation:not(:empty)"))
      return undefined;
    if (/^\d$/.test(key)) return () => this.#subject.choose(Number(key));
    return this.#actions[KEYS[key]];
  }
}
