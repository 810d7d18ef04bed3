/** The language of the page, as `lang=` has it. */
export const language = document.documentElement.lang.split("-")[0];

/** @typedef {Record<string, string>} Values */

/** @param {string} query @returns {Values} */
export function parsed(query) {
  return Object.fromEntries(new URLSearchParams(query));
}

/** A query string that a person can still read. Empty values are left out. @param {Values} values */
export function written(values) {
  const filled = Object.entries(values).filter(([, value]) => value !== "");
  return new URLSearchParams(filled).toString().replaceAll("%2C", ",").replaceAll("%3A", ":");
}

/** An address on this site, wherever a proxy has put it. @param {string} path @param {Values} [values] */
export function siteUrl(path, values = {}) {
  const url = new URL(path, new URL(document.documentElement.dataset.root ?? "./", location.href));
  url.search = written({ ...parsed(url.search), ...values });
  return url;
}

/** As `siteUrl`, for a request whose answer has text in it. @param {string} path @param {Values} [values] */
export function apiUrl(path, values = {}) {
  return siteUrl(path, { ...values, lang: language });
}
