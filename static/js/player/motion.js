// Works out where things are on the way from one figure to the next. Nothing here touches the page.
import { territoryMotions } from "./territory-motion.js";

/** @typedef {(left: number) => {x: (number | null)[], y: (number | null)[]}} Motion
 * Gives a trace's positions while a share of the way is still left to go. */

const NO_SHIFT = [0, 0];

/** Returns, for each marker of a trace, how far away it starts. @param {any} trace @param {any[]} before */
function markerShifts({ x, y, meta }, before) {
  const earlier = meta?.key && before.find((other) => other.meta?.key === meta.key && other.x.length === x.length);
  /** @type {number[][]} */
  const starts = earlier
    ? earlier.x.map((/** @type {number} */ at, /** @type {number} */ i) => [at, earlier.y[i]])
    : meta?.from;
  return starts?.map(([left, bottom], i) => [left - x[i], bottom - y[i]]) ?? [];
}

/** Returns the shift of each vertex of some lines. A line's end moves with the marker that it lies on.
 * @param {any} trace @param {Map<string, number[]>} shiftAt */
function lineShifts({ x, y }, shiftAt) {
  const shifts = x.map(() => NO_SHIFT);
  for (let first = 0, last = 0; first < x.length; first = last + 2) {
    for (last = first; (x[last + 1] ?? null) !== null; ) last++;
    const [a, b] = [first, last].map((i) => shiftAt.get(`${x[i]} ${y[i]}`) ?? NO_SHIFT);
    for (let i = first; i <= last && last > first; i++)
      shifts[i] = a.map((start, axis) => start + ((b[axis] - start) * (i - first)) / (last - first));
  }
  return shifts;
}

/** @param {any} trace @param {number[][]} shifts @returns {Motion | null} */
function shifted({ x, y }, shifts) {
  if (!shifts.some(([across, up]) => across || up)) return null;
  const moved = (/** @type {any[]} */ values, /** @type {number} */ axis, /** @type {number} */ left) =>
    values.map((value, i) => (value === null ? null : value + left * shifts[i][axis]));
  return (left) => ({ x: moved(x, 0, left), y: moved(y, 1, left) });
}

/** Returns the motion of each trace that moves, by its `uid`.
 * @param {any[]} before @param {any[]} after @param {number[]} units The width and height of the data. */
export function motionsBetween(before, after, units) {
  /** @type {Map<string, Motion>} */
  const motions = new Map(territoryMotions(before, after, units).map(([{ uid }, motion]) => [uid, motion]));
  /** @type {Map<string, number[]>} */
  const shiftAt = new Map();
  for (const trace of after) {
    const shifts = markerShifts(trace, before);
    const motion = shifted(trace, shifts);
    if (!motion) continue;
    motions.set(trace.uid, motion);
    for (const [i, shift] of shifts.entries()) shiftAt.set(`${trace.x[i]} ${trace.y[i]}`, shift);
  }
  for (const trace of shiftAt.size ? after : []) {
    const isLines = trace.mode === "lines" && !trace.meta?.borders;
    const motion = isLines && shifted(trace, lineShifts(trace, shiftAt));
    if (motion) motions.set(trace.uid, motion);
  }
  return motions;
}
