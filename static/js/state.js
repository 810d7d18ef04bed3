// The page's one state: its settings, position, view and mode, as the keys and values of its link.
// Only this module writes the address. Controls change the state, and are drawn again from it.
import { parsed, written } from "./links.js";

/** @typedef {import("./links.js").Values} Values */

/** The keys that say how a page is being used. They outlast a step, and a change of settings. */
const MODES = ["quiz", "present", "answers", "edit", "hide", "enlarge", "screen", "embed"];

/** Safari allows 100 changes of the address in 30 seconds, so quick rewrites are rationed by a token bucket. */
const MOST_WRITES_A_SECOND = 2.5;
const BURST = 20;

/** Events: "change" after any change, and then "restore" if Back or Forward made it. */
class PageState extends EventTarget {
  /** The query that the address bar has not been given yet, if there is one. @type {string | null} */
  #unwritten = null;
  #allowance = BURST;
  #lastWrite = 0;
  #timer = 0;

  constructor() {
    super();
    addEventListener("popstate", () => {
      clearTimeout(this.#timer);
      this.#unwritten = null;
      for (const type of ["change", "restore"]) this.dispatchEvent(new Event(type));
    });
    addEventListener("beforeunload", () => this.#flush());
  }

  /** @returns {Values} */
  get values() {
    return parsed(this.#unwritten ?? location.search);
  }

  /** The modes that are on. @returns {Values} */
  get modes() {
    return Object.fromEntries(Object.entries(this.values).filter(([key]) => MODES.includes(key)));
  }

  /** The value of a key, or "" if it has none. @param {string} key */
  get(key) {
    return this.values[key] ?? "";
  }

  /** The query of a link to another of our pages. This page's own `lang=` goes on there, but is not remembered.
   * @param {string} query */
  onward(query) {
    return written({ ...parsed(query), lang: parsed(query).lang ?? this.get("lang") });
  }

  /** Makes a deliberate change, which Back undoes. An empty value removes its key. @param {Values} changes */
  change(changes) {
    this.#set({ ...this.values, ...changes }, true);
  }

  /** Makes a change that gets no entry in the history, such as a step. @param {Values} changes */
  rewrite(changes) {
    this.#set({ ...this.values, ...changes }, false);
  }

  /** Replaces the settings, position and view. The modes and the language stay.
   * @param {Values} values @param {{jump: boolean}} options A jump gets an entry in the history. */
  goTo(values, { jump }) {
    const own = Object.entries(values).filter(([key]) => key !== "lang" && !MODES.includes(key));
    this.#set({ ...Object.fromEntries(own), lang: this.get("lang"), ...this.modes }, jump);
  }

  /** Calls `draw` with a key's value now, and again whenever the value changes.
   * @param {string} key @param {(value: string) => unknown} draw */
  watch(key, draw) {
    let drawn = this.get(key);
    this.addEventListener("change", () => {
      if (this.get(key) === drawn) return;
      drawn = this.get(key);
      draw(drawn);
    });
    draw(drawn);
  }

  /** @param {Values} values @param {boolean} jump */
  #set(values, jump) {
    const query = written(values);
    if (query === written(this.values)) return;
    // A page in a frame shares its history with the site around it, and must not fill it.
    const addsEntry = jump && window === top;
    if (addsEntry) this.#flush();
    this.#unwritten = query;
    if (addsEntry) this.#flush("pushState");
    else this.#flushWhenAllowed();
    this.dispatchEvent(new Event("change"));
  }

  #flushWhenAllowed() {
    const earned = ((performance.now() - this.#lastWrite) / 1000) * MOST_WRITES_A_SECOND;
    this.#allowance = Math.min(BURST, this.#allowance + earned);
    this.#lastWrite = performance.now();
    clearTimeout(this.#timer);
    if (this.#allowance >= 1) this.#flush();
    else this.#timer = setTimeout(() => this.#flushWhenAllowed(), 1000 / MOST_WRITES_A_SECOND);
  }

  /** @param {"pushState" | "replaceState"} method */
  #flush(method = "replaceState") {
    clearTimeout(this.#timer);
    if (this.#unwritten === null) return;
    const address = new URL(location.href);
    address.search = this.#unwritten;
    try {
      history[method](history.state, "", address);
      this.#unwritten = null;
      this.#allowance -= 1;
    } catch {
      // A notebook's frame has no address of its own. The state then lives in memory.
    }
  }
}

export const state = new PageState();
