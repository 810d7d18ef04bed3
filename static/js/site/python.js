// Starts the app's Python in a web worker, from the files that static_site/runtime.py wrote.

/**
 * @typedef {{ name: string, size: number }} Download
 * @typedef {object} Manifest
 * @property {Download} loader
 * @property {Download} glue
 * @property {Download} wasm
 * @property {Download} stdlib
 * @property {Download} plotly
 * @property {Download[]} packages
 * @property {Download} lessons
 * @property {string} plotly_path
 * @property {object} lock
 * @typedef {{ method: string, path: string, query: string, headers: string[][], body?: Uint8Array }} PythonRequest
 */

/** @param {URL} url @param {(bytes: number) => void} onBytes */
async function streamOf(url, onBytes) {
  const response = await fetch(url);
  if (!response.ok || !response.body) throw new Error(`${url} gave status ${response.status}`);
  const counted = new TransformStream({
    transform(chunk, controller) {
      onBytes(chunk.length);
      controller.enqueue(chunk);
    },
  });
  return response.body.pipeThrough(counted);
}

/** @param {ReadableStream} stream */
async function bytesOf(stream) {
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** @param {ReadableStream} stream */
function gunzipped(stream) {
  return bytesOf(stream.pipeThrough(new DecompressionStream("gzip")));
}

/** @param {any} pyodide @param {Uint8Array} compressed @returns {Uint8Array} */
function fromZstandard(pyodide, compressed) {
  const decompress = pyodide.runPython("from compression import zstd\nlambda array: zstd.decompress(array.to_bytes())");
  const content = decompress(compressed);
  const copy = content.toJs();
  content.destroy();
  return copy;
}

/** @param {any} files Pyodide's file system @param {string} path @param {Uint8Array} content */
function writeFile(files, path, content) {
  files.mkdirTree(`/${path.slice(0, path.lastIndexOf("/"))}`);
  files.writeFile(`/${path}`, content, { canOwn: true });
}

/**
 * An archive is a line of JSON with each file's path and size, and then the files one after another.
 * @param {any} files @param {Uint8Array} archive
 */
function writeArchive(files, archive) {
  let position = archive.indexOf("\n".charCodeAt(0)) + 1;
  for (const [path, size] of JSON.parse(new TextDecoder().decode(archive.subarray(0, position)))) {
    writeFile(files, path, archive.subarray(position, position + size));
    position += size;
  }
}

/**
 * Download and start Pyodide, and put the app's files in its file system.
 * @param {URL | string} folder the address of the runtime's folder, with its last slash
 * @param {Manifest} manifest
 * @param {(loaded: number, total: number) => void} onProgress counts the bytes downloaded
 */
export async function loadPython(folder, manifest, onProgress = () => {}) {
  const { loader, glue, wasm, stdlib, packages, lessons, plotly } = manifest;
  const total = [loader, glue, wasm, stdlib, ...packages, lessons, plotly].reduce((sum, file) => sum + file.size, 0);
  let loaded = 0;
  /** @param {Download} file */
  const download = (file) =>
    streamOf(new URL(file.name, folder), (bytes) => {
      loaded += bytes;
      onProgress(loaded, total);
    });
  /** Pyodide loads its files by address. @param {Download} file @param {string} type */
  const addressOf = async (file, type) =>
    URL.createObjectURL(new Blob([await download(file).then(gunzipped)], { type }));

  const starting = Promise.all([
    addressOf(loader, "text/javascript"),
    addressOf(glue, "text/javascript"),
    addressOf(wasm, "application/wasm"),
    addressOf(stdlib, "application/zip"),
  ]).then(async (addresses) => {
    const [loaderURL, glueURL, wasmURL, stdLibURL] = addresses;
    const started = await (await import(loaderURL)).loadPyodide({
      indexURL: `${wasmURL}#`, // Pyodide appends the file's usual name, which then falls in the fragment.
      createPyodideModule: (await import(glueURL)).default,
      stdLibURL,
      lockFileContents: manifest.lock,
      packageBaseUrl: String(folder),
    });
    addresses.forEach(URL.revokeObjectURL);
    return started;
  });
  const [pyodide, lessonFiles, script, ...packageFiles] = await Promise.all([
    starting,
    download(lessons).then(gunzipped),
    download(plotly).then(gunzipped),
    ...packages.map((file) => download(file).then(bytesOf)),
  ]);
  writeFile(pyodide.FS, manifest.plotly_path, script);
  writeArchive(pyodide.FS, lessonFiles);
  for (const content of packageFiles) writeArchive(pyodide.FS, fromZstandard(pyodide, content));
  return pyodide;
}

/**
 * Make the app, and return the function that answers its requests.
 * @param {any} pyodide
 * @param {object} config fields of the Python class `Site`, such as `data_dir` and `public_url`
 */
export function startApp(pyodide, config) {
  // What the imports make lives for good, so the garbage collector need never look at it.
  const collector = pyodide.pyimport("gc");
  collector.disable();
  const app = pyodide.pyimport("clusterwalk_app.static_site.in_browser").start(JSON.stringify(config));
  collector.freeze();
  collector.enable();
  const asBytes = pyodide.runPython("lambda array: array.to_bytes()");
  /**
   * `done` resolves after the last chunk. Call `disconnect` if the client goes away before that.
   * @param {PythonRequest} request
   * @param {(status: number, headers: [string, string][]) => void} onStart
   * @param {(chunk: Uint8Array) => void} onBody
   * @returns {{ done: Promise<void>, disconnect: () => void }}
   */
  return ({ method, path, query, headers, body }, onStart, onBody) => {
    const content = asBytes(body ?? new Uint8Array());
    const started = (/** @type {number} */ status, /** @type {any} */ pairs) => onStart(status, pairs.toJs());
    const exchange = app.handle(method, path, query, headers, content, started, (/** @type {any} */ chunk) =>
      onBody(chunk.toJs()),
    );
    content.destroy();
    let isOpen = true;
    const done = Promise.resolve(exchange.answered()).finally(() => {
      isOpen = false;
      exchange.destroy();
    });
    return { done, disconnect: () => void (isOpen && exchange.disconnect()) };
  };
}
