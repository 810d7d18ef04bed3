// The small map in the corner of a plot that is zoomed in. It shows all the points, and frames those in view.
import { dots, setAttributes, svg } from "../svg.js";
import { View } from "./view.js";

const SHARE_OF_THE_PLOT = 0.24;
const SHORTEST_SIDE = 24;
const GAP = 4;
const MOST_DOTS_OF_A_TRACE = 800;
const SMALLEST_FRAME = 6;

/** Returns the whole data set's view at the size of the map. @param {any} plot */
function wholeView(plot) {
  const { whole } = plot.layout.meta;
  const { width, height } = View.of(plot);
  const [across, up] = whole.map((/** @type {number[]} */ [low, high]) => high - low);
  const shape = plot.layout.yaxis.scaleanchor ? across / up : width / height;
  const mapHeight = Math.min(SHARE_OF_THE_PLOT * height, (SHARE_OF_THE_PLOT * width) / shape);
  return new View(whole, Math.max(mapHeight * shape, SHORTEST_SIDE), Math.max(mapHeight, SHORTEST_SIDE));
}

/** @param {any} plot */
function isZoomedIn(plot) {
  const { meta, uirevision } = plot.layout;
  return View.of(plot).ranges.some(([low, high], axis) => {
    const [least, most] = meta.whole[axis];
    return uirevision && Math.min(high, most) - Math.max(low, least) < 0.9 * (most - least);
  });
}

/** Draws or removes the map of a plot of the objects. @param {any} plot */
export function drawMinimap(plot) {
  plot.querySelector(".minimap")?.remove();
  if (!isZoomedIn(plot)) return;
  const whole = wholeView(plot);
  const map = svg("svg", { class: "minimap", width: whole.width, height: whole.height, "aria-hidden": "true" });
  for (const { x, y, marker, customdata } of plot.layers) {
    if (!customdata || typeof marker?.color !== "string") continue;
    const pixels = [];
    for (let i = 0; i < x.length; i += Math.ceil(x.length / MOST_DOTS_OF_A_TRACE))
      pixels.push(whole.toPixels(x[i], y[i]));
    map.append(svg("path", { d: dots(pixels), stroke: marker.color }));
  }
  map.append(svg("rect"));
  const { r, b } = plot._fullLayout._size;
  Object.assign(map.style, { right: `${r + GAP}px`, bottom: `${b + GAP}px` });
  plot.append(map);
  frameOnMinimap(plot, View.of(plot));
}

/** Moves the map's frame to a view. @param {any} plot @param {View} view */
export function frameOnMinimap(plot, { ranges: [across, up] }) {
  const frame = plot.querySelector(".minimap rect");
  if (!frame) return;
  const whole = wholeView(plot);
  const [left, top] = whole.toPixels(across[0], up[1]);
  const [right, bottom] = whole.toPixels(across[1], up[0]);
  const [width, height] = [right - left, bottom - top].map((side) => Math.max(side, SMALLEST_FRAME));
  setAttributes(frame, { x: (left + right - width) / 2, y: (top + bottom - height) / 2, width, height });
}
