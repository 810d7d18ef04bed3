// The dialog that passes the present moment on. The markup is presenting/share.html.
import { all, on, one } from "../dom.js";
import { saveFile } from "../export/saving.js";
import { apiUrl, language, siteUrl } from "../links.js";
import { fetchJson } from "../player/live-source.js";

/** @typedef {{link: URL, file?: URL, handout?: URL, deck?: URL, questions?: URL, slides?: URL, embed: URL}} Addresses */

const dialog = /** @type {HTMLDialogElement} */ (one(document, "#share"));
const status = one(dialog, "[role=status]");
const root = siteUrl("").href;

/** @param {unknown} error */
function report(error) {
  status.textContent = (error instanceof Error && error.message) || (status.dataset.offline ?? "");
}

/** @param {Addresses} addresses @param {string} chosen one of the server's addresses */
async function invite({ link, embed }, chosen) {
  const path = (/** @type {URL} */ url) => url.href.slice(root.length);
  const invitation = await fetchJson(apiUrl("api/invitation", { root, path: path(link), chosen }));
  one(dialog, "[data-invitation]").innerHTML = invitation.html;
  // The embed is in the language of this page, whatever the browser that shows it prefers.
  const frame = Object.assign(document.createElement("iframe"), {
    src: invitation.root + path(apiUrl(embed.href)),
    title: document.title,
    width: "100%",
    height: "680",
    allow: "fullscreen",
    style: "border: 0",
  });
  /** @type {HTMLTextAreaElement} */ (one(dialog, "#snippet")).value = frame.outerHTML;
}

/** A file takes some seconds to make, and can be refused, so the page waits for it and says so. @param {string} href */
async function download(href) {
  status.textContent = status.dataset.preparing ?? "";
  await saveFile(href);
  status.textContent = status.dataset.saved ?? "";
}

/** Returns the function that opens the dialog. @param {() => Addresses} present */
export function connectSharing(present) {
  let chosen = "";

  function open() {
    const addresses = present();
    for (const link of /** @type {HTMLAnchorElement[]} */ (all(dialog, "a[data-address]"))) {
      const url = new URL(addresses[/** @type {keyof Addresses} */ (link.dataset.address)] ?? link.href);
      url.searchParams.set("lang", language);
      link.href = url.href;
    }
    status.textContent = "";
    one(dialog, "[data-invitation]").replaceChildren();
    dialog.showModal();
    invite(addresses, chosen).catch(report);
  }

  on(document, "click", "[data-share]", open);
  on(dialog, "change", "select", async (select) => {
    chosen = select.value;
    await invite(present(), chosen).catch(report);
    dialog.querySelector("select")?.focus();
  });
  on(dialog, "click", "a[data-address=file]", (link, event) => {
    event.preventDefault();
    download(link.href).catch(report);
  });
  on(dialog, "click", "[data-copy]", (button) => {
    /** @type {HTMLInputElement} */ (one(dialog, `#${button.dataset.copy}`)).select();
    // navigator.clipboard needs https, which a lecture room lacks.
    if (document.execCommand("copy")) status.textContent = status.dataset.copied ?? "";
  });
  dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());
  return open;
}
