// One run with no settings bar: embedded in another site, or saved in a file.
import { one } from "../dom.js";
import { parsed, written } from "../links.js";
import { LiveSource } from "../player/live-source.js";
import { Player } from "../player/player.js";
import { state } from "../state.js";
import { presentPlayer } from "./player-presentation.js";

const { algorithm = "", run = "", moment = "" } = one(document, "#lone-run").dataset;
export const player = new Player(one(document, "#player"), { keys: document });
/** A file holds one run, so only an embed's link has settings. */
const explorerLink = /** @type {HTMLAnchorElement | null} */ (document.getElementById("in-explorer"));

player.addEventListener("frame", (event) => {
  const settings = explorerLink ? player.source?.settings : {};
  if (explorerLink) explorerLink.search = written({ ...settings, ...player.moment });
  state.goTo({ ...settings, ...player.moment }, /** @type {CustomEvent} */ (event).detail);
});

/** Opens the moment that the state names. */
function openState() {
  const { lang: _lang, ...values } = state.values;
  const settings = { ...parsed(run), swaps: values.swaps ?? "" };
  const place = Object.entries(values).filter(([key]) => !(key in settings || key in state.modes));
  // A fork is the only change of settings that this page offers.
  player.open(new LiveSource(algorithm, explorerLink ? settings : parsed(run)), Object.fromEntries(place));
}

presentPlayer(player);
state.addEventListener("restore", openState);
// The server has read an embed's address, but a file must read its own.
if (!explorerLink && state.get("step")) openState();
else player.open(new LiveSource(algorithm, parsed(run)), parsed(moment));
