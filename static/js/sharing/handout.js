// Draws a handout's figures. The Print button waits until they are all there.
import { all, one } from "../dom.js";
import { FigureView, needsPoints, withPoints } from "../player/figure.js";

const points = JSON.parse(one(document, "#points").textContent ?? "");
const print = /** @type {HTMLButtonElement} */ (one(document, "#print"));
const LEAST_FIT = 0.6;
/** As a share of the width; about half a page. */
const LONGEST_UNBROKEN = 0.7;

for (const section of all(document, "[data-figures]")) {
  /** @type {Figure[]} */
  const figures = JSON.parse(section.dataset.figures ?? "");
  // Paper does not scroll: a wide table takes the whole line, and then smaller type.
  for (const box of all(section, ".scroll")) {
    if (box.scrollWidth > box.clientWidth + 1) box.closest(".panel")?.classList.add("wide");
    const fit = box.clientWidth / box.scrollWidth;
    if (fit < 0.995) box.style.fontSize = `${Math.max(fit - 0.03, LEAST_FIT)}em`;
  }
  for (const [index, place] of all(section, "[data-figure]").entries()) {
    const { layout, data } = needsPoints(figures[index]) ? withPoints(figures[index], points) : figures[index];
    const view = new FigureView(place.appendChild(document.createElement("div")));
    view.figure = { data, layout: { ...layout, dragmode: false } };
    await view.redraw();
  }
  section.classList.toggle("long", section.offsetHeight > LONGEST_UNBROKEN * section.offsetWidth);
}
for (const button of all(document, ".sheet button")) button.toggleAttribute("disabled", true);
print.disabled = false;
print.addEventListener("click", () => window.print());
