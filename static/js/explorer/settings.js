// The settings bar: a change reruns at once.
import { all, on, one } from "../dom.js";
import { LiveSource } from "../player/live-source.js";
import { player, rerun, samePlace, settingsForm } from "./explorer.js";

const VIEW_OPTIONS = ["notation", "axis_x", "axis_y"];

/** @param {HTMLInputElement} control */
function entered(control) {
  return control.type === "checkbox" ? String(control.checked) : control.value.trim();
}

/** @param {HTMLInputElement} control */
function isChanged(control) {
  if (control instanceof HTMLSelectElement) {
    return (
      control.selectedIndex !==
      Math.max(
        [...control.options].findIndex((option) => option.defaultSelected),
        0,
      )
    );
  }
  return control.type === "checkbox"
    ? control.checked !== control.defaultChecked
    : control.value !== control.defaultValue;
}

/** The form as a link has it: without defaults, or the settings that a change has outdated. */
function formValues() {
  /** @type {HTMLInputElement[]} */
  const controls = all(settingsForm(), "[name]");
  const changed = controls.filter(isChanged);
  const cleared = changed.filter(entered).flatMap((control) => control.dataset.clears?.split(" ") ?? []);
  const isKept = (/** @type {HTMLInputElement} */ control) =>
    entered(control) !== control.dataset.default && (changed.includes(control) || !cleared.includes(control.name));
  return Object.fromEntries(controls.map((control) => [control.name, isKept(control) ? entered(control) : ""]));
}

/** @param {string} name the control that was changed */
function apply(name) {
  const keepsPlace = VIEW_OPTIONS.includes(name) || player?.atEnd || document.getElementById(`slide-${name}`);
  const moment = VIEW_OPTIONS.includes(name) ? player?.moment : keepsPlace ? samePlace() : player?.frame?.lasting;
  return rerun({ ...moment, ...formValues() });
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
    const settings = Object.entries(formValues()).filter(([name]) => !VIEW_OPTIONS.includes(name));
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
    const values = { ...(place ?? samePlace()), ...formValues() };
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
    if (names.size < Number(formValues().k || player?.source?.settings.k)) return;
    mark(false);
    rerun({ ...player?.frame?.lasting, ...formValues() });
  });
}

export function connectSettings() {
  on(document, "change", "#settings [name]", (control) => apply(control.name));
  on(document, "submit", "#settings", (_, event) => event.preventDefault());
  connectSliders();
  connectPicking();
}
