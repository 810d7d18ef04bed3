/** Saves an answer in the downloads folder, under the name that it gives itself or else under `name`.
 * @param {Response} response @param {string} name */
export async function saveAnswer(response, name) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(await response.blob());
  link.download = response.headers.get("content-disposition")?.split('"')[1] ?? name;
  link.click();
  URL.revokeObjectURL(link.href);
}
