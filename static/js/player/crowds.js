// Plotly's time grows with every trace, and with every marker, to which it gives an element of its own.
// In a large figure, neighbouring plain layers therefore become one crowd. Plotly gets a single trace for a crowd,
// with only the points that can be hovered or clicked, and each of its layers is drawn here as one SVG path.
import { svg } from "../svg.js";
import { View } from "./view.js";

/** A figure is large if it has this many markers, or this many lines. */
export const MANY = 41;
const WIDEST_MARKER = 30;
const PER_POINT = ["x", "y", "customdata", "hovertext", "text"];

/** Plotly's shapes, as corners around a marker of radius 1. @type {Record<string, number[]>} */
const CORNERS = {
  square: [1, 1, -1, 1, -1, -1, 1, -1],
  diamond: [1.3, 0, 0, 1.3, -1.3, 0, 0, -1.3],
  "triangle-up": [-1.15, 0.5, 1.15, 0.5, 0, -1],
  "triangle-down": [-1.15, -0.5, 1.15, -0.5, 0, 1],
  "triangle-right": [-0.5, -1.15, -0.5, 1.15, 1, 0],
  pentagon: [0.95, -0.31, 0.59, 0.81, -0.59, 0.81, -0.95, -0.31, 0, -1],
  hourglass: [1, 1, -1, 1, 1, -1, -1, -1],
  star: [
    0, -1.4, 0.31, -0.43, 1.33, -0.43, 0.51, 0.17, 0.82, 1.13, 0, 0.53, -0.82, 1.13, -0.51, 0.17, -1.33, -0.43, -0.31,
    -0.43,
  ],
  x: [0, 1, 1, 2, 2, 1, 1, 0, 2, -1, 1, -2, 0, -1, -1, -2, -2, -1, -1, 0, -2, 1, -1, 2].map((steps) => 0.57 * steps),
};

/** Whether one path can draw the layer. @param {any} layer */
function isPlain({ type, mode, x, y, marker, line, meta, xaxis, yaxis, fill, hoverinfo }) {
  if (type !== "scatter" || !Array.isArray(x) || !Array.isArray(y) || xaxis || yaxis) return false;
  if (meta?.outline || meta?.territory !== undefined) return true;
  if (fill) return false;
  if (mode === "lines") return hoverinfo === "skip" && !line?.shape && (line?.dash ?? "solid") === "solid";
  const isAlike = typeof marker?.size === "number" && typeof marker.color === "string" && !("opacity" in marker);
  return mode === "markers" && isAlike && (marker.symbol === "circle" || marker.symbol in CORNERS);
}

/** @param {any[]} layers */
function isLarge(layers) {
  const valuesIn = (/** @type {string} */ mode) =>
    layers.filter((layer) => layer.mode === mode && isPlain(layer)).flatMap(({ x }) => x);
  return valuesIn("markers").length >= MANY || valuesIn("lines").filter((at) => at === null).length >= MANY;
}

/** Returns a text that is equal for layers which answer the pointer alike, and "" for one that ignores it.
 * @param {any} layer */
function behaviourOf(layer) {
  const { hoverinfo, hovertemplate, meta, uid } = layer;
  if (hoverinfo === "skip") return "";
  const values = PER_POINT.map((name) => Array.isArray(layer[name]) || layer[name]);
  return JSON.stringify([hoverinfo, hovertemplate, meta?.go, meta?.goEach && uid, values]);
}

/** Returns the trace that stands for a crowd. It draws nothing. @param {any[]} crowd */
function standIn(crowd) {
  const answering = crowd.filter(behaviourOf);
  const [first = { type: "scatter", hoverinfo: "skip", x: [null], y: [null] }] = answering;
  const { marker: _, ...trace } = first;
  for (const name of PER_POINT)
    if (answering.length > 1 && Array.isArray(first[name])) trace[name] = answering.flatMap((layer) => layer[name]);
  const meta = { ...first.meta, crowd: crowd.map(({ uid }) => uid) };
  return { ...trace, mode: "none", opacity: 1, uid: `crowd${crowd[0].uid}`, meta };
}

/** Returns the traces that Plotly gets for a figure's layers. @param {any[]} layers @param {any} layout */
export function tracesFor(layers, { xaxis, yaxis }) {
  // Plotly does not see all of a crowd, so it cannot choose the ranges.
  if (![xaxis, yaxis].every((axis) => axis?.range && !axis.type && !axis.autorange)) return layers;
  const hasCrowds = isLarge(layers);
  /** @type {{members: any[], isCrowd: boolean, behaviour: string}[]} */
  const groups = [];
  for (const layer of layers) {
    const isCrowd = Boolean(hasCrowds || layer.meta?.outline) && isPlain(layer);
    const [last, behaviour] = [groups.at(-1), isCrowd ? behaviourOf(layer) : ""];
    if (isCrowd && last?.isCrowd && (!behaviour || !last.behaviour || behaviour === last.behaviour)) {
      last.members.push(layer);
      last.behaviour ||= behaviour;
    } else groups.push({ members: [layer], isCrowd, behaviour });
  }
  return groups.map(({ members, isCrowd }) => (isCrowd ? standIn(members) : members[0]));
}

/** Returns the path commands for one marker, relative to its centre. @param {any} marker */
function markerPath({ symbol, size }) {
  const radius = size / 2;
  if (symbol === "circle")
    return `m${radius} 0a${radius} ${radius} 0 1 0 ${-size} 0a${radius} ${radius} 0 1 0 ${size} 0`;
  const moves = CORNERS[symbol].map((value, i, all) => ((value - (all[i - 2] ?? 0)) * radius).toFixed(2));
  return `m${moves.join(" ")}z`;
}

/** @param {number} pixel @param {number} length */
function isInSight(pixel, length) {
  return pixel > -WIDEST_MARKER && pixel < length + WIDEST_MARKER;
}

/** Returns the commands of one path that draws a plain layer of markers, or any layer's lines.
 * @param {any} trace @param {View} view */
export function pathCommands({ x, y, marker, mode }, view) {
  const shape = mode === "markers" ? markerPath(marker) : "";
  let commands = "";
  for (let i = 0; i < x.length; i++) {
    if (x[i] === null) continue;
    const [left, top] = view.toPixels(x[i], y[i]);
    if (shape && !(isInSight(left, view.width) && isInSight(top, view.height))) continue;
    const command = shape || i === 0 || x[i - 1] === null ? "M" : "L";
    commands += `${command}${Math.round(100 * left) / 100} ${Math.round(100 * top) / 100}${shape}`;
  }
  return commands;
}

/** Returns the path that draws a plain layer. @param {any} layer @param {View} view */
export function crowdElement(layer, view) {
  const { x, mode, marker, line, meta, fillcolor } = layer;
  const isMarkers = mode === "markers";
  const stroke = isMarkers ? marker.line : line;
  const path = svg("path", {
    class: fillcolor ? "crowd territory" : "crowd",
    d: pathCommands(layer, view),
    // Where many markers overlap, their rims would cover them.
    "paint-order": x.length >= MANY ? "stroke" : "normal",
    fill: isMarkers ? marker.color : (fillcolor ?? "none"),
    stroke: stroke?.color ?? "none",
    "stroke-width": stroke?.width ?? 0,
    "stroke-linecap": meta?.outline ? "round" : "butt",
  });
  if (isMarkers) path.dataset.markers = x.length;
  return path;
}

/** Draws a plot's crowds. Call it whenever Plotly has drawn or zoomed the plot. @param {any} plot */
export function drawCrowds(plot) {
  for (const old of plot.querySelectorAll(".crowd-layer")) old.remove();
  const layers = new Map(plot.layers.map((/** @type {any} */ layer) => [layer.uid, layer]));
  for (const { uid, meta } of plot.data) {
    const place = meta?.crowd && plot.querySelector(`.trace${uid} .points`);
    for (const layer of place ? meta.crowd.map((/** @type {string} */ member) => layers.get(member)) : []) {
      // It is named as Plotly would name it, so that a glide finds every layer in the same way.
      const group = svg("g", { class: `crowd-layer trace${layer.uid}`, opacity: layer.opacity ?? 1 });
      group.append(crowdElement(layer, View.of(plot)));
      place.append(group);
    }
  }
}
