// One question: reads the answer, marks it, and shows the feedback. It needs no server.
import { all, one } from "../dom.js";

/**
 * @typedef {object} Question
 * @property {"choice" | "number" | "object"} kind
 * @property {(string | number)[]} right
 * @property {Record<string, (string | number)[]>} wrong the answers that have feedback of their own
 * @property {number} within
 */

/** What a typed number may mean: 1,500 is 1.5 in one country and 1500 in another. @param {string} text */
function readings(text) {
  const plain = text.normalize("NFKC").replace(/\s/g, "").replace(/[−–]/g, "-");
  const grouped = /^[-+]?[1-9]\d{0,2}([.,])\d{3}(\1\d{3})*$/.test(plain) ? [Number(plain.replace(/[.,]/g, ""))] : [];
  const [, top, bottom = "1"] = plain.replaceAll(",", ".").match(/^([-+]?[\d.]+)(?:\/([\d.]+))?$/) ?? [];
  return [Number(top) / Number(bottom), ...grouped].filter(Number.isFinite);
}

export class Prediction {
  /** @param {HTMLElement} passage @param {Question} question */
  constructor(passage, question) {
    this.passage = passage;
    this.question = question;
    /** @type {HTMLFormElement} */
    this.form = one(passage, "form");
    this.field = /** @type {HTMLInputElement | RadioNodeList} */ (this.form.elements.namedItem("answer"));
  }

  /** Gives feedback on what is entered, and says whether it is right. */
  check() {
    const { kind, right, wrong, within } = this.question;
    const given = kind === "number" ? readings(this.field.value) : [this.field.value].filter(Boolean);
    const matches = (/** @type {(string | number)[]} */ answers) =>
      answers.some((answer) =>
        given.some((value) => (kind === "number" ? Math.abs(+value - +answer) <= within + 1e-9 : value === answer)),
      );
    if (matches(right)) return true;
    this.#tell(
      given.length ? "wrong" : "unread",
      Object.keys(wrong).filter((name) => matches(wrong[name])),
    );
    return false;
  }

  /** @param {string | null | undefined} answer the right one that was given; null if it was shown; undefined while open */
  show(answer) {
    const settled = answer !== undefined;
    const { kind, right } = this.question;
    this.form.reset();
    if (settled) this.field.value = answer ?? (kind === "number" ? "" : String(right[0]));
    one(this.form, "fieldset").toggleAttribute("disabled", settled);
    for (const input of all(this.form, "[type=radio]"))
      input.parentElement?.classList.toggle("right", settled && right.includes(input.getAttribute("value") ?? ""));
    for (const part of all(this.form, "[data-open]")) part.hidden = settled;
    one(this.passage, "[data-after]").hidden = !settled;
    this.#tell(settled ? (answer === null ? "shown" : "right") : "", []);
  }

  /** @param {string} verdict @param {string[]} mistakes */
  #tell(verdict, mistakes) {
    for (const part of all(this.form, "[data-verdict]")) part.hidden = part.dataset.verdict !== verdict;
    for (const part of all(this.form, "[data-mistake]")) part.hidden = !mistakes.includes(part.dataset.mistake ?? "");
    this.form.dataset.state = verdict;
  }
}
