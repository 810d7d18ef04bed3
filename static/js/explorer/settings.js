// The settings bar: a change reruns at once.
import { on, one } from "../dom.js";
import { LiveSource } from "../player/live-source.js";
import { player, rerun, samePlace, settingsForm } from "./explorer.js";
import { formValues } from "./form.js";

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

/** As CSV does. @param {string} name */
function quoted(name) {
  return /[,;:"]|^\s|\s$/.test(name) ? `"${name.replaceAll('"', '""')}"` : name;
}

function connectPicking() {
  /** @type {{button: HTMLElement, input: HTMLInputElement, before: string, names: Set<string>} | null} */
  let picking = null;

  /** @param {boolean} isOn */
  function mark(isOn) {
    if (!picking) return;
    const prompt = one(document, `#error-${picking.input.name}`);
    picking.button.setAttribute("aria-pressed", String(isOn));
    prompt.classList.toggle("prompt", isOn);
    prompt.textContent = isOn ? (picking.button.dataset.prompt ?? "") : "";
    if (!isOn) picking = null;
  }

  function cancel() {
    if (picking) picking.input.value = picking.before;
    mark(false);
  }

  on(document, "click", "[data-picks]", (button) => {
    if (picking) return cancel();
    /** @type {HTMLInputElement} */
    const input = one(document, `#set-${button.dataset.picks}`);
    picking = { button, input, before: input.value, names: new Set() };
    input.value = "";
    mark(true);
  });
  document.addEventListener("keydown", (event) => event.key === "Escape" && cancel());
  player?.addEventListener("pointclick", (event) => {
    if (!picking) return;
    event.preventDefault();
    const { input, names } = picking;
    const { name } = /** @type {CustomEvent} */ (event).detail;
    if (!names.delete(name)) names.add(name);
    input.value = [...names].map(quoted).join(",");
    if (names.size < Number(formValues(settingsForm()).k || player?.source?.settings.k)) return;
    mark(false);
    rerun({ ...player?.frame?.lasting, ...formValues(settingsForm()) });
  });
}

export function connectSettings() {
  on(document, "change", "#settings [name]", (control) => apply(control.name));
  on(document, "submit", "#settings", (_, event) => event.preventDefault());
  connectSliders();
  connectPicking();
}
