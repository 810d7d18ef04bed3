/** What the browser remembers of one lesson. */
export class Progress {
  /** The passage that was open last. */
  at = "";
  /** The passages that are done: read, and their question settled. @type {string[]} */
  done = [];
  /** By passage; null where the answer was shown. @type {Record<string, string | null>} */
  answers = {};
  #key;

  /** Without a slug, nothing is remembered. @param {string} [slug] */
  constructor(slug) {
    this.#key = slug && `lesson:${slug}`;
    try {
      if (this.#key) Object.assign(this, JSON.parse(localStorage.getItem(this.#key) ?? "{}"));
    } catch {
      // A browser may refuse storage to a frame or a file; the lesson works without it.
    }
  }

  save() {
    try {
      if (this.#key) localStorage.setItem(this.#key, JSON.stringify(this));
    } catch {
      // As above.
    }
  }

  forget() {
    Object.assign(this, new Progress());
    this.save();
  }
}
