/** A weapon's damage roll: its penalty, and what armor will need to know of a shot. */

import { t } from "#web/i18n/text.js";
import { wrap } from "../../sync/health.js";
import { effect } from "../../sync/play.js";
import { markShot } from "./ballistics.js";
import { follow } from "./hooks.js";
import { addWear, gearFor, isAttack } from "./rolls.js";

const LEAST_DAMAGE = 1;

/** Add the penalty to damage rolls, and mark those of firearms. */
export function hookDamageRolls() {
  // Never refused: the shot that jams a gun may still have hit.
  follow("preRollDamageV2", ({ subject, rolls }) => {
    const roll = rolls.find((/** @type {Loose} */ { base }) => base) ?? rolls[0];
    if (roll && isAttack(subject)) addWear(roll, effect(gearFor(subject), "damage"));
  });
  // No hook comes between the dice and the chat message.
  wrap("DamageRoll.buildEvaluate", /** @type {Loose} */ (CONFIG.Dice).DamageRoll, {
    after([given, config]) {
      const gear = gearFor(config?.subject);
      if (!gear) return;
      const rolls = given.filter((/** @type {Loose} */ { total }) => total !== undefined);
      rolls.forEach(limitWear);
      if (isFirearm(gear)) markShot(rolls);
    },
  });
}

/**
 * Shrink the penalty so that a hit still does some damage. This comes after the roll, since dice inside a
 * `max()` would not be doubled on a critical hit.
 * @param {Loose} roll
 */
function limitWear(roll) {
  const wear = roll.terms.find((/** @type {Loose} */ { flavor }) => flavor === t("Penalty"));
  if (!wear || roll.total >= LEAST_DAMAGE) return;
  const excess = Math.min(LEAST_DAMAGE - roll.total, Math.abs(wear.number));
  wear.number -= Math.sign(wear.number) * excess;
  roll._total += excess;
  roll.resetFormula();
}

/**
 * Whether gear is a firearm. An NPC's gun may have no record, and armor still stops its bullets.
 * @param {Gear} gear
 */
function isFirearm({ view, document }) {
  const { properties, ammunition } = /** @type {Loose} */ (document.system);
  return view ? view.kind === "firearm" : properties?.has("fir") || ammunition?.type === "firearmBullet";
}
