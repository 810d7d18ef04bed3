// A lesson's text: which passage is open, its question, and the student's progress.
import { all, on, one } from "../dom.js";
import { Prediction } from "./prediction.js";
import { Progress } from "./progress.js";
import { Stage } from "./stage.js";

/**
 * @typedef {object} Passage
 * @property {string} id
 * @property {HTMLElement} element
 * @property {Prediction} [prediction]
 * @property {import("./stage.js").Cue} [show]
 * @property {Frame} [questionFrame] what shows of that cue while the question is open
 * @property {import("./stage.js").Cue} [outcome] shown once the question is settled
 * @property {import("./sketch.js").Points} [sketch]
 * @property {import("./drag-figure.js").Drag} [drag]
 * @property {import("./samples-figure.js").Samples} [samples]
 * @property {import("./stage.js").Slider} [slider]
 */

/** @param {HTMLElement} element @param {string} slug @returns {Passage} */
function passageIn(element, slug) {
  const { answerKey, ...script } = JSON.parse(element.dataset.script ?? "");
  const { id } = element.dataset;
  return {
    ...script,
    id,
    element,
    prediction: answerKey && new Prediction(element, answerKey, `lesson:${slug}:${id}`),
  };
}

/** Shows one passage at a time. Fires "passage" {jump} when that changes or its question is settled. */
export class Lesson extends EventTarget {
  index = 0;
  #wasAsking = false;

  /** @param {HTMLElement} element */
  constructor(element) {
    super();
    this.element = element;
    this.slug = element.dataset.slug ?? "";
    this.passages = all(element, ".passage").map((passage) => passageIn(passage, this.slug));
    /** The second passage's id, if this page has only the first so far. Going on then fires "beyond". */
    this.toCome = element.dataset.toCome;
    this.progress = new Progress(this.slug);
    this.stage = new Stage(one(element, ".lesson-stage"), this.passages, JSON.parse(element.dataset.runs ?? ""));
    this.player = this.stage.player;
    this.#connect();
  }

  get passage() {
    return this.passages[this.index];
  }

  /** Whether the passage's question still waits for an answer. */
  get isAsking() {
    return this.#asks(this.passage);
  }

  /** Opens the lesson at that passage, or else where the reader left off.
   * @param {string} [id] @param {import("./stage.js").Detour} [detour] */
  start(id = "", detour = undefined) {
    if (!this.toCome) this.progress.keepOnly(this.passages.map((passage) => passage.id));
    for (const passage of this.passages) this.#checkSavedAnswer(passage);
    const index = [id, this.progress.at].map((name) => this.#find(name)).find((found) => found >= 0);
    return this.#turn(index ?? 0, { focus: false, detour });
  }

  /** Jumps to a passage. @param {string} id */
  open(id) {
    if (this.#find(id) >= 0) this.#turn(this.#find(id), { jump: true });
  }

  /** Shows the answer to an open question, or else the next passage. */
  next() {
    if (this.isAsking) this.#settle(null);
    else if (this.index + 1 < this.passages.length) this.#turn(this.index + 1);
    else if (this.toCome) this.dispatchEvent(new Event("beyond"));
  }

  back() {
    if (this.index > 0) this.#turn(this.index - 1);
  }

  restart() {
    this.progress.forget();
    return this.start();
  }

  /** A question whose right answer has changed since it was answered opens again. @param {Passage} passage */
  #checkSavedAnswer({ id, prediction }) {
    const { progress } = this;
    const saved = progress.answer(id);
    if (!prediction) return;
    if (saved !== undefined && prediction.isSettledBy(saved, progress.fingerprint(id)))
      progress.settle(id, saved, prediction.fingerprint);
    else progress.reopen(id);
  }

  /** @param {string} id */
  #find(id) {
    return this.passages.findIndex((passage) => passage.id === id);
  }

  /** @param {Passage} passage */
  #asks({ id, prediction }) {
    return Boolean(prediction) && this.progress.answer(id) === undefined;
  }

  /** @param {string} name */
  #control(name) {
    return one(this.element, `[data-lesson=${name}]`);
  }

  /** @param {number} index @param {{focus?: boolean, jump?: boolean, detour?: import("./stage.js").Detour}} [options] */
  #turn(index, { focus = true, jump = false, detour } = {}) {
    this.index = index;
    this.progress.load();
    this.progress.visit(this.passage.id, !this.isAsking);
    const drawn = this.#show(jump, detour);
    one(this.element, ".passages").scrollTop = 0;
    if (focus) one(this.passage.element, "h2").focus();
    return drawn;
  }

  /** @param {string | null} answer */
  #settle(answer) {
    const { id, prediction, element } = this.passage;
    if (!prediction) return;
    this.progress.settle(id, answer, prediction.fingerprint);
    this.progress.visit(id, true);
    this.#show();
    const verdict = one(element, ".verdict");
    verdict.focus({ preventScroll: true });
    one(element, "[data-after]").scrollIntoView({ block: "nearest" });
    verdict.scrollIntoView({ block: "nearest" });
  }

  #check() {
    const { prediction } = this.passage;
    if (prediction?.check()) this.#settle(prediction.field.value);
    else one(this.passage.element, ".verdict").scrollIntoView({ block: "nearest" });
  }

  /** @param {boolean} [jump] @param {import("./stage.js").Detour} [detour] */
  #show(jump = false, detour = undefined) {
    this.#wasAsking = this.isAsking;
    this.#drawText();
    const drawn = this.stage.show(this.passage, this.isAsking, detour);
    this.dispatchEvent(new CustomEvent("passage", { detail: { jump } }));
    return drawn;
  }

  #drawText() {
    const { passages, progress, isAsking, index } = this;
    const firstOpen = passages.findIndex((each, place) => place >= index && this.#asks(each));
    all(this.element, "[data-passage]").forEach((button, place) => {
      const { id, element, prediction } = passages[place];
      element.hidden = place !== index;
      element.ariaCurrent = place === index ? "step" : null;
      prediction?.show(progress.answer(id));
      const isDone = progress.done.includes(id);
      button.toggleAttribute("disabled", firstOpen >= 0 && place > firstOpen && !isDone);
      button.classList.toggle("done", isDone);
      button.ariaCurrent = place === index ? "step" : null;
    });
    one(this.element, "[data-count]").textContent = String(index + 1);
    one(this.element, "progress").setAttribute("value", String(progress.done.length));
    const isOver = index === passages.length - 1 && !isAsking && !this.toCome;
    this.#control("back").toggleAttribute("disabled", index === 0);
    this.#control("next").toggleAttribute("disabled", isAsking);
    this.#control("next").hidden = isOver;
    this.#control("leave").hidden = !isOver;
  }

  /** Shows what another tab has answered. This tab stays at its own passage. */
  #takeInOtherTabs() {
    this.progress.load();
    if (this.isAsking === this.#wasAsking) this.#drawText();
    else this.#show();
  }

  #connect() {
    const { element, player } = this;
    /** @type {Record<string, () => unknown>} */
    const actions = {
      back: () => this.back(),
      next: () => this.next(),
      reveal: () => this.next(),
      restart: () => this.restart(),
    };
    on(element, "click", "[data-lesson]", (control, event) => {
      // The second click of a double-click would land on a passage that nobody has read.
      if (event.detail > 1) event.preventDefault();
      else actions[control.dataset.lesson]?.();
    });
    on(element, "click", "[data-passage]", (button) => this.open(button.dataset.passage));
    on(element, "click", "[data-contents] button", (button) => button.closest("details").removeAttribute("open"));
    on(element, "submit", ".prediction", (_, event) => {
      event.preventDefault();
      this.#check();
    });
    addEventListener("storage", (event) => event.key === `lesson:${this.slug}` && this.#takeInOtherTabs());
    addEventListener("pageshow", (event) => event.persisted && this.#takeInOtherTabs());
    player.addEventListener("pointclick", (event) => {
      const { prediction } = this.passage;
      if (!this.isAsking || prediction?.answerKey.kind !== "object") return;
      event.preventDefault();
      prediction.field.value = /** @type {CustomEvent} */ (event).detail.name;
      this.#check();
    });
  }
}
