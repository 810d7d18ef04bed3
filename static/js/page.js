// What every page does: menus, the language, and light or dark.
import { all, on } from "./dom.js";
import { parsed, siteUrl, written } from "./links.js";

const YEAR_SECONDS = 365 * 24 * 3600;

/** @param {URL | Location | HTMLAnchorElement} address @param {string} lang */
function queryWith(address, lang) {
  return written({ ...parsed(address.search), lang });
}

/** @param {Node | null} except */
function closeMenus(except) {
  for (const menu of all(document, "details.menu[open]")) {
    if (menu.contains(except)) continue;
    if (menu.contains(document.activeElement)) menu.querySelector("summary")?.focus();
    menu.removeAttribute("open");
  }
}

document.addEventListener("pointerdown", (event) => closeMenus(/** @type {Node} */ (event.target)));
document.addEventListener("focusin", (event) => closeMenus(/** @type {Node} */ (event.target)));
document.addEventListener("keydown", (event) => event.key === "Escape" && closeMenus(null));

on(document, "click", "a[href]", (/** @type {HTMLAnchorElement} */ link) => {
  const chosen = link.dataset.language;
  const asked = parsed(location.search).lang;
  if (chosen) {
    // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs https, which a lecture room lacks.
    document.cookie = `lang=${chosen}; path=${siteUrl("").pathname}; max-age=${YEAR_SECONDS}; samesite=lax`;
    link.search = queryWith(location, chosen);
    link.hash = location.hash;
  } else if (asked && link.href.startsWith(siteUrl("").href) && !link.getAttribute("href")?.startsWith("#")) {
    // A link's own `lang=` goes on to the next page, but is not remembered.
    link.search = queryWith(link, parsed(link.search).lang ?? asked);
  }
});

on(document, "click", "[data-theme-switch]", () => {
  const { dataset } = document.documentElement;
  const isDark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = isDark ? "light" : "dark";
  localStorage.setItem("theme", dataset.theme);
});
