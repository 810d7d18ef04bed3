// Reads a form of settings, as templates/explorer/control.html writes them.
import { all, on } from "../dom.js";
import { isPointing } from "../player/modality.js";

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

/** The form as a link has it: without defaults, or the settings that a change has outdated.
 * @param {HTMLFormElement} form */
export function formValues(form) {
  /** @type {HTMLInputElement[]} */
  const controls = all(form, "[name]");
  const changed = controls.filter(isChanged);
  const cleared = changed.filter(entered).flatMap((control) => control.dataset.clears?.split(" ") ?? []);
  const isKept = (/** @type {HTMLInputElement} */ control) =>
    entered(control) !== control.dataset.default && (changed.includes(control) || !cleared.includes(control.name));
  return Object.fromEntries(controls.map((control) => [control.name, isKept(control) ? entered(control) : ""]));
}

/** Enter in a field, or a choice made with the pointer, hands the arrow keys back to the run.
 * @param {() => HTMLElement | null} home where the focus goes, if anywhere */
export function connectFinishing(home) {
  const finish = () => home()?.focus({ preventScroll: true });
  on(document, "change", "#settings select", (select) => isPointing() && !select.closest("details") && finish());
  on(document, "submit", "#settings", (_, event) => {
    event.preventDefault();
    finish();
  });
}
