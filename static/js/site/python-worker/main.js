// The worker in which the app's Python runs. It is shared by the site's pages, or else belongs to one of them.
import { loadPython, startApp } from "../python.js";
import { SavedFolder } from "./storage.js";

const ROOT = import.meta.url.slice(0, import.meta.url.lastIndexOf("static/"));
const DATA_FOLDER = "/data";

/** @typedef {{postMessage: (status: PythonStatus) => void, onmessage: ((event: any) => void) | null}} Page */
/** @typedef {{handle: ReturnType<typeof startApp>, folder: SavedFolder}} App */

/** @type {Set<Page>} */
const pages = new Set();
/** @type {PythonStatus} */
let status = { state: "loading", share: 0 };

/** @param {PythonStatus["state"]} state */
function announce(state, share = 1) {
  if (state === status.state && share === status.share) return;
  status = { state, share };
  for (const page of pages) page.postMessage(status);
}

/** The pages start another worker. This one first lets its waiting requests fail. @param {unknown} error */
function giveUp(error) {
  console.error(error);
  announce("failed");
  setTimeout(close);
}

/** @returns {Promise<App>} */
async function start() {
  const runtime = `${ROOT}runtime/`;
  const { manifest, choices } = await (await fetch(`${runtime}start.json`)).json();
  const onProgress = (/** @type {number} */ loaded, /** @type {number} */ total) =>
    status.state === "loading" && announce("loading", Math.floor((100 * loaded) / total) / 100);
  const pyodide = await loadPython(runtime, manifest, onProgress);
  const folder = new SavedFolder(`clusterwalk data ${new URL(ROOT).pathname}`, pyodide.FS, DATA_FOLDER);
  const handle = startApp(pyodide, { ...choices, data_dir: DATA_FOLDER, public_url: ROOT });
  announce("ready");
  return { handle, folder };
}

const starting = start();
starting.catch(giveUp);

/** Has the app answer a request. An event stream is sent as it comes, and any other answer is returned whole.
 * @param {App} app @param {AppRequest} request @param {MessagePort} port @param {AbortSignal} gone
 * @returns {Promise<AppAnswer | null>} */
async function exchange({ handle }, request, port, gone) {
  if (gone.aborted) return null;
  /** @type {AppAnswer} */
  const answer = { status: 0, headers: [], body: null };
  /** @type {BlobPart[]} */
  const chunks = [];
  let isStream = false;
  const { done, disconnect } = handle(
    request,
    (code, headers) => {
      [answer.status, answer.headers] = [code, headers];
      isStream = Boolean(new Headers(headers).get("content-type")?.startsWith("text/event-stream"));
      if (isStream) port.postMessage(answer);
    },
    (chunk) => (isStream ? port.postMessage(chunk) : chunks.push(/** @type {BlobPart} */ (chunk))),
  );
  gone.addEventListener("abort", disconnect);
  await done;
  if (isStream || !answer.status || gone.aborted) return null;
  return { ...answer, body: await new Blob(chunks).arrayBuffer() };
}

/** @param {SavedFolder} folder */
function save(folder) {
  return folder.save().then(
    () => announce("ready"),
    () => announce("unsaved"),
  );
}

/** An upload is answered only once it is on the disk.
 * @param {AppRequest} request @param {MessagePort} port @param {AbortSignal} gone */
async function answerTo(request, port, gone) {
  const app = await starting;
  const { folder } = app;
  const work = () => folder.load().then(() => exchange(app, request, port, gone));
  if (request.method === "POST") return folder.whileLocked(() => work().finally(() => save(folder)));
  const answer = await work();
  // A lesson stores its larger tables when it is opened.
  if (folder.hasChanged && status.state === "ready")
    await folder.whileLocked(() => folder.load().then(() => save(folder)));
  return answer;
}

/** @param {Page} page */
function welcome(page) {
  /** The requests that end with the page. @type {Set<AbortController>} */
  const own = new Set();
  page.onmessage = async (/** @type {MessageEvent<ToPython>} */ { data: message, ports: [port] }) => {
    if (message.type === "left") {
      for (const client of own) client.abort();
      return;
    }
    const client = new AbortController();
    port.onmessage = () => client.abort();
    if (!message.request.isNavigation) own.add(client);
    // Null ends an event stream, and in place of an answer it means that there is none.
    port.postMessage(await answerTo(message.request, port, client.signal).catch((error) => giveUp(error) ?? null));
    own.delete(client);
  };
  pages.add(page);
  page.postMessage(status);
}

if ("onconnect" in self) self.onconnect = (/** @type {MessageEvent} */ { ports }) => welcome(ports[0]);
else welcome(/** @type {any} */ (self));
