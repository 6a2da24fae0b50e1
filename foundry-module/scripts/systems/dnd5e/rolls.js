/** What attacks, checks and damage rolls have in common. */

import { gearAt } from "../../table/mirror.js";
import { mayUse, reportUse, rollModifier } from "../../table/play.js";
import { t } from "../../ui/text.js";

/** @type {WeakSet<object>} */
const counted = new WeakSet();

/**
 * An activity holds a clone of its item. An attack from a link in a journal has no activity.
 * @param {Loose | null | undefined} activity
 */
export function gearFor(activity) {
  return activity?.item && "quantity" in activity.item.system ? gearAt(activity.item.uuid) : null;
}

/**
 * Midi-QOL can register its own type beside the system's.
 * @param {Loose | null | undefined} activity
 */
export function isAttack(activity) {
  return ["attack", "midiAttack"].includes(activity?.type);
}

/**
 * Refuse a d20 roll, or give it its penalty.
 * @param {Loose} config
 * @param {Gear | null} gear
 */
export function prepare(config, gear) {
  if (!mayUse(gear)) return false;
  addWear(config.rolls[0], rollModifier(gear));
  return true;
}

/**
 * @param {Loose} roll Its configuration, before it is built.
 * @param {number} modifier
 */
export function addWear(roll, modifier) {
  if (modifier) roll.parts = [...(roll.parts ?? []), `${modifier}[${t("Penalty")}]`];
}

/**
 * @param {Loose} roll
 * @param {Gear | null} gear
 */
export function count(roll, gear) {
  if (!gear || counted.has(roll)) return;
  counted.add(roll);
  // The die's total may have been raised by a talent, which does not keep a gun from jamming.
  const result = roll.d20?.results.find((/** @type {Loose} */ { active }) => active)?.result;
  reportUse(gear, result >= 1 && result <= 20 ? { dice: "1d20", result } : null);
}
