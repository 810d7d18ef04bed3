import { one } from "../dom.js";
import { connectControls } from "./controls.js";
import { connectCutLine } from "./cut-line.js";
import { connectDragging } from "./dragging.js";
import { FigureView, figureOf } from "./figure.js";
import { LiveSource } from "./live-source.js";
import { Lookahead } from "./lookahead.js";
import { focusNext } from "./modality.js";
import { Outline } from "./outline.js";
import { fill, Panels } from "./panels.js";
import { connectPlaying } from "./playing.js";
import { connectPointing } from "./pointing.js";
import { drawProgressChart } from "./progress-chart.js";
import { momentInstead } from "./recovery.js";
import { Sentence } from "./sentence.js";
import { asMoment, byStep, byStop, depthOf } from "./stops.js";
import { connectTimeline } from "./timeline.js";
import { connectTurning } from "./turning.js";

/** A place in a run, as in a link: `step` and `beat` (numbers, or "last"), with any view options.
 * @typedef {Record<string, string>} Moment */
/** @typedef {import("./stops.js").Way} Way */

/** A frame that takes longer than this dims the old one. */
const SLOW_MS = 400;

/**
 * Shows the frames of one run. It knows no algorithm.
 *
 * Events: "frame" {frame, jump} once one is drawn; "steps" as the run's outline grows; "playing" when
 * `isPlaying` changes; "clock" {time} while Overview plays; and, which `preventDefault` stops: "advance" {from, to}
 * before a move forward, "next" {from} when the viewer asks for one, even at the end,
 * "pointclick" {name, row, x, y}, and "change" {changes} before a link starts another run.
 */
export class Player extends EventTarget {
  /** @type {Source | null} */
  source = null;
  /** @type {Frame | null} */
  frame = null;
  isPlaying = false;
  /** While it is set, neither the timeline nor the chart tells what is to come. Announce "steps" after a change. */
  hidesFuture = false;
  /** Every request for a frame passes through this, so that a quiz can put a question in the way.
   * @type {(moment: Moment, options: {jump: boolean, isNewRun: boolean}) => Moment} */
  detour = (moment) => moment;
  /** The moment last asked for. It is ahead of the frame when keys come faster than frames.
   * @type {Moment} */
  #wanted = { step: "0", beat: "0" };
  /** The last moment that was drawn, or given up. @type {Moment | null} */
  #finished = null;
  /** Whether a jump is among the moves that have not been drawn yet. */
  #hasJumped = false;
  /** Moves that wait for steps which have not come yet. @type {{way: Way, direction: number}[]} */
  #waitingMoves = [];
  #failure = "";
  #outline = new Outline();
  #lookahead = new Lookahead(this, (way) => this.#target(way));
  #slowTimer = 0;

  /** @param {HTMLElement} element @param {{keys?: EventTarget}} [options] `keys` is where the arrow keys work. */
  constructor(element, { keys = element } = {}) {
    super();
    this.element = element;
    this.plot = new FigureView(this.part("plot"));
    this.panels = new Panels(this.part("panels"));
    this.sentence = new Sentence(this.part("heading"), this.part("narration"));
    connectControls(this, keys);
    connectPlaying(this);
    connectTimeline(this);
    connectPointing(this);
    connectDragging(this);
    connectCutLine(this);
    connectTurning(this);
    this.addEventListener("steps", () => drawProgressChart(this));
  }

  /** @param {string} name */
  part(name) {
    return one(this.element, `[data-part=${name}]`);
  }

  /** The moment that is shown, in the form that a link has. @returns {Moment} */
  get moment() {
    const { frame } = this;
    return frame ? { step: String(frame.step), beat: String(frame.beat), ...frame.view } : this.#wanted;
  }

  /** The depth that was last asked for. */
  get depth() {
    return depthOf(this.#wanted);
  }

  get steps() {
    return this.#outline.steps;
  }

  get state() {
    return this.#outline.state;
  }

  /** Where that depth stops, among the steps that are known. */
  get stops() {
    return this.#outline.stopsAt(this.depth);
  }

  /** The number of the stop that is shown. */
  get stopNumber() {
    return this.frame ? this.stops.numberAt(this.frame) : -1;
  }

  /** When Overview's Play reaches each stop. */
  get schedule() {
    return this.#outline.scheduleAt(this.depth);
  }

  get isBusy() {
    return this.element.hasAttribute("aria-busy");
  }

  get atStart() {
    return !this.frame || (this.frame.step === 0 && !this.stops.beside(this.frame, -1));
  }

  get atEnd() {
    return Boolean(this.frame && this.state !== "computing" && !this.stops.beside(this.frame, 1));
  }

  /** Shows another run. If the run lacks the moment, it shows the nearest one.
   * @param {Source} source @param {Moment} [moment] */
  open(source, moment = {}, { jump = false } = {}) {
    this.source?.stop();
    this.source = source;
    this.#outline = new Outline();
    this.#waitingMoves = [];
    this.#failure = "";
    this.resume();
    const place = (/** @type {string} */ part) => (/^(\d{1,9}|last)$/.test(moment[part]) ? moment[part] : "0");
    return this.#show({ ...moment, step: place("step"), beat: place("beat") }, jump, true);
  }

  /** Changes settings of the run, and perhaps the step. @param {Record<string, string>} changes */
  change(changes) {
    if (!this.source || !this.announce("change", { changes })) return;
    const { step = "0", beat = "0", ...settings } = changes;
    const source = new LiveSource(this.source.algorithm, { ...this.source.settings, ...settings });
    this.open(source, { ...this.#lasting, step, beat }, { jump: true });
  }

  /** Goes to another moment. A new step or beat keeps only the lasting view options; an empty value clears one.
   * A jump pauses Play, and gets an entry in the browser's history.
   * @param {Moment} changes @param {{jump?: boolean}} [options] */
  go(changes, { jump = false } = {}) {
    const { step, beat } = this.#wanted;
    const moves = "step" in changes || "beat" in changes;
    const kept = moves ? { ...this.#lasting, step, beat: "step" in changes ? "0" : beat } : this.#wanted;
    if (jump) {
      this.#waitingMoves = [];
      this.#lookahead.lastMove = byStop(1); // After a jump, people read on from there.
      this.play(false);
    }
    return this.#show({ ...kept, ...changes }, jump, false);
  }

  /** Goes forward to a moment unless a listener prevents it, and says whether it went. @param {Moment} to */
  async advance(to) {
    if (!this.#mayAdvance(to)) return false;
    await this.go(to);
    return true;
  }

  /** Shows the same position at another depth. @param {string} depth */
  setDepth(depth) {
    if (depth !== this.depth) this.go({ depth: depth === "detail" ? "" : depth }, { jump: true });
  }

  /** Moves one stop forward or back, and returns whether it could. @param {1 | -1} direction */
  move(direction) {
    return this.#proceed(byStop(direction), direction);
  }

  /** Moves to the start of the next step, or back to the nearest start of a step. @param {1 | -1} direction */
  skip(direction) {
    return this.#proceed(byStep(direction), direction);
  }

  toStart({ jump = true } = {}) {
    return this.go(asMoment(this.stops.at(0) ?? { step: 0, beat: 0 }), { jump });
  }

  toEnd() {
    const last = this.state === "computing" ? null : this.stops.at(this.stops.count - 1);
    return this.go(last ? asMoment(last) : { step: "last", beat: "last" }, { jump: true });
  }

  /** Starts or pauses Play. @param {boolean} wanted */
  play(wanted) {
    if (wanted === this.isPlaying) return;
    this.isPlaying = wanted;
    this.announce("playing");
  }

  /** Fetches the frame that a move would show, and returns it, or nothing if that fails. @param {Moment} to */
  async preload(to) {
    const moment = this.detour({ ...this.#lasting, ...to }, { jump: false, isNewRun: false });
    return this.source?.frame(moment).catch(() => undefined);
  }

  /** Stops computing. The steps so far stay. */
  cancel() {
    this.source?.stop();
    this.#setState("paused");
  }

  resume() {
    const { source } = this;
    this.#setState("computing");
    source?.stream({
      steps: (batch) => {
        this.#outline.add(batch);
        this.#stepsChanged();
      },
      done: () => this.#setState("done"),
      failed: (detail) => {
        this.#failure = detail;
        this.#report(detail);
        this.#setState("failed");
      },
    });
  }

  reportOffline() {
    this.#report(this.part("problem").dataset.offline ?? "");
  }

  /** Dispatches an event, and returns false if a listener prevented it.
   * @param {string} type @param {unknown} [detail] */
  announce(type, detail) {
    return this.dispatchEvent(new CustomEvent(type, { detail, cancelable: true }));
  }

  /** @param {Player["state"]} state */
  #setState(state) {
    this.#outline.state = state;
    this.#stepsChanged();
  }

  #stepsChanged() {
    this.announce("steps");
    this.#makeWaitingMoves();
    if (!this.isBusy) this.#lookahead.fetchLikeliest();
    this.#lookahead.prepareSoon();
  }

  /** The view options that a move keeps. A new depth counts at once, before its frame has come. @returns {Moment} */
  get #lasting() {
    const { depth: _, ...others } = this.frame?.lasting ?? {};
    return this.depth === "detail" ? others : { ...others, depth: this.depth };
  }

  /** @param {Way} way */
  #target(way) {
    const from = this.#outline.positionOf(this.#wanted);
    const to = from && way(this.stops, from);
    return to && asMoment(to);
  }

  /** @param {Moment} to */
  #mayAdvance(to) {
    return this.announce("advance", { from: this.#wanted, to });
  }

  /** @param {Way} way @param {number} direction */
  #proceed(way, direction) {
    if (direction > 0 && !this.announce("next", { from: this.#wanted })) return false;
    if (this.depth === "overview") this.play(false);
    this.#waitingMoves.push({ way, direction });
    return this.#makeWaitingMoves();
  }

  /** Makes the moves in order, as far as the known steps allow. Returns false if the last one was impossible. */
  #makeWaitingMoves() {
    let couldMove = true;
    while (this.#waitingMoves.length) {
      const [{ way, direction }] = this.#waitingMoves;
      const to = this.#target(way);
      if (!to && this.state === "computing" && (direction > 0 || !this.#outline.positionOf(this.#wanted))) {
        this.#markBusy();
        return true;
      }
      this.#waitingMoves.shift();
      couldMove = to !== null && (direction < 0 || this.#mayAdvance(to));
      if (to && couldMove) {
        this.#lookahead.lastMove = way;
        this.go(to);
      } else this.#markIfIdle();
    }
    return couldMove;
  }

  /** A timer does the waiting. A delayed CSS transition would make the browser paint the whole player at every frame. */
  #markBusy() {
    this.#lookahead.cancel();
    if (this.isBusy) return;
    this.element.setAttribute("aria-busy", "true");
    this.#slowTimer = setTimeout(() => this.element.toggleAttribute("data-slow", true), SLOW_MS);
  }

  #markIfIdle() {
    if (this.#wanted !== this.#finished || this.#waitingMoves.length) return;
    clearTimeout(this.#slowTimer);
    for (const name of ["aria-busy", "data-slow"]) this.element.removeAttribute(name);
  }

  /** @param {Moment} asked @param {boolean} jump @param {boolean} isNewRun @returns {Promise<void>} */
  async #show(asked, jump, isNewRun) {
    const { source } = this;
    if (!source) return;
    const moment = this.detour(asked, { jump, isNewRun });
    this.#wanted = moment;
    this.#hasJumped ||= jump;
    this.#markBusy();
    let frame;
    let figure;
    try {
      frame = await source.frame(moment);
      figure = await figureOf(frame, source);
    } catch (error) {
      if (moment !== this.#wanted) return;
      const instead = await momentInstead(error, moment, isNewRun, (problem) =>
        problem ? this.#report(problem) : this.reportOffline(),
      );
      if (moment !== this.#wanted) return;
      if (instead) return this.#show(instead, jump, isNewRun);
      this.#wanted = this.moment;
      this.#finished = this.#wanted;
      this.#hasJumped = false;
      this.play(false);
      return this.#markIfIdle();
    }
    if (moment === this.#wanted) await this.#draw(frame, figure);
  }

  /** @param {Frame} frame @param {Figure} figure */
  async #draw(frame, figure) {
    this.frame = frame;
    const wanted = this.moment;
    this.#wanted = wanted;
    // A frame describes its own step, so the student can move within it before the list of steps has come.
    if (frame.step === this.steps.length) this.#outline.add([frame]);
    this.#lookahead.fetchLikeliest();
    const hadFocus = this.element.contains(document.activeElement);
    this.#report(this.#failure);
    this.sentence.show(frame);
    this.part("note").textContent = frame.note;
    for (const name of /** @type {const} */ (["legend", "readouts"])) fill(this.part(name), frame[name]);
    this.element.dataset.depth = frame.depth;
    this.panels.fill(frame.panels, frame.focus);
    if (hadFocus && document.activeElement === document.body) focusNext(this); // Its control has gone.
    drawProgressChart(this);
    this.sentence.keepRoom();
    await Promise.all([this.panels.settle(frame.panels), this.plot.draw(figure)]);
    if (frame !== this.frame) return;
    Object.assign(this.element.dataset, { step: wanted.step, beat: wanted.beat });
    const jump = this.#hasJumped;
    if (wanted === this.#wanted) this.#hasJumped = false;
    this.#finished = wanted;
    this.#makeWaitingMoves();
    this.#markIfIdle();
    this.announce("frame", { frame, jump });
    this.#lookahead.fetchLikeliest(); // A listener, or a step that has come meanwhile, may have changed them.
    this.#lookahead.prepareSoon();
  }

  /** @param {string} problem */
  #report(problem) {
    this.part("problem").textContent = problem;
    this.part("problem").hidden = !problem;
  }
}
