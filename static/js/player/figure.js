// Draws a frame's figure with Plotly, in the page's colours and at the page's size.
import { Glide, snapshot } from "./glide.js";
import { Graph } from "./graph.js";

const SCALED = new Set(["size", "width", "standoff", "l", "r", "t", "b"]);
const DATA = new Set(["x", "y", "z", "customdata", "hovertext", "text", "meta", "range", "textposition"]);
const BASE_FONT_PIXELS = 16;
const NARROW_PIXELS = 420;
const LOW_PIXELS = 200;

/** @type {Map<string, string>} */
const resolved = new Map();
/** @type {Set<FigureView>} */
const views = new Set();

function restyle() {
  resolved.clear();
  for (const view of views) view.redraw();
}
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", restyle);
new MutationObserver(restyle).observe(document.documentElement, { attributeFilter: ["data-theme"] });

/** Returns the present value of a CSS variable such as var(--ink). @param {string} variable */
function lookUp(variable) {
  let value = resolved.get(variable);
  if (!value) {
    const property = variable === "var(--font)" ? "font-family" : "color";
    const probe = document.body.appendChild(document.createElement("i"));
    probe.style.setProperty(property, variable);
    value = getComputedStyle(probe).getPropertyValue(property);
    probe.remove();
    resolved.set(variable, value);
  }
  return value;
}

/** Copies part of a figure, with its CSS variables resolved and its sizes scaled.
 * @param {any} value @param {number} scale @returns {any} */
function styled(value, scale, key = "") {
  if (DATA.has(key)) return key === "range" ? [...value] : value;
  if (typeof value === "string") return value.replace(/var\(--[\w-]+\)/g, lookUp);
  if (typeof value === "number") return SCALED.has(key) ? value * scale : value;
  if (Array.isArray(value)) return value.map((item) => styled(item, scale, key));
  if (!value || typeof value !== "object") return value;
  return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, styled(item, scale, name)]));
}

/** Gives the room of a plot's ticks and axis titles to its points and labels. @param {any} layout */
function dropAxes(layout) {
  for (const axis of [layout.xaxis, layout.yaxis]) Object.assign(axis, { showticklabels: false, title: undefined });
  layout.margin = { l: 2, r: 2, t: 2, b: 2 };
}

/** @param {string} base64 */
function bytes(base64) {
  const text = atob(base64);
  return new Uint8Array(text.length).map((_, place) => text.charCodeAt(place)).buffer;
}

/** @type {WeakMap<SharedPoints, {x: Float64Array, y: Float64Array, rows: Uint32Array}>} */
const unpacked = new WeakMap();

/** @param {Figure} figure */
export function needsPoints(figure) {
  return figure.data.some((trace) => trace.meta?.pick !== undefined);
}

/** Fills in the traces that refer to a large data set's points, which the server sends only once.
 * @param {Figure} figure @param {SharedPoints} points */
export function withPoints(figure, points) {
  const { x, y, rows } = unpacked.get(points) ?? {
    x: new Float64Array(bytes(points.x)),
    y: new Float64Array(bytes(points.y)),
    rows: new Uint32Array(bytes(points.rows)),
  };
  unpacked.set(points, { x, y, rows });
  const data = figure.data.map((trace) => {
    if (trace.meta?.pick === undefined) return trace;
    const picks = [...new Uint16Array(bytes(trace.meta.pick))];
    const picked = (/** @type {ArrayLike<unknown>} */ values) => picks.map((position) => values[position]);
    const hover = { hovertext: picked(points.names), text: picked(points.values) };
    return { ...trace, x: picked(x), y: picked(y), customdata: picked(rows), ...hover };
  });
  return { ...figure, data };
}

/** Returns a frame's figure, complete with its points. @param {Frame} frame @param {Source} source */
export async function figureOf({ figure, view }, source) {
  return needsPoints(figure) ? withPoints(figure, await source.points(view)) : figure;
}

/** Shows figures with double buffering: the next one can be drawn in a hidden spare graph, and swapped in. */
export class FigureView {
  /** @type {Figure | null} */
  figure = null;
  /** Axis settings that overrule every figure's, so that the plot stands still under an editor.
   * @type {{xaxis: object, yaxis: object} | null} */
  held = null;
  /** @type {any[]} */
  #added = [];
  #shown = new Graph();
  /** @type {Graph | null} */
  #spare = null;
  #size = "";
  #zoomsUndone = 0;
  /** @type {import("./glide.js").Snapshot | null} */
  #snapshot = null;
  #changedAt = Number.NEGATIVE_INFINITY;
  /** @type {Glide | null} */
  #glide = null;
  #resizes = new ResizeObserver(() => this.#size !== this.#measure().join() && this.redraw());

  /** Plotly's hover, unhover, click, relayout and afterplot events bubble from the element, as "figure:hover" etc.
   * @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
    element.classList.add("graphs");
    element.append(this.graph);
    this.#resizes.observe(element);
    element.addEventListener("figure:relayout", () => this.#startGlide(true));
    // The press may be the start of a zoom or a drag, which must find everything in its place.
    element.addEventListener("pointerdown", () => this.#glide?.detach(), true);
    views.add(this);
  }

  /** The element that Plotly has drawn the figure in. It changes from figure to figure. */
  get graph() {
    return this.#shown.element;
  }

  get isZoomed() {
    return this.#shown.isZoomed;
  }

  /** Shows a figure. It resolves once the figure is drawn, while its parts may still be gliding into place.
   * @param {Figure} figure */
  draw(figure) {
    this.figure = figure;
    return this.redraw({ glides: true });
  }

  async redraw({ glides = false } = {}) {
    const drawing = this.figure && this.#drawing(this.figure);
    if (!drawing || drawing.key === this.#shown.key) return;
    this.#size = drawing.size;
    this.#glide?.detach();
    const spare = this.#spare;
    if (spare?.key === drawing.key && this.#maySwap) {
      this.#shown.putAway();
      spare.element.classList.remove("spare");
      if (!spare.element.isConnected) this.element.append(spare.element);
      [this.#shown, this.#spare] = [spare, this.#shown];
    }
    await this.#shown.draw(drawing);
    if (drawing.key !== this.#shown.key) return;
    if (glides) return this.#startGlide(this.#snapshot?.layout.uirevision !== drawing.layout.uirevision);
    this.#snapshot = snapshot(this.graph);
    this.#glide?.attach(this.graph);
  }

  /** Draws a figure out of sight, so that showing it later costs next to nothing. @param {Figure} figure */
  async prepare(figure) {
    const drawing = this.#maySwap && this.#drawing(figure);
    if (!drawing || drawing.key === this.#shown.key) return;
    this.#spare ??= new Graph();
    this.#spare.element.classList.add("spare");
    if (!this.#spare.element.isConnected) this.element.append(this.#spare.element);
    await this.#spare.draw(drawing);
  }

  /** Takes the figure that is out of sight off the page. */
  dropSpare() {
    this.#spare?.element.remove();
  }

  /** Sets the traces to draw over every figure, replacing the earlier ones. @param {any[]} traces */
  add(traces) {
    this.#added = traces;
    return this.redraw();
  }

  unzoom() {
    this.#zoomsUndone += 1;
    return this.redraw({ glides: true });
  }

  /** Converts a position to pixels from the element's top left corner. @param {number} x @param {number} y */
  toPixels(x, y) {
    const { xaxis, yaxis } = this.graph._fullLayout;
    return [xaxis._offset + xaxis.l2p(x), yaxis._offset + yaxis.l2p(y)];
  }

  /** @param {number} left @param {number} top */
  fromPixels(left, top) {
    const { xaxis, yaxis } = this.graph._fullLayout;
    return [xaxis.p2l(left - xaxis._offset), yaxis.p2l(top - yaxis._offset)];
  }

  remove() {
    this.#resizes.disconnect();
    this.#glide?.detach();
    views.delete(this);
    for (const graph of [this.#shown, this.#spare]) if (graph) Plotly.purge(graph.element);
  }

  #measure() {
    const scale = Number.parseFloat(getComputedStyle(this.element.closest(".player") ?? this.element).fontSize);
    const { clientWidth, clientHeight } = this.element;
    return [clientWidth, clientHeight, (scale / BASE_FONT_PIXELS) * (clientWidth < NARROW_PIXELS ? 0.85 : 1)];
  }

  get #maySwap() {
    return !this.held && !this.#shown.isInUse;
  }

  /** Returns the data and layout for Plotly, or null while the element has no room. @param {Figure} figure */
  #drawing(figure) {
    const [width, height, scale] = this.#measure();
    if (width < 10 || height < 10) return null;
    const data = [...figure.data, ...this.#added].map((trace, index) => ({
      ...styled(trace, scale),
      uid: `n${index}`,
    }));
    const layout = { ...styled(figure.layout, scale), width, height };
    layout.uirevision &&= `${layout.uirevision} ${this.#zoomsUndone}`;
    if (layout.meta?.whole && height < LOW_PIXELS && !this.held) dropAxes(layout);
    if (this.held) {
      layout.uirevision = false;
      for (const [name, axis] of Object.entries(this.held)) Object.assign(layout[name], styled(axis, 1));
    }
    // On a touch screen, dragging has to scroll the page.
    if (matchMedia("(pointer: coarse)").matches) layout.dragmode = false;
    return { data, layout, key: JSON.stringify([data, layout]), size: [width, height, scale].join() };
  }

  /** Glides from the plot that was shown before to the one that is shown now. @param {boolean} isZoom */
  #startGlide(isZoom) {
    const [before, after] = [this.#snapshot, snapshot(this.graph)];
    const withinMs = isZoom ? Number.POSITIVE_INFINITY : performance.now() - this.#changedAt;
    this.#snapshot = after;
    this.#changedAt = performance.now();
    this.#glide?.detach();
    const isStill = !after || this.held || matchMedia("(prefers-reduced-motion: reduce)").matches;
    this.#glide = isStill ? null : new Glide(before, after, { isZoom, withinMs });
    this.#glide?.attach(this.graph);
  }
}
