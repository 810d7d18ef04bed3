// Saves a file that the server takes a while to make, and may refuse.

/** Returns the sentence of a refusal's page, or nothing. @param {string} html */
export function refusalIn(html) {
  return new DOMParser().parseFromString(html, "text/html").querySelector("[data-refusal]")?.textContent ?? "";
}

/** Saves an answer under the name that it gives itself, or else under `name`. @param {Response} response */
export async function saveAnswer(response, name = "") {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(await response.blob());
  link.download = decodeURIComponent(response.headers.get("content-disposition")?.split('"')[1] ?? name);
  link.click();
  URL.revokeObjectURL(link.href);
}

/** Rejects with the server's refusal, or with no message if it does not answer.
 * @param {URL | string} url @param {AbortSignal} [signal] */
export async function saveFile(url, signal) {
  const response = await fetch(url, { signal }).catch(() => Promise.reject(new Error("")));
  if (!response.ok) throw new Error(refusalIn(await response.text()));
  await saveAnswer(response);
}
