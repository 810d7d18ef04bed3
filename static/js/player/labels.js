// Keeps the labels of a plot apart, and inside it. The server chooses each label's side without knowing the size
// of the plot or of the type. Here a label that is in trouble at the real size moves to the nearest free place.
import { svg } from "../svg.js";
import { MANY } from "./crowds.js";
import { View } from "./view.js";

/** A rectangle in pixels, by its centre. @typedef {{x: number, y: number, width: number, height: number}} Box */

const DIRECTIONS = 16;
const STEP_OUT = 9;
const MOST_STEPS_OUT = 16;
const SPACING = 1.5;
const WIDEST_OBSTACLE = 30; // A wider marker is a ring around a region, and a label may lie inside it.
// What a place costs, in pixels of distance that are worth going to avoid it.
const COVERING_A_MARKER = 45;
const TAKING_A_PLACE = 6;

/** @param {Box} a @param {Box} b */
function overlap(a, b, spacing = 0) {
  return (
    Math.abs(a.x - b.x) < (a.width + b.width) / 2 + spacing && Math.abs(a.y - b.y) < (a.height + b.height) / 2 + spacing
  );
}

/** @param {number} value @param {number} least @param {number} most */
function clamp(value, least, most) {
  return Math.max(least, Math.min(value, most));
}

/** Returns the point of a box that is nearest to a marker. @param {Box} box @param {Box} marker */
function nearestPoint({ x, y, width, height }, marker) {
  return [clamp(marker.x, x - width / 2, x + width / 2), clamp(marker.y, y - height / 2, y + height / 2)];
}

/** Returns the distance from a label to the edge of a marker. @param {Box} box @param {Box} marker */
function gapBetween(box, marker) {
  const [x, y] = nearestPoint(box, marker);
  return Math.hypot(x - marker.x, y - marker.y) - marker.width / 2;
}

/** @param {any} plot @param {View} view @returns {Box[]} */
function markersOf(plot, view) {
  return plot.layers.flatMap((/** @type {any} */ { mode, marker, meta, x, y }) => {
    if (!mode?.includes("markers") || x.length >= MANY || meta?.outline) return [];
    if (marker.opacity === 0 || !(marker.size <= WIDEST_OBSTACLE)) return [];
    return x.map((/** @type {number} */ _, /** @type {number} */ i) => {
      const [left, top] = view.toPixels(x[i], y[i]);
      return { x: left, y: top, width: marker.size, height: marker.size };
    });
  });
}

/** Returns the places around a marker that are a gap away from it. @param {Box} box @param {Box} marker @param {number} gap */
function placesAround(box, marker, gap) {
  return Array.from({ length: DIRECTIONS }, (_, i) => {
    const [across, down] = [Math.cos, Math.sin].map((part) => part((2 * Math.PI * i) / DIRECTIONS));
    const reach = marker.width / 2 + gap;
    const x = marker.x + across * reach + (clamp(1.5 * across, -1, 1) * box.width) / 2;
    const y = marker.y + down * reach + (clamp(1.5 * down, -1, 1) * box.height) / 2;
    return { ...box, x, y };
  });
}

/** Returns the best place for a label that is clear of everything in `taken`, or null if there is none.
 * @param {Box} box @param {Box} own Its marker. @param {View} view
 * @param {{taken: Box[], wanted: Box[], markers: Box[]}} others `wanted` are the places of the labels still to come. */
function bestPlace(box, own, view, { taken, wanted, markers }) {
  /** @type {Box | null} */
  let best = null;
  let lowest = Number.POSITIVE_INFINITY;
  const consider = (/** @type {Box} */ { x, y, width, height }, /** @type {number} */ distance) => {
    const inside = {
      x: clamp(x, width / 2, view.width - width / 2),
      y: clamp(y, height / 2, view.height - height / 2),
    };
    const place = { ...inside, width, height };
    if (taken.some((other) => overlap(place, other, SPACING))) return;
    const count = (/** @type {Box[]} */ boxes, /** @type {number} */ spacing) =>
      boxes.filter((other) => overlap(place, other, spacing)).length;
    const cost = distance + COVERING_A_MARKER * count(markers, -2) + (distance && TAKING_A_PLACE * count(wanted, 0));
    if (cost < lowest) [best, lowest] = [place, cost];
  };
  consider(box, 0);
  for (let steps = 0; steps <= MOST_STEPS_OUT && steps * STEP_OUT < lowest; steps++)
    for (const place of placesAround(box, own, 2 + steps * STEP_OUT)) consider(place, 1 + steps * STEP_OUT);
  return /** @type {Box | null} */ (best);
}

/** Call this whenever Plotly has drawn or zoomed a plot of the objects. @param {any} plot */
export function placeLabels(plot) {
  for (const old of plot.querySelectorAll(".leader")) old.remove();
  const elements = [...plot.querySelectorAll(".textpoint")].filter((element) => element.textContent);
  if (!elements.length) return;
  for (const { style } of elements) Object.assign(style, { translate: "", display: "" });

  const view = View.of(plot);
  const area = plot.querySelector(".nsewdrag").getBoundingClientRect();
  /** @param {Element} element @returns {Box} */
  const measured = (element) => {
    const { left, top, width, height } = element.getBoundingClientRect();
    return { x: left + width / 2 - area.left, y: top + height / 2 - area.top, width, height };
  };
  const boxes = elements.map((element) => {
    const { width, height } = element.getBBox(); // Firefox counts a label's halo in its rectangle, but not in this.
    return { ...measured(element), width, height };
  });
  const markers = markersOf(plot, view);
  const taken = [...plot.querySelectorAll(".minimap")].map(measured);

  elements.forEach((element, i) => {
    const [x, y] = view.toPixels(element.__data__.x, element.__data__.y);
    const size = Math.max(0, ...markers.filter((at) => at.x === x && at.y === y).map(({ width }) => width));
    const own = { x, y, width: size, height: size };
    const isInSight = boxes[i].width > 0 && x === clamp(x, 0, view.width) && y === clamp(y, 0, view.height);
    const place = isInSight && bestPlace(boxes[i], own, view, { taken, wanted: boxes.slice(i + 1), markers });
    element.style.display = place ? "" : "none";
    if (!place) return;
    taken.push(place);
    element.style.translate = `${place.x - boxes[i].x}px ${place.y - boxes[i].y}px`;
    const gap = gapBetween(place, own);
    if (gap <= Math.max(STEP_OUT, gapBetween(boxes[i], own) + 2)) return;
    const [x2, y2] = nearestPoint(place, own);
    const share = gap / (gap + size / 2);
    const line = { class: "leader", x1: x2 + (x - x2) * share, y1: y2 + (y - y2) * share, x2, y2 };
    element.parentNode.prepend(svg("line", line));
  });
}
