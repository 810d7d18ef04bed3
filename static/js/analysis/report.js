// One analysis on the page, which the server sends again and again as it grows.
import { all, one } from "../dom.js";
import { apiUrl } from "../links.js";
import { markOverflow, reveal } from "../overflow.js";
import { FigureView } from "../player/figure.js";
import { fill } from "../player/panels.js";
import { beforeRetry } from "../requests.js";

/** Events: "filled" when a report's HTML is in the page, "report" {figures} once it is shown, and "ended". */
export class Report extends EventTarget {
  /** @type {EventSource | null} */
  #events = null;
  /** @type {Map<string, FigureView>} */
  #views = new Map();

  /** @param {HTMLElement} element */
  constructor(element) {
    super();
    this.element = element;
    this.content = one(element, "[data-part=content]");
    /** @type {HTMLProgressElement} */
    this.progress = one(element, "progress");
  }

  /** @param {Record<string, string>} values */
  load(values) {
    this.#end("");
    this.element.classList.add("stale");
    this.element.setAttribute("aria-busy", "true");
    this.progress.hidden = false;
    this.progress.removeAttribute("value");
    this.#listen(values);
  }

  /** @param {Record<string, string>} values */
  #listen(values) {
    const events = new EventSource(apiUrl(`api/analysis/${this.element.dataset.report}/report`, values));
    this.#events = events;
    events.onmessage = (event) => {
      one(this.element, "[data-part=problem]").hidden = true;
      const { progress, report } = JSON.parse(event.data);
      if (progress) this.progress.value = progress;
      if (report) this.#show(report.html, report.figures);
    };
    events.addEventListener("done", () => this.#end(""));
    events.addEventListener("failed", (event) => this.#fail(JSON.parse(event.data).detail));
    events.onerror = async () => {
      events.close();
      const problem = one(this.element, "[data-part=problem]");
      Object.assign(problem, { textContent: problem.dataset.offline, hidden: false });
      await beforeRetry();
      if (events === this.#events) this.#listen(values);
    };
  }

  /** Call this when the size of type has changed, or when other parts of the report are shown. */
  refit() {
    for (const row of all(this.content, "[data-scroll-to]")) reveal(row);
    markOverflow(this.content);
    for (const view of this.#views.values()) view.redraw();
  }

  /** The server stops working when nobody listens. */
  stop() {
    this.#events?.close();
    this.#events = null;
  }

  /** @param {string} problem */
  #fail(problem) {
    if (this.element.classList.contains("stale")) this.#show("", {});
    this.#end(problem);
  }

  /** @param {string} problem */
  #end(problem) {
    this.stop();
    this.progress.hidden = true;
    this.element.removeAttribute("aria-busy");
    Object.assign(one(this.element, "[data-part=problem]"), { textContent: problem, hidden: !problem });
    this.dispatchEvent(new Event("ended"));
  }

  /** @param {string} html @param {Record<string, Figure>} figures */
  #show(html, figures) {
    this.element.classList.remove("stale");
    const isNew = fill(this.content, html);
    this.dispatchEvent(new Event("filled"));
    if (isNew) for (const row of all(this.content, "[data-scroll-to]")) reveal(row);
    markOverflow(this.content);
    for (const place of all(this.content, "[data-figure]")) {
      const name = place.dataset.figure ?? "";
      const view = this.#views.get(name) ?? new FigureView(document.createElement("div"));
      this.#views.set(name, view);
      place.append(view.element);
      view.draw(figures[name]);
    }
    this.dispatchEvent(new CustomEvent("report", { detail: { figures } }));
  }
}
