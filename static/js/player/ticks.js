// Plotly measures every number on an axis, to turn those that collide and to hide those that stick out of the figure.
// That makes the browser lay the page out several times for each drawing. Numbers that Plotly has spaced itself
// do not collide, and their width follows from their length, so it is told not to measure them.

/** Half the size of a digit, in em. */
const [HALF_WIDTH, HALF_HEIGHT] = [0.3, 0.4];
const AXES = ["xaxis", "yaxis"];

/** Returns the layout with settings that spare Plotly the measuring. @param {any} layout */
export function withUnmeasuredTicks(layout) {
  const plain = AXES.filter(
    (name) => layout[name] && !["tickvals", "dtick", "type"].some((key) => key in layout[name]),
  );
  const changed = plain.map((name) => [name, { tickangle: 0, ticklabeloverflow: "allow", ...layout[name] }]);
  return { ...layout, ...Object.fromEntries(changed) };
}

/** Returns the layout for a picture that Plotly draws by itself. @param {any} layout */
export function withMeasuredTicks(layout) {
  const changed = AXES.map((name) => [name, { ...layout[name], ticklabeloverflow: undefined }]);
  return { ...layout, ...Object.fromEntries(changed) };
}

/** Hides the numbers that stick out. Call it whenever Plotly has drawn or zoomed the plot. @param {any} plot */
export function hideCutTicks(plot) {
  const { xaxis, yaxis, width, height } = plot._fullLayout;
  for (const axis of [xaxis, yaxis].filter((each) => each?.ticklabeloverflow === "allow")) {
    for (const label of plot.querySelectorAll(`.${axis._id}tick > text`)) {
      const { x, fontSize } = label.parentNode.__data__;
      const reach = fontSize * (axis === xaxis ? HALF_WIDTH * label.textContent.length : HALF_HEIGHT);
      const at = axis._offset + axis.l2p(x);
      label.style.display = at < reach || at + reach > (axis === xaxis ? width : height) ? "none" : "";
    }
  }
}
