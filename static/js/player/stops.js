// The places in a run at which one depth stops. Steps and beats count the same at every depth.

/** @typedef {{step: number, beat: number}} Position */
/** A way to move: it finds the stop to go to.
 * @typedef {(stops: Stops, from: Position) => Position | null} Way */

/** @type {(direction: number) => Way} */
export const byStop = (direction) => (stops, from) => stops.beside(from, direction);
/** @type {(direction: number) => Way} */
export const byStep = (direction) => (stops, from) => stops.stepBeside(from, direction);

/** Returns the depth that a moment asks for. @param {Record<string, string>} moment @returns {Depth} */
export function depthOf({ depth }) {
  return depth === "overview" || depth === "steps" ? depth : "detail";
}

/** Writes a position as a link has it. @param {Position} position */
export function asMoment({ step, beat }) {
  return { step: String(step), beat: String(beat) };
}

/** The stops of one depth among the steps that are known so far, numbered from 0. */
export class Stops {
  /** The number of stops before each step, and then the number of all. */
  #starts = [0];

  /** @param {StepSummary[]} steps @param {Depth} depth */
  constructor(steps, depth) {
    this.steps = [...steps];
    this.depth = depth;
    for (const { stops, beats } of steps) this.#starts.push(this.count + (stops[depth]?.length ?? beats));
  }

  get count() {
    return this.#starts[this.#starts.length - 1];
  }

  /** Returns the number of the first stop in a step, or after it if it has none. @param {number} step */
  firstFrom(step) {
    return this.#starts[step] ?? this.count;
  }

  /** @param {number} number @returns {Position | null} */
  at(number) {
    if (number < 0 || number >= this.count) return null;
    const step = lastAtMost(this.#starts, number);
    return { step, beat: this.#beatsIn(step)[number - this.#starts[step]] };
  }

  /** Returns the number of the stop that a position counts as, or −1 if it is before them all.
   * That is the last one reached. Overview shows a step's own stop for all of it, as the server does.
   * @param {Position} position */
  numberAt({ step, beat }) {
    const beats = this.#beatsIn(step);
    const reached =
      this.depth === "overview"
        ? Math.min(beats.filter((stop) => stop < beat).length + 1, beats.length)
        : beats.filter((stop) => stop <= beat).length;
    return this.firstFrom(step) + reached - 1;
  }

  /** Returns the next stop in a direction. @param {Position} from @param {number} direction */
  beside(from, direction) {
    if (direction > 0) return this.at(this.numberAt(from) + 1);
    const isBetweenStops = this.depth !== "overview" && !this.#beatsIn(from.step).includes(from.beat);
    return this.at(this.numberAt(from) - (isBetweenStops ? 0 : 1));
  }

  /** Returns the first stop of the next step, or the nearest first stop of a step going back.
   * @param {Position} from @param {number} direction */
  stepBeside(from, direction) {
    const step = direction > 0 ? from.step + 1 : this.beside(from, -1)?.step;
    return step === undefined ? null : this.at(this.firstFrom(step));
  }

  /** @param {number} step */
  #beatsIn(step) {
    const summary = this.steps[step];
    return summary ? (summary.stops[this.depth] ?? [...Array(summary.beats).keys()]) : [];
  }
}

/** Returns the index of the last of the rising values that is at most `limit`, by binary search.
 * @param {number[]} values @param {number} limit */
export function lastAtMost(values, limit) {
  let [low, high] = [0, values.length - 1];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (values[middle] <= limit) low = middle;
    else high = middle - 1;
  }
  return low;
}
