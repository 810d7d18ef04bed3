// What every page does: menus, the language, and light or dark.
import { all, on, one } from "./dom.js";
import "./lessons/terms.js";
import { siteUrl, written } from "./links.js";
import "./overflow.js";
import { state } from "./state.js";

const YEAR_SECONDS = 365 * 24 * 3600;

/** @param {Node | null} except */
function closeMenus(except) {
  for (const menu of all(document, "details.menu[open]")) {
    if (menu.contains(except)) continue;
    if (menu.contains(document.activeElement)) menu.querySelector("summary")?.focus();
    menu.removeAttribute("open");
  }
}

document.addEventListener("pointerdown", (event) => closeMenus(/** @type {Node} */ (event.target)));
document.addEventListener("focusin", (event) => {
  const focused = /** @type {Element} */ (event.target);
  // A clicked label takes no focus, nor does a button in Safari. The focus then goes to something around the menu.
  if (!focused.querySelector("details.menu[open]")) closeMenus(focused);
});
document.addEventListener("keydown", (event) => event.key === "Escape" && closeMenus(null));

on(document, "click", "a[href]", (/** @type {HTMLAnchorElement} */ link) => {
  const chosen = link.dataset.language;
  const asked = state.get("lang");
  if (chosen) {
    // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs https, which a lecture room lacks.
    document.cookie = `lang=${chosen}; path=${siteUrl("").pathname}; max-age=${YEAR_SECONDS}; samesite=lax`;
    link.search = written({ ...state.values, lang: chosen });
    link.hash = location.hash;
  } else if (asked && link.href.startsWith(siteUrl("").href) && !link.getAttribute("href")?.startsWith("#")) {
    link.search = state.onward(link.search);
  }
});

// The skip link only moves the focus. As an ordinary link it would add an entry to the history.
on(document, "click", "a.skip", (link, event) => {
  event.preventDefault();
  const target = one(document, link.hash);
  target.tabIndex = -1;
  target.addEventListener("blur", () => target.removeAttribute("tabindex"), { once: true });
  target.focus();
});

// On a small screen, such a button shows what has been folded away. The stylesheets say what that is.
on(document, "click", "[data-discloses]", (button) => {
  button.setAttribute("aria-expanded", String(button.getAttribute("aria-expanded") !== "true"));
});
// A player's extra controls take room from its panels, so they fold away again once one of them has been used.
on(document, "click", ".player :is(.readouts, .depths, .tools) > button, .player [data-closes-menu]", (button) => {
  const more = one(button.closest(".player"), ".more-controls");
  more.setAttribute("aria-expanded", "false");
  const isFocusLost = !button.offsetParent && [button, document.body].includes(document.activeElement);
  if (isFocusLost) more.focus({ preventScroll: true });
});
on(document, "click", "[data-closes-menu]", () => closeMenus(null));

on(document, "click", "[data-theme-switch]", () => {
  const { dataset } = document.documentElement;
  const isDark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = isDark ? "light" : "dark";
  localStorage.setItem("theme", dataset.theme);
});
