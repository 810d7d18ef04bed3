// What the player knows of a run's steps, which come from the server in batches while it computes them.
import { Schedule } from "./schedule.js";
import { Stops } from "./stops.js";

export class Outline {
  /** @type {StepSummary[]} */
  steps = [];
  /** @type {"computing" | "paused" | "done" | "failed"} */
  state = "computing";
  /** @type {Stops | null} */
  #stops = null;
  /** @type {Schedule | null} */
  #schedule = null;

  /** @param {StepSummary[]} summaries */
  add(summaries) {
    for (const summary of summaries) this.steps[summary.step] = summary;
    this.#stops = null;
  }

  /** Returns where a depth stops, among the steps that are known. @param {Depth} depth */
  stopsAt(depth) {
    if (this.#stops?.depth !== depth) this.#stops = new Stops(this.steps, depth);
    return this.#stops;
  }

  /** Returns when Play reaches each of those stops. @param {Depth} depth */
  scheduleAt(depth) {
    const [stops, isWhole] = [this.stopsAt(depth), this.state !== "computing"];
    if (this.#schedule?.stops !== stops || this.#schedule.isWhole !== isWhole)
      this.#schedule = new Schedule(stops, isWhole);
    return this.#schedule;
  }

  /** Returns the position that a moment means, or null while the steps do not reach it.
   * @param {Record<string, string>} moment */
  positionOf({ step, beat }) {
    const last = this.steps.length - 1;
    const asked = step === "last" ? Number.POSITIVE_INFINITY : Number(step);
    if (last < 0 || (asked > last && this.state === "computing")) return null;
    const { beats, step: index } = this.steps[Math.min(asked, last)];
    return { step: index, beat: beat === "last" || asked > last ? beats - 1 : Math.min(Number(beat), beats - 1) };
  }
}
