// An analysis is presented one screen at a time. An element's data-screen lists the screens that show it, and the
// address holds the present one as `screen`.
import { all, one } from "../dom.js";
import { state } from "../state.js";

const MOST_SCREENS = 3;
const results = one(document, "#results");

/** @param {HTMLElement} element */
function screensOf(element) {
  return (element.dataset.screen ?? "").split(" ").map(Number);
}

function count() {
  return Math.max(1, ...all(results, "[data-screen]").flatMap(screensOf));
}

/** A report that is still to come may bring more screens. */
function lastPossible() {
  return results.querySelector(".report[aria-busy]") ? MOST_SCREENS : count();
}

/** The number of the screen that is shown, from 1. */
export function screen() {
  return Math.min(Math.max(1, Number.parseInt(state.get("screen"), 10) || 1), lastPossible());
}

/** Shows a screen, if there is one with that number. @param {number} number */
export function goToScreen(number) {
  if (number >= 1 && number <= lastPossible()) state.rewrite({ screen: number > 1 ? String(number) : "" });
}

/** Marks what the present screen leaves out. Only a presentation hides it. */
export function markScreen() {
  const shown = screen();
  for (const element of all(results, "[data-screen]"))
    element.classList.toggle("put-away", !screensOf(element).includes(shown));
  one(document, "#screen-number").textContent = `${shown} / ${Math.max(shown, count())}`;
}
