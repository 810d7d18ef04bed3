// Wraps one Plotly graph. It skips a drawing that it already shows, and keeps the zoom between drawings.
import { drawCrowds, tracesFor } from "./crowds.js";
import { placeLabels } from "./labels.js";
import { drawMinimap } from "./minimap.js";
import { hideCutTicks, withUnmeasuredTicks } from "./ticks.js";

const CONFIG = { displayModeBar: false, showSendToCloud: false, showTips: false, doubleClick: false };

/** @typedef {{data: any[], layout: any, key: string}} Drawing Equal keys give equal pictures. */

/** Adds what Plotly does not draw. Only a plot of the objects has `meta.whole`. @param {any} plot */
function finish(plot) {
  drawCrowds(plot);
  hideCutTicks(plot);
  if (!plot.layout.meta?.whole) return;
  drawMinimap(plot);
  placeLabels(plot);
}

export class Graph {
  /** Its `layers` are the figure's traces. Its `data` are what Plotly got for them. @type {any} */
  element = document.createElement("div");
  key = "";
  /** The `uirevision` under which the user zoomed. @type {unknown} */
  #zoomed = null;
  #listening = false;

  constructor() {
    this.element.className = "graph";
    // Plotly looks for the point under the pointer only every 50 ms, so a quick click would hit the one before.
    this.element.addEventListener("pointerdown", () => Plotly.Fx.unhover(this.element), true);
    // A browser repeats a tap as mouse events. Plotly would take that for a double click, and hide the point's label.
    this.element.addEventListener("touchend", (/** @type {Event} */ event) => {
      if (event.cancelable) event.preventDefault();
    });
  }

  get isZoomed() {
    return this.#zoomed !== null;
  }

  /** Whether the user is dragging or has zoomed, which swapping in another graph would undo. */
  get isInUse() {
    return Boolean(this.element._dragging) || this.isZoomed;
  }

  /** Takes the graph off the page, and clears its hover label. */
  putAway() {
    this.element.querySelector(".nsewdrag")?.dispatchEvent(new MouseEvent("mouseout"));
    this.element.remove();
  }

  /** @param {Drawing} drawing */
  async draw({ data, layout, key }) {
    if (key === this.key) return;
    this.key = key;
    if (this.#zoomed !== layout.uirevision) this.#zoomed = null;
    // Copy the zoomed ranges, because `uirevision` alone loses that of an axis which equal scales have widened.
    for (const axis of this.isZoomed ? ["xaxis", "yaxis"] : [])
      layout[axis].range = [...this.element._fullLayout[axis].range];
    this.element.layers = data;
    // Plotly keeps its configuration, and would spend time on comparing it.
    await Plotly.react(
      this.element,
      tracesFor(data, layout),
      withUnmeasuredTicks(layout),
      this.#listening ? undefined : CONFIG,
    );
    if (!this.#listening) this.#listen();
  }

  #listen() {
    this.#listening = true;
    const { element } = this;
    finish(element);
    element.on("plotly_afterplot", () => finish(element));
    element.on("plotly_relayout", () => {
      this.#zoomed = element.layout.uirevision || null;
    });
    for (const name of ["hover", "unhover", "click", "relayout", "afterplot"]) {
      element.on(`plotly_${name}`, (/** @type {unknown} */ detail) =>
        element.dispatchEvent(new CustomEvent(`figure:${name}`, { detail, bubbles: true })),
      );
    }
  }
}
