// Share and Present, on an analysis page.
import { all, on, one, takesKeys } from "../dom.js";
import { siteUrl } from "../links.js";
import { Presentation, scrollOn } from "../presenting/presentation.js";
import { connectSharing } from "../presenting/share.js";
import { state } from "../state.js";
import { linkValues, path, reports } from "./analysis.js";
import { goToScreen, markScreen, screen } from "./screens.js";

/** @param {Record<string, string>} [more] */
function link(more = {}) {
  return siteUrl(path, { ...linkValues(), lang: state.get("lang"), ...more });
}

/** Opens the next or the previous k, on a page that has a table of them. @param {1 | -1} direction */
function stepK(direction) {
  const rows = all(document, "#sweep tbody tr");
  const place = rows.findIndex((row) => row.classList.contains("current"));
  rows[place < 0 ? 0 : place + direction]?.querySelector("button")?.click();
}

/** `step` moves the page's runs, which are on the first screen, and says whether they could move.
 * @param {{step?: (direction: 1 | -1) => boolean, refit?: () => unknown}} [runs] */
export function connectPresenting({ step, refit } = {}) {
  const move = (/** @type {1 | -1} */ direction) =>
    (screen() === 1 && step?.(direction)) ||
    all(document, ".report :is(.panel, .scroll)").some((box) => scrollOn(box, direction)) ||
    goToScreen(screen() + direction);

  function arrange() {
    markScreen();
    refit?.();
    for (const report of reports) report.refit();
  }

  new Presentation({
    forward: () => move(1),
    back: () => move(-1),
    choose: goToScreen,
    arrange,
    toolbar: one(document, ".screen-bar"),
    invite: connectSharing(() => ({ link: link(), embed: link({ embed: "1" }) })),
  });
  state.watch("screen", arrange);
  for (const report of reports) for (const type of ["filled", "ended"]) report.addEventListener(type, markScreen);

  /** @type {Record<string, () => unknown>} */
  const keys = {
    ArrowRight: () => move(1),
    ArrowLeft: () => move(-1),
    ArrowDown: () => stepK(1),
    ArrowUp: () => stepK(-1),
    Home: () => goToScreen(1),
  };
  on(document, "keydown", ".presenting, .presenting *", (element, /** @type {KeyboardEvent} */ event) => {
    if (!keys[event.key] || event.altKey || event.ctrlKey || event.metaKey || takesKeys(element)) return;
    if (element.closest("dialog, .player")) return;
    event.preventDefault();
    keys[event.key]();
  });
  state.addEventListener("change", () => document.getElementById("in-full")?.setAttribute("href", link().href));
}
