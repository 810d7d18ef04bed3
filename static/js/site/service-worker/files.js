// The site's files. Each is downloaded once and kept under its digest, so a rebuild costs only what changed.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const ROOT = worker.registration.scope;
const FILE_CACHE = `clusterwalk files ${ROOT}`;

/** File servers disagree about these, and a browser refuses a module of the wrong type.
 * @type {Record<string, string>} */
const MEDIA_TYPES = {
  css: "text/css",
  js: "text/javascript",
  json: "application/json",
  png: "image/png",
  svg: "image/svg+xml",
};
/** A worker follows the policy that came with its script, and not its page's. */
const WORKER_POLICY = "default-src 'self'; script-src 'self' blob: 'wasm-unsafe-eval'; connect-src 'self' blob:";

/** These would add much to a first visit. Python can make the first again, and the manual reads without the second. */
const KEPT_ONCE_SEEN = /^(premade|manual)\//;

/** The downloads that are under way, by path. Each resolves when it has ended. @type {Map<string, Promise<void>>} */
const downloads = new Map();

/** @param {string} path */
function cacheKey(path) {
  return `${ROOT}sha256/${SITE.files[path]}`;
}

/** While a rebuilt site is being uploaded, a file may belong to another build. It is then not kept.
 * @param {string} path @param {Response} response */
async function keepIfIntact(path, response) {
  const content = await response.arrayBuffer();
  const bytes = new Uint8Array(await crypto.subtle.digest("SHA-256", content));
  const digest = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  if (digest.startsWith(SITE.files[path]))
    await (await caches.open(FILE_CACHE)).put(cacheKey(path), new Response(content));
}

/** @param {string} path */
async function keptFile(path) {
  await downloads.get(path);
  return caches.match(cacheKey(path), { cacheName: FILE_CACHE });
}

/** The request is made anew, so it tells the file server nothing about the page that needs the file.
 * @param {string} path */
function download(path) {
  const response = fetch(`${ROOT}${path}?v=${SITE.files[path]}`);
  const keeping = response
    .then((arrived) => (arrived.ok ? keepIfIntact(path, arrived.clone()) : undefined))
    .catch(() => {}) // The file is downloaded again when it is next needed.
    .finally(() => downloads.delete(path));
  downloads.set(path, keeping);
  return response;
}

/** @param {string} path @param {ExtendableEvent} event */
async function fileAt(path, event) {
  const source = SITE.compressed[path] ?? path;
  const { body: stored, status } = (await keptFile(source)) ?? (await download(source));
  event.waitUntil(Promise.resolve(downloads.get(source)));
  const body = source === path ? stored : stored?.pipeThrough(new DecompressionStream("gzip"));
  const type = MEDIA_TYPES[path.slice(path.lastIndexOf(".") + 1)] ?? "application/octet-stream";
  return new Response(body, { status, headers: { "Content-Type": type, "Content-Security-Policy": WORKER_POLICY } });
}

/** Downloads all that the site needs with no network, and says whether it is all kept. */
async function keepEverything() {
  const needed = Object.keys(SITE.files).filter((path) => !KEPT_ONCE_SEEN.test(path));
  const cache = await caches.open(FILE_CACHE);
  const missing = async () => {
    const kept = new Set((await cache.keys()).map(({ url }) => url));
    return needed.filter((path) => !kept.has(cacheKey(path)));
  };
  // Two at a time leave the connection free for what the reader asks for.
  const queue = await missing();
  const work = async () => {
    for (let path = queue.pop(); path; path = queue.pop()) {
      if (await keptFile(path)) continue;
      await download(path).then((response) => response.arrayBuffer());
      await downloads.get(path);
    }
  };
  await Promise.allSettled([work(), work()]);
  return (await missing()).length === 0;
}

async function dropFilesOfOtherBuilds() {
  const [cache, current] = [await caches.open(FILE_CACHE), new Set(Object.keys(SITE.files).map(cacheKey))];
  await Promise.all((await cache.keys()).map((request) => current.has(request.url) || cache.delete(request)));
}
