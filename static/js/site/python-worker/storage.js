// Keeps the app's data folder, which has the uploads, in IndexedDB.
//
// Two tabs may each have a Python. So each takes in the saved copy before a request, and a request that may change
// the folder holds a lock until it has saved its own.

const RECORDS = "records";

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

export class SavedFolder {
  /** Counts the saves. It is 0 before the first. */
  #revision = 0;
  /** Describes the files as they were when they were last loaded or saved. */
  #signature = "";

  /** @param {string} name of the database and its lock @param {any} files Pyodide's file system @param {string} path */
  constructor(name, files, path) {
    this.name = name;
    this.files = files;
    this.path = path;
    files.mkdirTree(path);
  }

  get hasChanged() {
    return this.#signature !== this.#presentSignature;
  }

  /** @template T @param {() => Promise<T>} work @returns {Promise<T>} */
  async whileLocked(work) {
    return navigator.locks.request(this.name, work);
  }

  /** Takes in what another Python has saved since. */
  async load() {
    const records = await this.#records("readonly");
    const revision = (await resultOf(records.get("revision"))) ?? 0;
    if (revision <= this.#revision) return;
    const contents = await resultOf(records.get("files"));
    if (revision <= this.#revision) return;
    for (const [name, content] of Object.entries(contents)) this.files.writeFile(`${this.path}/${name}`, content);
    [this.#revision, this.#signature] = [revision, this.#presentSignature];
  }

  /** Call it under the lock, after `load`. It resolves when the files are on the disk. */
  async save() {
    if (!this.hasChanged) return;
    const records = await this.#records("readwrite");
    const [revision, signature] = [this.#revision + 1, this.#presentSignature];
    const contents = this.#names.map((name) => [name, this.files.readFile(`${this.path}/${name}`)]);
    records.put(Object.fromEntries(contents), "files");
    records.put(revision, "revision");
    await new Promise((resolve, reject) => {
      records.transaction.oncomplete = resolve;
      records.transaction.onabort = () => reject(records.transaction.error);
    });
    [this.#revision, this.#signature] = [revision, signature];
  }

  /** @returns {string[]} */
  get #names() {
    return this.files.readdir(this.path).filter((/** @type {string} */ name) => !name.startsWith("."));
  }

  get #presentSignature() {
    const stamps = this.#names.map((name) => {
      const { mtime, size } = this.files.stat(`${this.path}/${name}`);
      return [name, Number(mtime), size];
    });
    return stamps.join();
  }

  /** A phone drops a connection that is kept open in the background, so each transaction has its own.
   * @param {IDBTransactionMode} mode */
  async #records(mode) {
    const opening = indexedDB.open(this.name);
    opening.onupgradeneeded = () => opening.result.createObjectStore(RECORDS);
    const database = await resultOf(opening);
    const records = database.transaction(RECORDS, mode, { durability: "strict" }).objectStore(RECORDS);
    database.close();
    return records;
  }
}
