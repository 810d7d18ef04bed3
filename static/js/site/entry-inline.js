// The entry page holds this script, since no module loads from a file. It picks the language, and finds the root.
{
  const { depth, static: scripts } = document.documentElement.dataset;
  const wishes = [new URLSearchParams(location.search).get("lang") ?? "", ...navigator.languages];
  const texts = [...document.querySelectorAll("main")];
  const textIn = (/** @type {string} */ tag) => texts.find((each) => each.dataset.language === tag.split("-")[0]);
  const text = wishes.map(textIn).find(Boolean) ?? texts[0];
  text.hidden = false;

  // A file server sends explore/pam on to explore/pam/, and relative links need the address as it was.
  const parts = location.pathname.replace(/\/(index\.html)?$/, "").split("/");
  const root = `${parts.slice(0, parts.length - Number(depth)).join("/")}/`;
  const address = (Number(depth) ? parts.join("/") : root) + location.search + location.hash;
  for (const link of text.querySelectorAll("a")) link.href = "samePage" in link.dataset ? address : root;

  const start = async () => {
    history.replaceState(null, "", address);
    const script = `${root}service-worker.js`;
    const { serviceWorker } = navigator;
    const isServed = serviceWorker.controller?.scriptURL === location.origin + script;
    const registering = isServed ? serviceWorker.ready : serviceWorker.register(script);
    const [{ enter }] = await Promise.all([import(`${root}${scripts}js/site/entry.js`), registering]);
    await enter(registering, text);
  };
  if (location.protocol === "file:") text.dataset.shows = "file";
  else if (!isSecureContext) text.dataset.shows = "http";
  else {
    start().catch((error) => {
      text.dataset.shows = "refused";
      console.error(error);
    });
  }
}
