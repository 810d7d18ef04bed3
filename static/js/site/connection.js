// A page's part in the static site: it starts Python in a worker, and hands it the service worker's requests.

const FIRST_RETRY_MS = 2000;
const LAST_RETRY_MS = 60_000;

/** Sends a message to the service worker, and returns its answer. @param {ToServiceWorker} message
 * @returns {Promise<any>} */
export async function askServiceWorker(message, worker = navigator.serviceWorker.controller) {
  const { port1, port2 } = new MessageChannel();
  worker?.postMessage(message, [port2]);
  return new Promise((resolve) => {
    port1.onmessage = ({ data }) => resolve(data);
  });
}

/** Tells the service worker the chosen language, and returns the Python worker's address.
 * @param {ServiceWorker | null} [worker] @returns {Promise<string>} */
export function greetServiceWorker(worker) {
  return askServiceWorker({ type: "hello", language: /(?:^|; )lang=(\w+)/.exec(document.cookie)?.[1] ?? "" }, worker);
}

/** Fires "status" when `status` or `isAwaited` has changed. */
class Python extends EventTarget {
  /** @type {PythonStatus} */
  status = { state: "loading", share: 0 };
  /** Whether a request has had to wait for Python to start. */
  isAwaited = false;
  #address = "";
  /** @type {Worker | MessagePort | null} */
  #port = null;
  #retryMs = FIRST_RETRY_MS;

  get isReady() {
    return ["ready", "unsaved"].includes(this.status.state);
  }

  /** @param {string} address */
  start(address) {
    if (address === this.#address) return;
    this.#address = address;
    this.#connect();
  }

  /** @param {ToPage} message @param {MessagePort} answerPort */
  receive(message, answerPort) {
    if (message.type === "is-ready") return answerPort.postMessage(this.isReady && message.python === this.#address);
    this.start(message.python);
    if (!this.#port) return answerPort.postMessage(null);
    this.#port.postMessage(message, [answerPort]);
    if (this.isReady || this.isAwaited) return;
    this.isAwaited = true;
    this.#report(this.status);
  }

  /** Stops the work that only this page was waiting for. */
  leave() {
    this.#port?.postMessage({ type: "left" });
  }

  /** After Back or Forward, the shared worker that this page knew may have ended. */
  comeBack() {
    if (this.#port instanceof MessagePort) this.#connect();
  }

  /** One shared worker serves every tab, and outlasts a change of page. Some phones have no shared workers. */
  #connect() {
    if (this.#port) this.#port.onmessage = null;
    if (this.#port instanceof Worker) this.#port.terminate();
    const options = /** @type {WorkerOptions} */ ({ type: "module", extendedLifetime: true });
    const worker = new (globalThis.SharedWorker ?? Worker)(this.#address, options);
    this.#port = worker instanceof Worker ? worker : worker.port;
    this.#port.onmessage = (/** @type {MessageEvent} */ { data }) => this.#report(data);
    worker.onerror = () => this.isReady || this.#report({ state: "failed", share: 0 });
    this.#report({ state: "loading", share: 0 });
  }

  /** @param {PythonStatus} status */
  #report(status) {
    this.status = status;
    if (this.isReady) this.#retryMs = FIRST_RETRY_MS;
    if (status.state === "failed" && this.#port) {
      this.#port = null;
      setTimeout(() => this.#port || this.#connect(), this.#retryMs);
      this.#retryMs = Math.min(2 * this.#retryMs, LAST_RETRY_MS);
    }
    this.dispatchEvent(new Event("status"));
  }
}

export const python = new Python();

navigator.serviceWorker.onmessage = ({ data, ports }) => python.receive(data, ports[0]);
