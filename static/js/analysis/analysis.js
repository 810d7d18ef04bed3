// An analysis page, kept in step with the page's state.
import { all, on, one } from "../dom.js";
import { asChange, changedValues, connectForm, settingsForm } from "../explorer/form.js";
import { sendChange } from "../explorer/pending.js";
import { adopt } from "../explorer/refresh.js";
import { parsed, siteUrl } from "../links.js";
import { state } from "../state.js";
import { Report } from "./report.js";

/** @typedef {Record<string, string>} Values */

export const path = `analyse/${location.pathname.split("/").at(-1)}`;
export const reports = all(document, "[data-report]").map((element) => new Report(element));
/** The page's script may add a view to the link, and hear when the settings have changed. */
export const page = { view: () => /** @type {Values} */ ({}), onOpen: (/** @type {Values} */ _view) => {} };
/** The page of a report's long table. */
let tablePage = "";
/** After Back or Forward, the old settings are on the screen until the server answers. They must not be recorded. */
let isRestoring = false;

/** The settings in full, as the server read them. */
export function settings() {
  return parsed(settingsForm().dataset.link ?? "");
}

/** What the page shows, as the keys and values of its link. */
export function linkValues() {
  return { ...settings(), page: tablePage, ...page.view() };
}

/** Writes what the page shows to its state. @param {boolean} jump */
export function record(jump) {
  if (!isRestoring) state.goTo(linkValues(), { jump });
}

/** Shows what the form describes. @param {Values} view */
function open(view) {
  const isRefused = "refused" in settingsForm().dataset;
  one(document, "#results").hidden = isRefused;
  [tablePage, isRestoring] = [view.page ?? "", false];
  for (const report of reports) isRefused ? report.stop() : report.load({ ...settings(), page: tablePage });
  page.onOpen(view);
}

/** Goes to another link of this page without loading it anew. @param {Values} values @param {Values} view */
export function go(values, view, { jump = true } = {}) {
  return sendChange(path, values, ({ page: next, sent }) => {
    // An error page has no form to take over, so it is opened in full.
    if (!next.getElementById("settings")) return location.assign(siteUrl(path, { ...values, lang: state.get("lang") }));
    adopt(next, sent);
    if (!settingsForm().contains(document.activeElement)) all(settingsForm(), "[aria-invalid]")[0]?.focus();
    open(view);
    record(jump);
  });
}

/** Follows a link in a report. @param {Values} changes */
function change(changes) {
  go({ ...settings(), page: "", ...changes }, { ...page.view(), page: changes.page ?? "" });
}

connectForm(
  () => go({ ...settings(), ...asChange(changedValues()) }, page.view()),
  () => document.querySelector("[data-both].primary"),
);
on(document, "click", ".report [data-go]", (link) => change(parsed(link.dataset.go)));
on(document, "submit", ".report [data-go-form]", (asking, event) => {
  event.preventDefault();
  change({ .../** @type {Values} */ (Object.fromEntries(/** @type {any} */ (new FormData(asking)))), page: "" });
});
on(document, "figure:click", ".report *", (_, { detail }) => {
  const [point] = detail.points ?? [];
  const { goEach, openEach } = point?.data.meta ?? {};
  if (goEach) change(parsed(goEach[point.pointNumber]));
  if (!openEach) return;
  const run = siteUrl(openEach[point.pointNumber], { lang: state.get("lang"), present: state.get("present") });
  window.open(run, state.get("embed") ? "_blank" : "_self");
});
state.addEventListener("restore", () => {
  isRestoring = true;
  go(state.values, state.values, { jump: false });
});
addEventListener("pagehide", () => {
  for (const report of reports) report.stop();
});
addEventListener("pageshow", (event) => event.persisted && open(state.values));

export function start() {
  open(state.values);
  record(false);
}
