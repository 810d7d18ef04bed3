// Fits the panels into the room that the page gives them. css/player/fit.css styles the attributes that are set here,
// and sets the limits, as --fit-least, --fit-most and --arrangements.
import { all, one } from "../dom.js";
import { SLACK_PIXELS } from "../overflow.js";

const SMALLEST_TYPE_PIXELS = 11;
/** These two are shares of the usual size of type. */
const SMALLEST_BEFORE_WRAPPING = 0.84;
const TYPE_STEP = 0.04;
/** The heights, in em, to which a table that has to scroll is cut at first and at last. */
const [MANY_ROWS, FEW_ROWS] = [21, 7];
const PSEUDOCODE = "[data-panel=pseudocode]";
const WITHOUT_A_TABLE = ":not(:has(.scroll, form))";

/** @typedef {{column: HTMLElement, panels: HTMLElement[], favoured: HTMLElement[]}} Column
 * `panels` are those that are shown. The `favoured` ones get the room first, and never fold. */

/** @param {HTMLElement} column */
function excessHeight(column) {
  const excess = column.scrollHeight - column.clientHeight;
  return excess > SLACK_PIXELS ? excess : 0;
}

/** Returns the share of its content's width that a panel shows. @param {HTMLElement} panel */
function shareSeen(panel) {
  const cut = [panel, ...all(panel, ".scroll")].filter((box) => box.scrollWidth > box.clientWidth + SLACK_PIXELS);
  return Math.min(1, ...cut.map((box) => box.clientWidth / box.scrollWidth));
}

/** @param {Element} element */
function typePixels(element) {
  return Number.parseFloat(getComputedStyle(element).fontSize);
}

/** @param {HTMLElement} panel @param {number} size A share of the usual size of type. */
function setSize(panel, size) {
  panel.style.setProperty("--fit", size.toFixed(3));
}

/** @param {HTMLElement} panel */
function sizeOf(panel) {
  return Number(panel.style.getPropertyValue("--fit") || 1);
}

/** Wraps a panel's cells and shrinks its type until it is narrow enough. Returns the largest size that it can have.
 * @param {HTMLElement} panel @param {number} least @param {number} most */
function fitWidth(panel, least, most) {
  if (shareSeen(panel) === 1) return most;
  const smallest = (most * SMALLEST_TYPE_PIXELS) / typePixels(panel.querySelector(".scroll") ?? panel);
  const attempts = [
    { wrap: "headings", start: most, floor: Math.max(least, smallest, SMALLEST_BEFORE_WRAPPING) },
    { wrap: "cells", start: Math.min(most, 1), floor: smallest },
  ];
  for (const { wrap, start, floor } of attempts) {
    let size = start;
    panel.dataset.wrap = wrap;
    setSize(panel, size);
    for (let share = shareSeen(panel); share < 1 && size > floor; share = shareSeen(panel)) {
      size = Math.max(floor, size * share - 0.005);
      setSize(panel, size);
    }
    if (shareSeen(panel) === 1) return size;
  }
  // It has to scroll sideways in any case, so it may as well be easy to read.
  setSize(panel, least);
  return least;
}

/** Sets the panels in type of that size, or less where they are too wide. Returns the largest size that each can have.
 * @param {HTMLElement[]} panels @param {number} least @param {number} most */
function fitWidths(panels, least, most) {
  for (const panel of panels) {
    setSize(panel, most);
    panel.removeAttribute("data-wrap");
  }
  return panels.map((panel) => fitWidth(panel, least, most));
}

/** Folds panels one at a time, from the last, while the column is too tall.
 * @param {Column} column @param {string} selector */
function fold({ column, panels, favoured }, selector) {
  for (const panel of panels.filter((each) => each.matches(selector) && !favoured.includes(each)).reverse()) {
    if (excessHeight(column)) panel.toggleAttribute("data-folded", true);
  }
}

/** Makes tables scroll, from the last, while the column is too tall.
 * @param {HTMLElement} column @param {HTMLElement[]} panels @param {number} leastHeight in em */
function shorten(column, panels, leastHeight) {
  for (const box of panels.flatMap((panel) => all(panel, ":scope > .scroll")).reverse()) {
    const height = Math.max(box.offsetHeight - excessHeight(column), leastHeight * typePixels(box));
    if (height < box.offsetHeight) box.style.maxHeight = `${height}px`;
  }
}

/** Whether the panels are too tall even in the smallest type. It judges by the layout that the page has already,
 * since each new size of type makes the browser lay every table out again.
 * @param {Column} shown @param {number} least */
function isSurelyTooTall({ column, panels }, least) {
  // At best, smaller type makes a panel both lower and narrower, so that it wraps less.
  const saving = (/** @type {HTMLElement} */ panel) =>
    panel.offsetHeight * (1 - Math.min(least / sizeOf(panel), 1) ** 2);
  return excessHeight(column) > panels.reduce((sum, panel) => sum + saving(panel), 0);
}

/** Makes tables scroll until the panels fit. Returns minus the pixels that their whole tables would need.
 * @param {Column} shown @param {number} least @param {number} most */
function fitByScrolling(shown, least, most) {
  const { column, panels, favoured } = shown;
  // Type that is a little larger and a fair share for the picture cost only a few rows.
  fitWidths(panels, least, Math.max(least, Math.min(most, 1) - 2 * TYPE_STEP));
  const missing = excessHeight(column);
  column.toggleAttribute("data-crowded", true);
  const others = panels.filter((panel) => !favoured.includes(panel));
  shorten(column, panels, MANY_ROWS);
  shorten(column, others, FEW_ROWS);
  if (favoured.length) fold(shown, "*");
  shorten(column, favoured, FEW_ROWS);
  return -missing;
}

/** Gives up one thing after another until the panels fit. Returns how well they do: the smallest size of their type
 * if every table is whole, and otherwise minus the pixels that are missing. @param {Column} shown */
function fitColumn(shown) {
  const { column, panels } = shown;
  const style = getComputedStyle(column);
  const [least, most] = ["--fit-least", "--fit-most"].map((name) => Number(style.getPropertyValue(name)));
  if (isSurelyTooTall(shown, least)) fold(shown, `${PSEUDOCODE}, ${WITHOUT_A_TABLE}`);
  if (isSurelyTooTall(shown, least)) return fitByScrolling(shown, least, most);

  for (const panel of panels) panel.removeAttribute("data-folded");
  const widest = fitWidths(panels, least, most);
  const fitsAt = (/** @type {number} */ size) => {
    for (const [place, panel] of panels.entries()) setSize(panel, Math.min(size, widest[place]));
    return !excessHeight(column);
  };
  const rated = (/** @type {number} */ size) =>
    panels.some((panel) => shareSeen(panel) < 1) ? 0 : Math.min(size, ...widest);

  fold(shown, PSEUDOCODE);
  if (!excessHeight(column)) return rated(most);
  if (!fitsAt(least)) fold(shown, WITHOUT_A_TABLE);
  if (excessHeight(column)) return fitByScrolling(shown, least, most);
  let fitting = least;
  // A binary search, which first tries the largest size.
  for (let leap = most - least; leap > TYPE_STEP / 2; leap /= 2) {
    if (fitting < most - TYPE_STEP / 2 && fitsAt(fitting + leap)) fitting += leap;
  }
  fitsAt(fitting);
  return rated(fitting);
}

/** Gives every panel its whole height again. The size of its type stays, as the next fit will often choose the same.
 * @param {HTMLElement} column */
function unfit(column) {
  column.removeAttribute("data-crowded");
  for (const panel of column.children) panel.removeAttribute("data-folded");
  for (const box of all(column, ".scroll")) box.style.removeProperty("max-height");
}

/** Returns the arrangements that the page allows, with the one that it prefers first. @param {HTMLElement} stage */
export function arrangements(stage) {
  return getComputedStyle(stage).getPropertyValue("--arrangements").trim().split(/\s+/);
}

/** Puts the panels beside the picture or below it, whichever shows them better, and fits them there.
 * @param {HTMLElement} stage @param {(panel: HTMLElement) => boolean} isFavoured */
export function fitPanels(stage, isFavoured) {
  const column = one(stage, ".panels");
  const fitIn = (/** @type {string} */ arrangement) => {
    if (stage.dataset.arrangement !== arrangement) stage.dataset.arrangement = arrangement;
    unfit(column);
    const panels = all(column, ":scope > .panel").filter((panel) => panel.offsetParent);
    return fitColumn({ column, panels, favoured: panels.filter(isFavoured) });
  };
  const [preferred, other] = arrangements(stage);
  const rating = fitIn(preferred);
  if (other && rating < 1 && fitIn(other) < rating + TYPE_STEP) fitIn(preferred);
}
