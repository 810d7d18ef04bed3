// What the static site's pages, its service worker and its Python worker send each other.

/** A request to the app. Its path starts at the site's root. */
interface AppRequest {
  method: string;
  path: string;
  query: string;
  headers: [string, string][];
  body?: Uint8Array;
  /** The answer is a new page, so it is still wanted after the page that passed the request on has gone. */
  isNavigation: boolean;
}

/** An event stream's body is null. Its chunks follow on the same port, and then null. */
interface AppAnswer {
  status: number;
  headers: [string, string][];
  body: ArrayBuffer | string | null;
}

/** From the service worker to a page, with a port for the answer. `python` is the Python worker's address. */
type ToPage = { type: "request"; python: string; request: AppRequest } | { type: "is-ready"; python: string };

/** From a page to the service worker, with a port for the answer. */
type ToServiceWorker = { type: "hello"; language: string } | { type: "keep-everything" };

/** From a page to the Python worker. A request comes with the service worker's port. */
type ToPython = { type: "request"; request: AppRequest } | { type: "left" };

/** From the Python worker to its pages. `share` is the part of the download that has come, from 0 to 1. */
interface PythonStatus {
  state: "loading" | "ready" | "failed" | "unsaved";
  share: number;
}
