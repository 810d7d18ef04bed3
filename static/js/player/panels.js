// Shows the panels beside the plot, and replaces only those that have changed.
import { all, takesKeys } from "../dom.js";
import { FigureView } from "./figure.js";
import { PanelRoom } from "./room.js";

/** @type {WeakMap<Element, string>} */
const shown = new WeakMap();

/** Returns a key by which a control can be found again after its HTML is replaced.
 * @param {Element} control */
function identity(control) {
  const key = ["data-key", "data-go", "data-explain", "name"].map((name) => control.getAttribute(name)).find(Boolean);
  return `${control.tagName} ${key}`;
}

/** Sets an element's HTML and keeps the focus on the same control. Returns false if the HTML was there already.
 * @param {HTMLElement} element @param {string} html */
export function fill(element, html) {
  if (shown.get(element) === html) return false;
  const focused = element.contains(document.activeElement) ? document.activeElement : null;
  element.innerHTML = html;
  shown.set(element, html);
  if (focused) {
    const controls = all(element, "button, input, select, [tabindex]");
    const same = controls.find((control) => identity(control) === identity(focused));
    (same ?? controls.find((control) => !takesKeys(control)))?.focus({ preventScroll: true });
  }
  return true;
}

/** The column of panels beside the plot. */
export class Panels {
  /** @type {Map<string, {element: HTMLElement, view: FigureView | null}>} */
  #panels = new Map();
  /** What a panel that has gone leaves for its return. A first drawing costs Plotly twice as much as a later one,
   * and fitting is quickest from the size of type that it will choose.
   * @type {Map<string, {view: FigureView | null, style: string}>} */
  #left = new Map();

  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
    this.room = new PanelRoom(element);
  }

  /** Writes the panels' HTML and measures nothing, so that the browser lays a frame out only once.
   * @param {Frame["panels"]} panels @param {string} focus The id of the panel that the sentence speaks of. */
  fill(panels, focus) {
    for (const [id, { element, view }] of this.#panels) {
      if (panels.some((panel) => panel.id === id && Boolean(panel.figure) === Boolean(view))) continue;
      this.#left.set(id, { view: view ?? this.#left.get(id)?.view ?? null, style: element.style.cssText });
      element.remove();
      this.#panels.delete(id);
    }
    panels.forEach(({ id, html, figure }, index) => {
      const { element, view } = this.#panels.get(id) ?? this.#add(id, Boolean(figure));
      if (this.element.children[index] !== element)
        this.element.insertBefore(element, this.element.children[index] ?? null);
      element.toggleAttribute("data-focus", id === focus);
      if (fill(element, html) && view) element.querySelector("[data-figure]")?.append(view.element);
    });
  }

  /** Fits the tables, and draws the figures. @param {Frame["panels"]} panels */
  async settle(panels) {
    this.room.fit();
    await Promise.all(panels.map(({ id, figure }) => figure && this.#panels.get(id)?.view?.draw(figure)));
  }

  /** Draws the figures of a coming frame, in the panels that are there already. @param {Frame["panels"]} panels */
  async prepare(panels) {
    await Promise.all(panels.map(({ id, figure }) => figure && this.#panels.get(id)?.view?.prepare(figure)));
  }

  /** @param {string} id @param {boolean} hasFigure */
  #add(id, hasFigure) {
    const element = document.createElement("section");
    element.className = "panel";
    element.dataset.panel = id;
    const left = this.#left.get(id);
    element.style.cssText = left?.style ?? "";
    const panel = { element, view: hasFigure ? (left?.view ?? new FigureView(document.createElement("div"))) : null };
    this.#panels.set(id, panel);
    return panel;
  }
}
