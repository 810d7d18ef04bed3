// A player, presented. Its panels can be hidden or enlarged, and its answers can be held back.
import { one } from "../dom.js";
import { Arrangement } from "./arrangement.js";
import { HiddenAnswers } from "./hidden-answers.js";
import { Presentation } from "./presentation.js";

/** `text` is a panel outside the player. The other options replace what the player would do.
 * @param {import("../player/player.js").Player} player
 * @param {Partial<import("./presentation.js").Subject> & {text?: HTMLElement}} [options] */
export function presentPlayer(player, { text, ...options } = {}) {
  const arrangement = new Arrangement(player, one(document, "[data-panel-list]"), text);
  return new Presentation({
    forward: () => player.move(1),
    back: () => player.move(-1),
    choose: (number) => arrangement.enlargeNumber(number),
    arrange: () => arrangement.apply(),
    toolbar: one(player.element, ".controls"),
    answers: new HiddenAnswers(player, one(document, "[data-present=hold]"), { keepsMoment: Boolean(text) }),
    ...options,
  });
}
