// Decides what the player shows when a request for a frame has failed.
import { RETRY_MS, Refusal } from "./live-source.js";

/** @typedef {import("./player.js").Moment} Moment */

const START = { step: "0", beat: "0" };

/** Returns the moment to try instead, or null to give up. `report` gets the problem, or "" if there was no answer.
 * @param {unknown} error @param {Moment} moment @param {boolean} isNewRun @param {(problem: string) => void} report
 * @returns {Promise<Moment | null>} */
export async function momentInstead(error, moment, isNewRun, report) {
  const { step, beat, ...view } = moment;
  const lastResort = isNewRun && step !== "0" ? { ...START } : null;
  if (error instanceof DOMException && error.name === "AbortError") return lastResort;
  if (!(error instanceof Refusal)) throw error;
  if (error.status === 404 && beat !== "last") return { ...moment, beat: "last" };
  if (error.status === 404 && step !== "last") return { ...moment, step: "last" };
  if (isNewRun && !error.isPassing && Object.keys(view).length) return { step, beat };
  report(error.message);
  if (!error.isPassing) return lastResort;
  await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  return moment;
}
