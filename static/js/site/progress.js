// The progress bar of Python's start. The markup is static_site/progress.html.
import { all, one } from "../dom.js";
import { python } from "./connection.js";

/** The rest of the bar stands for starting what has been downloaded. */
const DOWNLOAD_PART = 0.85;

/** @param {HTMLElement} element */
export function showProgress(element) {
  const draw = () => {
    const { state, share } = python.status;
    const stage = state === "loading" && share === 1 ? "starting" : state;
    element.dataset.state = state;
    element.toggleAttribute("data-awaited", python.isAwaited);
    /** @type {HTMLProgressElement} */ (one(element, "progress")).value = share * DOWNLOAD_PART;
    for (const sentence of all(element, "[data-while]")) sentence.hidden = sentence.dataset.while !== stage;
  };
  python.addEventListener("status", draw);
  draw();
}
