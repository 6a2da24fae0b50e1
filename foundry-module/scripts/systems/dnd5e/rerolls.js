/** A d20 that is rolled again in place, as by Midi-QOL's Lucky, replaces the use that its first face made. */

import { freshId } from "#web/client/ids.js";
import { reportRetraction, reportUse } from "../../sync/play.js";
import { on } from "./hooks.js";

const MOST_REMEMBERED = 50;

/** @typedef {{id: string, gear: Gear, face: number | undefined, isPrivate: boolean}} Use */

/** @type {Map<string, Use>} This tab's latest uses, by the mark in their roll's options. */
const uses = new Map();

/** Watch chat messages for rolls that are replaced. */
export function hookRerolls() {
  on("updateChatMessage", (message, changed) => {
    if (changed.rolls) for (const roll of message.rolls) recount(roll.options.gearwearRoll, roll);
  });
}

/**
 * Report the use that a d20 roll makes.
 * @param {Loose} roll
 * @param {Gear} gear
 * @param {boolean} isPrivate
 */
export function countRoll(roll, gear, isPrivate) {
  const use = { id: freshId(), gear, face: faceOf(roll), isPrivate };
  if (!send(use)) return;
  uses.set(roll.options.gearwearRoll, use);
  if (uses.size > MOST_REMEMBERED) uses.delete([...uses.keys()][0]);
}

/**
 * Replace a use, if its roll now shows another face.
 * @param {string | undefined} mark Of the first roll.
 * @param {Loose | undefined} roll What stands now.
 */
export function recount(mark, roll) {
  const first = mark && uses.get(mark);
  const face = roll && faceOf(roll);
  if (!first || !face || face === first.face) return;
  const use = { ...first, id: freshId(), face };
  reportRetraction(first.id, [first.gear]);
  send(use, first.id);
  uses.set(mark, use);
}

/**
 * Report a use. Returns whether it was queued.
 * @param {Use} use
 * @param {string} [replaced]
 */
function send({ id, gear, face, isPrivate }, replaced) {
  const natural = face ? { dice: "1d20", result: face } : null;
  return reportUse(gear, natural, { id, private: isPrivate, instead_of: replaced });
}

/**
 * The kept face. The die's total may have been raised by a talent, which does not keep a gun from jamming.
 * @param {Loose} roll
 * @returns {number | undefined}
 */
function faceOf({ d20, dice }) {
  const die = d20 ?? dice.find((/** @type {Loose} */ { faces }) => faces === 20);
  const result = die?.results.find((/** @type {Loose} */ { active }) => active)?.result;
  return result >= 1 && result <= 20 ? result : undefined;
}
