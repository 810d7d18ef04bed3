// An analysis page, kept in step with the address bar.
import { all, on, one } from "../dom.js";
import { connectFinishing, formValues } from "../explorer/form.js";
import { adopt, typedValues } from "../explorer/refresh.js";
import { apiUrl, parsed, siteUrl } from "../links.js";
import { Report } from "./report.js";

/** @typedef {Record<string, string>} Values */

const path = `analyse/${location.pathname.split("/").at(-1)}`;
export const reports = all(document, "[data-report]").map((element) => new Report(element));
/** The page's script may add to the link, and hear when the settings have changed. */
export const page = { moments: () => /** @type {Values} */ ({}), onOpen: (/** @type {Values} */ _asked) => {} };
let latestRequest = 0;

function form() {
  return /** @type {HTMLFormElement} */ (one(document, "#settings"));
}

/** The settings in full, as the server read them. */
export function settings() {
  return parsed(form().dataset.link ?? "");
}

export function presentLink() {
  return siteUrl(path, { ...settings(), ...page.moments(), lang: parsed(location.search).lang ?? "" });
}

/** Shows what the form describes. @param {Values} asked */
export function open(asked) {
  const isRefused = "refused" in form().dataset;
  one(document, "#results").hidden = isRefused;
  for (const report of reports) isRefused ? report.stop() : report.load({ ...settings(), page: asked.page ?? "" });
  page.onOpen(asked);
}

/** Goes to another link of this page without loading it anew. @param {Values} values */
export async function go(values, { jump = true } = {}) {
  const [request, sent] = [++latestRequest, typedValues()];
  const response = await fetch(apiUrl(path, values)).catch(() => new Response(""));
  const next = new DOMParser().parseFromString(await response.text(), "text/html");
  if (request !== latestRequest) return;
  const isAnswered = Boolean(next.getElementById("settings"));
  one(document, "#offline").hidden = isAnswered;
  if (!isAnswered) return;
  adopt(next, sent);
  if (!form().contains(document.activeElement)) all(form(), "[aria-invalid]")[0]?.focus();
  open(values);
  if (jump && presentLink().href !== location.href) history.pushState(null, "", presentLink());
}

/** @param {Values} changes */
function change(changes) {
  go({ ...settings(), ...page.moments(), ...changes });
}

on(document, "change", "#settings [name]", () => go({ ...page.moments(), ...formValues(form()) }));
connectFinishing(() => document.querySelector("[data-both].primary"));
on(document, "click", ".report [data-go]", (link) => change(parsed(link.dataset.go)));
on(document, "submit", ".report [data-go-form]", (asking, event) => {
  event.preventDefault();
  change({ .../** @type {Values} */ (Object.fromEntries(/** @type {any} */ (new FormData(asking)))), page: "" });
});
on(document, "figure:click", ".report *", (_, { detail }) => {
  const [point] = detail.points ?? [];
  const { goEach, openEach } = point?.data.meta ?? {};
  if (goEach) change(parsed(goEach[point.pointNumber]));
  if (openEach) location.assign(siteUrl(openEach[point.pointNumber], { lang: parsed(location.search).lang ?? "" }));
});
addEventListener("popstate", () => location.hash || go(parsed(location.search), { jump: false }));
addEventListener("pagehide", () => {
  for (const report of reports) report.stop();
});
addEventListener("pageshow", (event) => event.persisted && open(parsed(location.search)));

export function start() {
  open(parsed(location.search));
  history.replaceState(null, "", presentLink());
}
