// The entry page stands in for another: for a new visitor, or until Python has started. It fetches that page and
// takes its form, with no second load, which would start Python again on some phones.
import { one } from "../dom.js";
import { saveAnswer } from "../export/saving.js";
import { beforeRetry } from "../requests.js";
import { greetServiceWorker } from "./connection.js";
import { showProgress } from "./progress.js";

/** @param {ServiceWorkerRegistration} registration @returns {Promise<ServiceWorker>} */
function activeWorker(registration) {
  return new Promise((resolve, reject) => {
    const worker = registration.active ?? registration.waiting ?? registration.installing;
    const check = () => {
      if (worker?.state === "activated") resolve(worker);
      else if (!worker || worker.state === "redundant") reject(new Error("The service worker was not installed."));
    };
    worker?.addEventListener("statechange", check);
    check();
  });
}

/** @param {ServiceWorkerRegistration} registration */
async function comeUnderControl(registration) {
  const { serviceWorker } = navigator;
  const worker = await activeWorker(registration);
  const isTaken = new Promise((resolve) => serviceWorker.addEventListener("controllerchange", resolve));
  await greetServiceWorker(worker);
  if (serviceWorker.controller?.scriptURL !== worker.scriptURL) await isTaken;
}

/** @returns {Promise<Response>} */
async function wantedPage() {
  for (;;) {
    const response = await fetch(location.href).catch(() => null);
    if (response) return response;
    await beforeRetry();
  }
}

/** @param {Promise<ServiceWorkerRegistration>} registering @param {HTMLElement} text the part in the reader's language */
export async function enter(registering, text) {
  showProgress(one(text, ".python"));
  await comeUnderControl(await registering);
  const response = await wantedPage();
  if (response.headers.has("content-disposition")) {
    await saveAnswer(response);
    text.dataset.shows = "saved";
  } else if (response.headers.get("content-type")?.startsWith("text/html")) {
    const html = await response.text();
    if (response.redirected) history.replaceState(null, "", response.url + location.hash);
    document.open();
    document.write(html);
    document.close();
    // The browser looked for the fragment before the page was there.
    document.getElementById(location.hash.slice(1))?.scrollIntoView();
  } else location.reload();
}
