// Two players. Their own controls step them apart, and the shared ones together.
import { all, on, one, takesKeys } from "../dom.js";
import { parsed, siteUrl, written } from "../links.js";
import { LiveSource } from "../player/live-source.js";
import { Player } from "../player/player.js";
import { state } from "../state.js";
import { go, page, record, reports, settings, start } from "./analysis.js";
import { connectPresenting } from "./presenting.js";
import { screen } from "./screens.js";

/** @typedef {Record<string, string>} Values */

const END = { step: "last", beat: "last" };

/** @param {string} name @param {Values} values */
function prefixed(name, values) {
  return Object.fromEntries(Object.entries(values).map(([key, value]) => [`${name}.${key}`, value]));
}

/** Moves rings to the leaves of a dendrogram. @param {any} rings @param {number[]} leaves */
function onLeaves(rings, leaves) {
  /** @type {number[]} */
  const rows = rings.meta.rows;
  return { ...rings, x: rows.map((row) => leaves.indexOf(row)), y: rows.map(() => 0), cliponaxis: false };
}

/** A run in the colours of the other's matching clusters, with rings around the objects that they disagree on. */
class RingedSource extends LiveSource {
  /** @type {any[]} */
  rings = [];
  legend = "";
  looks = "";

  /** @param {Values} moment */
  async frame(moment) {
    const frame = await super.frame({ ...moment, looks: this.looks });
    const leaves = frame.figure.layout.meta?.leaves;
    if (leaves?.length === 0) return frame; // The top of a large dendrogram has no single objects to ring.
    const rings = leaves ? this.rings.map((trace) => onLeaves(trace, leaves)) : this.rings;
    const figure = { ...frame.figure, data: [...rings, ...frame.figure.data] };
    return { ...frame, figure, legend: frame.legend + this.legend };
  }
}

class Side {
  /** @type {RingedSource | null} */
  source = null;
  /** The moment that was asked for, until its frame is drawn. @type {Values | null} */
  #awaited = null;

  /** @param {string} name */
  constructor(name) {
    this.name = name;
    this.player = new Player(one(document, `#player-${name}`));
    this.player.addEventListener("frame", (event) => this.#drawn(/** @type {CustomEvent} */ (event).detail.jump));
    this.player.addEventListener("change", (event) => {
      event.preventDefault();
      const { changes } = /** @type {CustomEvent} */ (event).detail;
      const { step = "0", beat = "0", ...ofRun } = changes;
      const others = Object.entries(page.view()).filter(([key]) => !key.startsWith(`${name}.`));
      const moment = prefixed(name, { ...this.player.frame?.lasting, step, beat });
      go({ ...settings(), ...prefixed(name, ofRun) }, { ...Object.fromEntries(others), ...moment });
    });
  }

  /** A run that is at its end says so, and stays at its end when its settings change. */
  get moment() {
    const { player } = this;
    if (this.#awaited) return this.#awaited;
    return player.atEnd && player.state === "done" ? { ...player.frame?.lasting, ...END } : player.moment;
  }

  /** @param {Values} asked */
  open(asked) {
    const { algorithm = "", run = "" } = one(document, `[data-side=${this.name}]`).dataset;
    const prefix = `${this.name}.`;
    const own = Object.entries(asked).filter(([key]) => key.startsWith(prefix) && !(key in settings()));
    const given = parsed(written(Object.fromEntries(own.map(([key, value]) => [key.slice(prefix.length), value]))));
    const isSameRun = this.source?.algorithm === algorithm && written(this.source.settings) === written(parsed(run));
    // The rings are placed for the usual axes.
    const moment = { ...(given.step ? { beat: "0" } : END), ...given, axis_x: "", axis_y: "" };
    if (!isSameRun || !this.source) this.source = new RingedSource(algorithm, parsed(run));
    this.#awaited = moment;
    this.player.open(this.source, moment);
  }

  /** @param {any[]} rings @param {string} legend @param {string} looks */
  ring(rings, legend, looks) {
    if (!this.source) return;
    Object.assign(this.source, { rings, legend, looks });
    this.player.go({});
  }

  /** @param {boolean} jump */
  #drawn(jump) {
    this.#awaited = null;
    const { source, player } = this;
    const alone = siteUrl(`explore/${source?.algorithm}`, { ...source?.settings, ...player.moment });
    one(player.element, "[data-open]").setAttribute("href", alone.href);
    // A jump of both runs is one change, and the run that is drawn first makes its entry.
    record(jump && !isJumpRecorded);
    isJumpRecorded ||= jump;
  }
}

const sides = ["a", "b"].map((name) => new Side(name));
let isJumpRecorded = false;
for (const type of ["pointerdown", "keydown"]) {
  addEventListener(type, () => {
    isJumpRecorded = false;
  });
}

const tables = /** @type {HTMLInputElement} */ (one(document, "#tables"));
tables.addEventListener("change", () => state.change({ tables: tables.checked ? "1" : "" }));
state.watch("tables", (value) => {
  tables.checked = Boolean(value);
});

/** @type {Record<string, (player: Player) => unknown>} */
const MOVES = {
  ArrowRight: (player) => player.move(1),
  ArrowLeft: (player) => player.move(-1),
  ArrowDown: (player) => player.skip(1),
  ArrowUp: (player) => player.skip(-1),
  Home: (player) => player.toStart(),
  End: (player) => player.toEnd(),
};

/** @param {string} key */
function moveBoth(key) {
  for (const { player } of sides) MOVES[key](player);
}

on(document, "click", "[data-both]", (button) => moveBoth(button.dataset.both));
on(document, "keydown", "*", (element, /** @type {KeyboardEvent} */ event) => {
  if (!MOVES[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
  if (takesKeys(element) || element.closest(".player, .scroll, details[open], dialog")) return;
  // A presentation moves both runs by itself, because it goes on to its next screen after their ends.
  if (state.get("present") && (screen() > 1 || ["ArrowRight", "ArrowLeft"].includes(event.key))) return;
  event.preventDefault();
  moveBoth(event.key);
});

const playBoth = one(document, "#play-both");
const players = sides.map((side) => side.player);
playBoth.addEventListener("click", () => {
  // Pauses those that play; or else plays those with a way to go; or else both, from the start.
  const groups = [players.filter((player) => player.isPlaying), players.filter((player) => !player.atEnd), players];
  for (const player of groups.find((group) => group.length) ?? []) one(player.element, "[data-action=play]").click();
});
function greyOut() {
  const [atEnd, atStart] = [players.every((player) => player.atEnd), players.every((player) => player.atStart)];
  for (const button of all(document, "[data-both]"))
    button.ariaDisabled = String(["Home", "ArrowLeft"].includes(button.dataset.both ?? "") ? atStart : atEnd);
}
for (const player of players) {
  for (const type of ["frame", "steps"]) player.addEventListener(type, greyOut);
  player.addEventListener("playing", () => {
    playBoth.textContent = playBoth.dataset[players.some((each) => each.isPlaying) ? "pause" : "play"] ?? "";
  });
}
on(document, "click", "[data-part=depths] button", (chosen) => {
  for (const player of players) player.setDepth(chosen.value);
});
on(document, "change", "[data-part=speed]", (chosen) => {
  for (const player of players) Object.assign(player.part("speed"), { value: chosen.value });
});

const [report] = reports;
report.addEventListener("report", (event) => {
  const { figures } = /** @type {CustomEvent} */ (event).detail;
  const html = (/** @type {string} */ part) => report.content.querySelector(`[data-${part}]`)?.innerHTML ?? "";
  one(document, "#verdict").innerHTML = html("verdict");
  for (const side of sides) side.ring(figures[side.name]?.data ?? [], html("legend"), html(`looks-${side.name}`));
});
addEventListener("pagehide", () => {
  for (const { player } of sides) player.source?.stop();
});

page.view = () =>
  Object.assign({ tables: state.get("tables") }, ...sides.map((side) => prefixed(side.name, side.moment)));
page.onOpen = (asked) => {
  one(document, "#verdict").replaceChildren();
  for (const side of sides) one(document, "#results").hidden ? side.source?.stop() : side.open(asked);
};
connectPresenting({
  step: (direction) => players.map((player) => player.move(direction)).some(Boolean),
  refit() {
    for (const { frame, panels, plot } of players) {
      if (frame) panels.settle(frame.panels);
      plot.redraw();
    }
  },
});
start();
