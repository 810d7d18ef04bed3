// The settings bar: a change reruns at once.
import { on, one } from "../dom.js";
import { LiveSource } from "../player/live-source.js";
import { player, rerun, samePlace, settingsForm } from "./explorer.js";
import { connectFinishing, formValues } from "./form.js";
import { connectPicking } from "./picking.js";

const VIEW_OPTIONS = ["notation", "axis_x", "axis_y"];

/** @param {string} name the control that was changed */
function apply(name) {
  const keepsPlace = VIEW_OPTIONS.includes(name) || player?.atEnd || document.getElementById(`slide-${name}`);
  const moment = VIEW_OPTIONS.includes(name) ? player?.moment : keepsPlace ? samePlace() : player?.frame?.lasting;
  return rerun({ ...moment, ...formValues(settingsForm()) });
}

function connectSliders() {
  let [busy, again, hasMoved] = [false, false, false];
  /** @type {Record<string, string> | null} */
  let place = null;

  /** One run at a time follows the hand; the positions passed meanwhile are skipped. */
  async function follow() {
    again = busy;
    if (busy || !player?.source || !place) return;
    busy = true;
    const settings = Object.entries(formValues(settingsForm())).filter(([name]) => !VIEW_OPTIONS.includes(name));
    const jump = !hasMoved;
    hasMoved = true;
    await player.open(new LiveSource(player.source.algorithm, Object.fromEntries(settings)), place, { jump });
    busy = false;
    if (again) follow();
  }

  on(document, "input", "[data-slides]", (slider) => {
    /** @type {HTMLInputElement} */ (one(document, `#set-${slider.dataset.slides}`)).value = slider.value;
    place ??= samePlace();
    follow();
  });
  on(document, "change", "[data-slides]", async () => {
    const values = { ...(place ?? samePlace()), ...formValues(settingsForm()) };
    place = null;
    await rerun(values, { jump: !hasMoved });
    hasMoved = false;
  });
}

export function connectSettings() {
  on(document, "change", "#settings [name]", (control) => apply(control.name));
  connectFinishing(() => document.querySelector("#player [data-action=next]"));
  connectSliders();
  if (player) connectPicking(player);
}
