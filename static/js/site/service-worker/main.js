// Stands in for the server. It answers from the site's files, from the answers made in advance, or from Python.
// The scripts of this folder are joined into one, since older browsers have no modules in a service worker.

/** @param {string} path */
function entryPageAt(path) {
  const html = SITE.entryPage.replace('data-depth="0"', `data-depth="${path ? path.split("/").length : 0}"`);
  return new Response(html, { headers: { "Content-Type": "text/html; charset=utf-8" } });
}

/** @param {FetchEvent} event @param {string} path @param {URL} url */
async function appsAnswer(event, path, url) {
  const { method, mode } = event.request;
  const language = await languageFor(url.searchParams.get("lang"));
  const premade = method === "GET" && (await premadeAnswer(requestKey(path, url.searchParams), language, event));
  if (premade) return new Response(premade.body, premade);
  const asker = mode === "navigate" ? null : await worker.clients.get(event.clientId);
  const page = asker ?? (await pageWithPython());
  if (page) return pythonsAnswer(page, event, path, language);
  return mode === "navigate" ? entryPageAt(path) : Response.error();
}

/** A first page, or one that was reloaded past the cache, comes under this worker only now. @param {string} language */
async function greet(language) {
  await Promise.allSettled([rememberLanguage(language), worker.clients.claim()]);
  return PYTHON;
}

worker.addEventListener("fetch", (event) => {
  const url = new URL(event.request.url);
  const address = url.origin + url.pathname;
  if (!address.startsWith(ROOT)) return;
  const given = address.slice(ROOT.length);
  // A page that was opened before a rebuild gets today's scripts, as it would from a server.
  const file = given.replace(/^static\/[^/]+\//, SITE.static);
  if ([SITE.files, SITE.compressed].some((each) => Object.hasOwn(each, file)))
    return event.respondWith(fileAt(file, event));
  const path = given.replace(/(^|\/)(index\.html)?$/, "");
  // Other sites may lie in folders below this one.
  if (!SITE.sections.includes(path.split("/")[0])) return;
  if (path !== given) return event.respondWith(Response.redirect(ROOT + path + url.search));
  event.respondWith(appsAnswer(event, path, url));
});

worker.addEventListener("message", (event) => {
  const message = /** @type {ToServiceWorker} */ (event.data);
  const work = message.type === "hello" ? greet(message.language) : keepEverything();
  event.waitUntil(work.then((result) => event.ports[0].postMessage(result)));
});

worker.addEventListener("install", (event) => {
  // Without a route, Chrome may also ask the file server for each page, and an address can hold typed points.
  const routes = /** @type {any} */ (event).addRoutes?.({ condition: { urlPattern: "*" }, source: "fetch-event" });
  const prepare = async () => {
    await routes;
    // A rebuilt site takes over only when it is whole, so that the site still works with no network.
    const isWhole = !worker.registration.active || (await keepEverything());
    if (!isWhole) throw new Error("The new site could not be downloaded. The browser will try again.");
    await worker.skipWaiting();
  };
  event.waitUntil(prepare());
});

worker.addEventListener("activate", (event) => event.waitUntil(dropFilesOfOtherBuilds()));
