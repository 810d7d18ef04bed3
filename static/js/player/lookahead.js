// Gets ready for the next key: it fetches the frames that a key may ask for, and draws the likeliest out of sight.
import { figureOf } from "./figure.js";
import { byStep, byStop } from "./stops.js";

/** Neither a drawing nor the server's work on a frame can be interrupted, so a key that came during a wrong guess
 * would wait for both. Those guesses that cannot be over by the next key wait until a frame has stayed this long. */
const READING_MS = 100;
/** The server makes about this many frames in the time that the browser takes to draw one. */
const FRAMES_PER_DRAWING = 2;

export class Lookahead {
  /** The student's last move, which is the likeliest to come next. */
  lastMove = byStop(1);
  #player;
  #target;
  #timer = 0;
  /** @type {Frame | null} */
  #prepared = null;

  /** @param {import("./player.js").Player} player
   * @param {(way: import("./stops.js").Way) => import("./player.js").Moment | null} target Where a move would go. */
  constructor(player, target) {
    this.#player = player;
    this.#target = target;
  }

  /** Asks for the likeliest frames together, so that the server makes them while the present one is being drawn. */
  fetchLikeliest() {
    for (const to of this.#neighbours().slice(0, FRAMES_PER_DRAWING)) this.#player.preload(to);
  }

  /** Fetches the other frames around the present one and draws the likeliest, if it is still being read by then. */
  prepareSoon() {
    const { hidesFuture, plot, isBusy } = this.#player;
    clearTimeout(this.#timer);
    // While a question is open, the figures before and after it would put its answer in the page.
    if (hidesFuture) plot.dropSpare();
    if (isBusy) return;
    this.#timer = setTimeout(() => {
      this.#fetchAll();
      if (!hidesFuture) this.#draw().catch(() => {});
    }, READING_MS);
  }

  /** Call this when another frame is asked for. */
  cancel() {
    clearTimeout(this.#timer);
    this.#timer = 0;
  }

  /** Returns the different moments that one move leads to, the likeliest first. */
  #neighbours() {
    const { frame, isPlaying, depth } = this.#player;
    if (!frame || (isPlaying && depth === "overview")) return []; // Overview's Play looks further ahead by itself.
    const ways = [this.lastMove, byStop(1), byStep(1), byStop(-1), byStep(-1)];
    const moments = ways.map((way) => this.#target(way)).filter((to) => to !== null);
    return [...new Map(moments.map((to) => [`${to.step} ${to.beat}`, to])).values()];
  }

  /** They go one at a time, so that the server is never far behind when a key asks for another. */
  async #fetchAll() {
    const timer = this.#timer;
    for (const to of this.#neighbours()) if (timer === this.#timer) await this.#player.preload(to);
  }

  async #draw() {
    const [player, timer] = [this.#player, this.#timer];
    const [to] = this.#neighbours();
    const next = to && (await player.preload(to));
    if (!next || !player.source || next === this.#prepared) return;
    const figure = await figureOf(next, player.source);
    if (timer !== this.#timer) return;
    this.#prepared = next;
    await Promise.all([player.plot.prepare(figure), player.panels.prepare(next.panels)]);
  }
}
