// Gets ready for the next key: it fetches the frames that a key may ask for, and draws the likeliest out of sight.
import { figureOf } from "./figure.js";
import { byStep, byStop } from "./stops.js";

/** A drawing cannot be interrupted, so a key that came during a wrong guess would wait for two of them.
 * Nothing is therefore drawn ahead until a frame has stayed this long. */
const READING_MS = 100;

export class Lookahead {
  /** The student's last move, which is the likeliest to come next. */
  lastMove = byStop(1);
  #player;
  #target;
  #timer = 0;
  #round = 0;
  /** @type {Frame | null} */
  #prepared = null;

  /** @param {import("./player.js").Player} player
   * @param {(way: import("./stops.js").Way) => import("./player.js").Moment | null} target Where a move would go. */
  constructor(player, target) {
    this.#player = player;
    this.#target = target;
  }

  /** Fetches the frames around the present one, the likeliest first. They go one at a time, so that the server
   * is never far behind when a key asks for another. */
  async fetch() {
    const round = ++this.#round;
    for (const way of [this.lastMove, byStop(1), byStop(-1), byStep(1), byStep(-1)])
      if (round === this.#round) await this.#frameAfter(way);
  }

  /** Draws the likeliest next frame's figures, if the present one is still being read by then. */
  drawSoon() {
    const { hidesFuture, plot, isBusy } = this.#player;
    clearTimeout(this.#timer);
    // While a question is open, the figures before and after it would put its answer in the page.
    if (hidesFuture) plot.dropSpare();
    else if (!isBusy) this.#timer = setTimeout(() => this.#draw().catch(() => {}), READING_MS);
  }

  /** Call this when another frame is asked for. */
  cancel() {
    this.#round += 1;
    clearTimeout(this.#timer);
    this.#timer = 0;
  }

  /** Overview's Play looks further ahead by itself. @param {import("./stops.js").Way} way */
  async #frameAfter(way) {
    const player = this.#player;
    const to = player.frame && !(player.isPlaying && player.depth === "overview") && this.#target(way);
    return to ? player.preload(to) : undefined;
  }

  async #draw() {
    const [player, timer] = [this.#player, this.#timer];
    const next = await this.#frameAfter(this.lastMove);
    if (!next || !player.source || next === this.#prepared) return;
    const figure = await figureOf(next, player.source);
    if (timer !== this.#timer) return;
    this.#prepared = next;
    await Promise.all([player.plot.prepare(figure), player.panels.prepare(next.panels)]);
  }
}
