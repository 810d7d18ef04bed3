// The explorer's Download menu. It is filled when it opens, from what the player shows then.
import { all, one } from "../dom.js";
import { player } from "../explorer/explorer.js";
import { apiUrl } from "../links.js";
import { withMeasuredTicks } from "../player/ticks.js";
import { slidesOf } from "../slides/addresses.js";

const PNG_SCALE = 3;
const LEGEND_PIXELS = 56;

const menu = one(document, "#downloads");

/** The page draws its legend itself, so a saved figure needs Plotly's. @param {any} plot @param {string} format @param {string} filename */
function saveFigure(plot, format, filename) {
  const { width, height, margin } = plot.layout;
  const showlegend = plot.layers.some((/** @type {any} */ trace) => trace.showlegend);
  const room = showlegend ? LEGEND_PIXELS : 0;
  const legend = { orientation: "h", x: 0, y: 1, yanchor: "bottom" };
  const layout = { ...withMeasuredTicks(plot.layout), showlegend, legend, margin: { ...margin, t: margin.t + room } };
  const scale = format === "png" ? PNG_SCALE : 1;
  return Plotly.downloadImage({ data: plot.layers, layout }, { format, filename, width, height: height + room, scale });
}

/** @param {string} selector @param {string} title */
function row(selector, title) {
  const template = /** @type {HTMLTemplateElement} */ (one(menu, selector));
  const line = one(document.importNode(template.content, true), "tr");
  one(line, "th").textContent = title;
  for (const control of all(line, "[data-format]")) control.ariaLabel = `${title}: ${control.textContent}`;
  return line;
}

/** @param {Element} part */
function titleOf(part) {
  const label = part.closest(".scroll")?.getAttribute("aria-label");
  return label ?? part.closest(".panel")?.querySelector("h2")?.textContent ?? "";
}

function fill() {
  if (!player?.source) return;
  const { algorithm, settings } = player.source;
  const { moment } = player;
  for (const link of /** @type {HTMLAnchorElement[]} */ (all(menu, "[data-of-run]"))) {
    link.search = apiUrl("", settings).search;
  }
  const addresses = slidesOf(algorithm, { ...settings, ...player.frame?.lasting });
  for (const [name, url] of Object.entries(addresses))
    one(menu, `[data-slides=${name}]`).setAttribute("href", url.href);
  const figures = all(player.element, ".js-plotly-plot:not(.spare)").map((plot, place) => {
    const line = row("[data-figure-row]", place ? titleOf(plot) : (one(menu, "[data-main]").dataset.main ?? ""));
    const panel = plot.closest("[data-panel]")?.getAttribute("data-panel");
    const name = [algorithm, "step", moment.step, "beat", moment.beat, panel].filter(Boolean).join("-");
    for (const button of all(line, "[data-format]")) {
      button.onclick = () => saveFigure(plot, button.dataset.format ?? "", name);
    }
    return line;
  });
  const tables = all(player.element, "[data-panel] table").map((table, place) => {
    const line = row("[data-table-row]", titleOf(table));
    for (const link of /** @type {HTMLAnchorElement[]} */ (all(line, "[data-format]"))) {
      const values = { ...settings, ...moment, table: String(place) };
      link.href = apiUrl(`api/${algorithm}/table.${link.dataset.format}`, values).href;
    }
    return line;
  });
  one(menu, "[data-shown]").replaceChildren(...figures, ...tables);
}

menu.addEventListener("toggle", fill);
player?.addEventListener("frame", () => menu.hasAttribute("open") && fill());
