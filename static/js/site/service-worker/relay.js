// Passes a request to Python, by way of a page. Nothing is kept here, so the browser may stop this worker at will.

const PYTHON = ROOT + SITE.python;
/** A page that is frozen in the background never answers. */
const ROLL_CALL_MS = 1500;

/** @param {Client} page @param {ToPage} message */
function send(page, message) {
  const { port1, port2 } = new MessageChannel();
  page.postMessage(message, [port2]);
  return port1;
}

/** Returns an open page whose Python can answer at once, if there is one. @returns {Promise<Client | null>} */
async function pageWithPython() {
  const pages = await worker.clients.matchAll({ type: "window" });
  const replies = pages.map(
    (page) =>
      new Promise((resolve, reject) => {
        send(page, { type: "is-ready", python: PYTHON }).onmessage = ({ data }) => (data ? resolve(page) : reject());
        setTimeout(reject, ROLL_CALL_MS);
      }),
  );
  return Promise.any(replies).catch(() => null);
}

/** @param {MessagePort} port @param {() => void} onEnd @returns {ReadableStream} */
function streamFrom(port, onEnd) {
  return new ReadableStream({
    start(stream) {
      port.onmessage = ({ data }) => {
        if (data) return stream.enqueue(data);
        stream.close();
        onEnd();
      };
    },
    cancel() {
      port.postMessage("gone");
      port.onmessage = null;
      onEnd();
    },
  });
}

/** @param {Client} page @param {FetchEvent} event @param {string} path @param {string} language
 * @returns {Promise<Response>} */
async function pythonsAnswer(page, event, path, language) {
  const { method, headers, mode, signal, url } = event.request;
  /** @type {AppRequest} */
  const request = {
    method,
    path: `/${path}`,
    query: new URL(url).search.slice(1),
    headers: [
      ["accept-language", language],
      ["content-type", headers.get("content-type") ?? ""],
    ],
    body: method === "POST" ? new Uint8Array(await event.request.arrayBuffer()) : undefined,
    isNavigation: mode === "navigate",
  };
  const port = send(page, { type: "request", python: PYTHON, request });
  signal.addEventListener("abort", () => port.postMessage("gone"));
  return new Promise((resolve) => {
    port.onmessage = (/** @type {MessageEvent<AppAnswer | null>} */ { data: answer }) => {
      if (!answer) return resolve(Response.error());
      const location = new Headers(answer.headers).get("location");
      if (location) return resolve(Response.redirect(new URL(location, url), answer.status));
      if (answer.body !== null) return resolve(new Response(answer.body, answer));
      event.waitUntil(
        new Promise((end) =>
          resolve(
            new Response(
              streamFrom(port, () => end(null)),
              answer,
            ),
          ),
        ),
      );
    };
  });
}
