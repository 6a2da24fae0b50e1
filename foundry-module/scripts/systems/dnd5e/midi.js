/**
 * Midi-QOL rolls through the system, so its attacks are counted like any other. But it can repeat one click
 * for each target. A repeat that spends something is a shot of its own, and the rest are the same swing.
 */

import { on } from "./hooks.js";
import { recount } from "./rerolls.js";

/**
 * @typedef {object} Click
 * @property {number} repeats
 * @property {Loose} [roll] The latest.
 * @property {boolean} [isHidden] Its card, which the rolls are added to, is whispered or blind.
 */

/** @type {Map<string, Click>} By UUID, since each repeat is a clone. */
const clicks = new Map();

/** Follow Midi-QOL's hidden cards and rerolls. */
export function hookMidi() {
  on("dnd5e.postUseActivity", ({ uuid }, _usage, results) => {
    const click = clicks.get(uuid);
    if (click) click.isHidden = results?.message?.whisper?.length > 0;
  });
  // It offers its rerolls after the system's hook has fired.
  on("midi-qol.AttackRollComplete", ({ activity, attackRoll }) => {
    recount(clicks.get(activity?.uuid)?.roll?.options.gearwearRoll, attackRoll);
  });
}

/**
 * Whether the card of an activity's latest use is whispered or blind.
 * @param {Loose} activity
 */
export function isHidden({ uuid }) {
  return clicks.get(uuid)?.isHidden;
}

/**
 * Note the use of an activity, as a new click or as a repeat of the last.
 * @param {Loose} activity
 * @param {Loose} usage
 */
export function noteUse({ uuid }, { midiOptions }) {
  const click = clicks.get(uuid);
  if (click && isRepeat(midiOptions)) click.repeats += 1;
  else if (midiOptions) clicks.set(uuid, { repeats: 0 });
  else clicks.delete(uuid);
}

/**
 * Whether an attack roll only repeats one that has been counted. Ask once for each roll. Where rolling is not
 * automatic, all the repeats come before the first.
 * @param {Loose} activity
 * @param {Loose} roll
 * @param {Loose | null} ammoUpdate
 */
export function isSameSwing({ uuid, consumption }, roll, ammoUpdate) {
  const click = clicks.get(uuid);
  if (!click) return false;
  const isLater = Boolean(click.roll) && click.repeats > 0;
  click.roll = roll;
  if (isLater) click.repeats -= 1;
  return isLater && !ammoUpdate && !consumption?.targets?.length;
}

/**
 * Whether a use is a repeat, as told by its not being charged the action. A triggered attack is never
 * charged, so each of those counts.
 * @param {Loose | undefined} options
 */
function isRepeat({ proceedChecks, workflowOptions, isTriggered } = {}) {
  const isFree = proceedChecks?.checkReaction === false && proceedChecks.checkBonusAction === false;
  return isFree && workflowOptions?.targetConfirmation === "never" && !isTriggered;
}
