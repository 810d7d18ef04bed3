// In a file, this module takes the place of live-source.js, and answers from the frames that the file holds.
import { one } from "../dom.js";
import { Refusal } from "../player/live-source.js";
import { depthOf, Stops } from "../player/stops.js";
import { unpacked } from "./unpack.js";

export { fetchJson, RETRY_MS, Refusal } from "../player/live-source.js";

/** @typedef {Record<string, string>} Values */
/** @typedef {import("../player/stops.js").Position} Position */
/**
 * @typedef {object} OfflineRun As offline_run.py writes it: a frame's large members are positions in `parts`.
 * @property {string} algorithm
 * @property {Values} settings
 * @property {string[]} lasting
 * @property {Values} walked The view in which every stop is included, apart from its depth.
 * @property {StepSummary[]} steps
 * @property {any[]} frames
 * @property {string[]} parts
 * @property {Record<string, SharedPoints>} points
 */

/** @type {OfflineRun[]} */
const runs = JSON.parse(await unpacked("packed-runs"));
const words = one(document, "#packed-runs").dataset;

/** Equal for the same values in any order. @param {Record<string, unknown>} values */
function key(values) {
  const filled = Object.entries(values).filter(([, value]) => value !== "");
  return JSON.stringify(filled.map(([name, value]) => [name, String(value)]).sort());
}

/** Reads a step or a beat. @param {string} text */
function asNumber(text) {
  return text === "last" ? Number.POSITIVE_INFINITY : Number(text);
}

/** @implements {Source} */
class OfflineSource {
  #run;
  #frames;
  /** @type {StepSummary[]} */
  #everyStep = [];

  /** @param {string} algorithm @param {Values} settings */
  constructor(algorithm, settings) {
    this.algorithm = algorithm;
    this.settings = settings;
    this.#run = runs.find((run) => run.algorithm === algorithm && key(run.settings) === key(settings));
    this.#frames = new Map(
      this.#run?.frames.map((frame) => [key({ ...frame.view, step: frame.step, beat: frame.beat }), frame]),
    );
  }

  /** The nearest frame that is included. If that is not what was asked for, its sentence says so. @param {Values} moment */
  async frame({ step, beat, depth: askedDepth = "", ask = "", ...view }) {
    const { parts, walked } = this.#offlineRun();
    const depth = depthOf({ depth: askedDepth });
    const summaries = this.#summaries();
    const summary = summaries[Math.min(asNumber(step), summaries.length - 1)];
    const position = { step: summary.step, beat: Math.min(asNumber(beat), summary.beats - 1) };
    const find = (/** @type {Values} */ view) =>
      depth === "overview" ? this.#inOverview(position, view) : this.#nearest(position, view, depth);
    const { frame: usual, isAsked } = find(view);
    // With answers hidden, a question may stand in the usual frame's place. A lasting view shares the plain one's.
    const asked = (ask && (usual.asked ?? find(walked).frame.asked)) || {};
    const shown = ask in asked ? ask : "shown";
    const { step: at, beat: atBeat, lasting } = usual;
    const frame = asked[shown]
      ? { ...asked[shown], step: at, beat: atBeat, lasting, view: { ...usual.view, ask: shown } }
      : usual;
    const part = (/** @type {number} */ index) => JSON.parse(parts[index]);
    const [layout, ...data] = frame.figure.map(part);
    const ofDepth = depth === "detail" ? {} : { depth };
    return {
      ...frame,
      depth,
      view: { ...frame.view, ...ofDepth },
      lasting: { ...frame.lasting, ...ofDepth },
      narration: frame.narration + (isAsked ? "" : one(document, "#lacking-view").innerHTML),
      figure: { data, layout },
      legend: part(frame.legend),
      readouts: part(frame.readouts),
      panels: frame.panels.map(part),
    };
  }

  /** Shows the stop that stands for a position. The position and the view stay, as they do online.
   * @param {Position} position @param {Values} view */
  #inOverview(position, view) {
    const stops = new Stops(this.#summaries(), "overview");
    const at = (/** @type {Position | null} */ place, /** @type {Values} */ view) =>
      this.#frames.get(key({ ...view, ...place, depth: "overview" }));
    const stop = stops.at(stops.numberAt(position));
    const lasting = this.#only(view, true);
    const frame = at(position, view) ?? at(stop, lasting) ?? at(stop, this.#offlineRun().walked);
    return { frame: { ...frame, ...position, view, lasting }, isAsked: true };
  }

  /** Where Steps has no frame of its own, as for an opened cell, the detailed one is shown.
   * @param {Position} position @param {Values} view @param {"steps" | "detail"} depth */
  #nearest({ step, beat }, view, depth) {
    const { steps, walked } = this.#offlineRun();
    const beatsOf = (/** @type {StepSummary} */ { stops }) =>
      [...(stops[depth] ?? []), ...(stops.detail ?? [])].sort((a, b) => a - b);
    const found = steps.find((summary) => summary.step >= step && beatsOf(summary).length) ?? steps[steps.length - 1];
    const beats = beatsOf(found);
    const last = beats[beats.length - 1];
    const near = beats.find((included) => included >= beat) ?? last;
    const at = (/** @type {number} */ beat, /** @type {Values} */ view) =>
      this.#frames.get(key({ ...view, step: found.step, beat, depth })) ??
      this.#frames.get(key({ ...view, step: found.step, beat }));
    const [lasting, passing] = [this.#only(view, true), this.#only(view, false)];
    // A passing option, such as a swap to open, is included at least at the step's last beat.
    const withPassing = (/** @type {Values} */ view) => key(passing) !== key({}) && (at(near, view) ?? at(last, view));
    const asked = at(near, view) || withPassing(view);
    const frame = asked || withPassing({ ...walked, ...passing }) || at(near, lasting) || at(near, walked);
    return { frame, isAsked: Boolean(asked) && found.step === step };
  }

  /** Returns the lasting view options, or the passing ones. @param {Values} view @param {boolean} lasts */
  #only(view, lasts) {
    const { lasting } = this.#offlineRun();
    return Object.fromEntries(Object.entries(view).filter(([name]) => lasting.includes(name) === lasts));
  }

  /** Returns every step. Those that are left out have no stops, so the player passes over them. */
  #summaries() {
    if (this.#everyStep.length) return this.#everyStep;
    const [summaries, stops] = [this.#everyStep, { overview: [], steps: [], detail: [] }];
    for (const summary of this.#offlineRun().steps) {
      const { kind, chapter } = summary;
      while (summaries.length < summary.step)
        summaries.push({ step: summaries.length, kind, chapter, beats: 1, stops });
      summaries.push(summary);
    }
    return summaries;
  }

  /** @param {Values} view */
  async points({ axis_x = "", axis_y = "", flip = "", turn = "" }) {
    return this.#offlineRun().points[[axis_x, axis_y, flip, turn].join("\n")];
  }

  /** @param {StepListener} listener */
  stream(listener) {
    if (!this.#run) return listener.failed(words.lacking ?? "");
    listener.steps(this.#summaries());
    listener.done();
  }

  stop() {}

  #offlineRun() {
    if (!this.#run) throw new Refusal(words.lacking ?? "", 422);
    return this.#run;
  }
}

export { OfflineSource as LiveSource };
