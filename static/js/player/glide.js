// Glides from one plot of the objects to the next. Plotly has already drawn the new plot, so a glide only displaces
// its markers, and covers its lines with moving copies, until it ends. Nothing waits for it.
import { crowdElement, pathCommands } from "./crowds.js";
import { frameOnMinimap } from "./minimap.js";
import { motionsBetween } from "./motion.js";
import { View } from "./view.js";

const LONGEST_MS = 550;
const SHORTEST_MS = 60;
const SHORTEST_FADE_MS = 250;
const SHARE_OF_THE_TIME = 0.75; // When frames come quickly, a glide is over before the next one has to be drawn.

/** What a plot showed. @typedef {{data: any[], layout: any, view: View}} Snapshot */
/** Draws one part of the plot while a share of the way is left. @typedef {(left: number, view: View) => void} Mover */

/** @param {any} plot @returns {Snapshot | null} */
export function snapshot(plot) {
  return plot.layout?.meta?.whole ? { data: plot.layers, layout: plot.layout, view: View.of(plot) } : null;
}

/** Returns the outlines of one figure that another lacks. @param {any[]} data @param {any[]} others */
function outlinesOnlyIn(data, others) {
  const outlines = (/** @type {any[]} */ traces) => traces.filter(({ meta }) => meta?.outline);
  const look = (/** @type {any} */ { x, line, opacity }) => `${x.length} ${x[0]} ${line.color} ${opacity}`;
  const shared = new Set(outlines(others).map(look));
  return outlines(data).filter((trace) => !shared.has(look(trace)));
}

export class Glide {
  #began = performance.now();
  #request = 0;
  /** @type {Mover[]} */
  #movers = [];
  /** @type {(() => void)[]} */
  #undoings = [];

  /** @param {Snapshot | null} before @param {Snapshot} after
   * @param {{isZoom: boolean, withinMs: number}} options A glide is cut to the time in which frames have been coming. */
  constructor(before, after, { isZoom, withinMs }) {
    const { whole } = after.layout.meta;
    const related = String(before?.layout.meta.whole) === String(whole) ? before : null;
    const units = whole.map((/** @type {number[]} */ [low, high]) => high - low);
    this.duration = withinMs < SHORTEST_MS ? 0 : Math.min(SHARE_OF_THE_TIME * withinMs, LONGEST_MS);
    this.startView = isZoom ? related?.view : undefined;
    this.motions = motionsBetween(related?.data ?? [], after.data, units);
    const fades = related && this.duration >= SHORTEST_FADE_MS;
    this.leaving = fades ? outlinesOnlyIn(related.data, after.data) : [];
    this.entering = fades ? outlinesOnlyIn(after.data, related.data) : [];
  }

  /** Starts on a plot, or carries on after it has been drawn again. @param {any} plot */
  attach(plot) {
    this.detach();
    const hasWork = this.startView || this.motions.size || this.leaving.length || this.entering.length;
    if (!hasWork || performance.now() - this.#began >= this.duration) return;
    plot.dataset.gliding = this.startView ? "zoom" : "markers";
    this.#undoings.push(() => delete plot.dataset.gliding);
    for (const trace of plot.layers)
      if (this.startView || this.motions.has(trace.uid))
        this.#move(trace, plot.querySelector(`.trace${trace.uid}`), plot);
    this.#fadeOutlines(plot);
    this.#movers.push((_, view) => frameOnMinimap(plot, view));
    this.#undoings.push(() => frameOnMinimap(plot, View.of(plot)));
    this.#advance(View.of(plot));
  }

  /** Leaves the plot as Plotly drew it. */
  detach() {
    cancelAnimationFrame(this.#request);
    for (const undo of this.#undoings.splice(0)) undo();
    this.#movers = [];
  }

  /** @param {View} endView */
  #advance(endView) {
    const time = (performance.now() - this.#began) / this.duration;
    if (time >= 1) return this.detach();
    const done = (1 - Math.cos(Math.PI * time)) / 2;
    const view = this.startView ? endView.partWayFrom(this.startView, done) : endView;
    for (const move of this.#movers) move(1 - done, view);
    this.#request = requestAnimationFrame(() => this.#advance(endView));
  }

  /** @param {any} trace @param {Element | null} group @param {any} plot */
  #move(trace, group, plot) {
    const motion = this.motions.get(trace.uid) ?? (() => trace);
    for (const kind of [".js-fill", ".js-line", ".crowd"]) {
      const paths = /** @type {SVGElement[]} */ ([...(group?.querySelectorAll(kind) ?? [])]);
      if (!paths.length) continue;
      const copy = /** @type {SVGElement} */ (paths[0].cloneNode());
      paths[0].before(copy);
      for (const path of paths) this.#restyle(path, "display", "none");
      this.#undoings.push(() => copy.remove());
      this.#movers.push((left, view) => copy.setAttribute("d", pathCommands({ ...trace, ...motion(left) }, view)));
    }
    const markers = /** @type {any[]} */ ([...(group?.querySelectorAll(".point") ?? [])]);
    const endView = View.of(plot);
    for (const marker of markers) this.#restyle(marker, "translate", "0");
    this.#movers.push((left, view) => {
      const { x, y } = markers.length ? motion(left) : trace;
      for (const { style, __data__: end } of markers) {
        const [now, last] = [view.toPixels(x[end.i], y[end.i]), endView.toPixels(end.x, end.y)];
        style.translate = `${now[0] - last[0]}px ${now[1] - last[1]}px`;
      }
    });
  }

  /** @param {any} plot */
  #fadeOutlines(plot) {
    for (const trace of this.leaving) {
      const ghost = crowdElement(trace, View.of(plot));
      plot.querySelector(".scatterlayer").prepend(ghost);
      this.#undoings.push(() => ghost.remove());
      this.#movers.push((left, view) => {
        ghost.style.strokeOpacity = String(left * trace.opacity);
        if (this.startView) ghost.setAttribute("d", pathCommands(trace, view));
      });
    }
    for (const { uid } of this.entering) {
      const group = plot.querySelector(`.trace${uid}`);
      this.#restyle(group, "stroke-opacity", "0");
      this.#movers.push((left) => group.style.setProperty("stroke-opacity", 1 - left));
    }
  }

  /** Sets a style until the glide ends. @param {SVGElement} element @param {string} property @param {string} value */
  #restyle({ style }, property, value) {
    style.setProperty(property, value);
    this.#undoings.push(() => style.removeProperty(property));
  }
}
