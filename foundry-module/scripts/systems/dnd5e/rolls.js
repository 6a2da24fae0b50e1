/** Attacks, tool checks and rests. Only `V2` hooks are heard, since 5.x fires each under two names. */

import { gearAt } from "../../table/mirror.js";
import { mayUse, reportRest, reportUse, rollModifier } from "../../table/play.js";
import { t } from "../../ui/text.js";
import { toolItem } from "./skills.js";

/** @type {WeakSet<object>} */
const counted = new WeakSet();

/** @type {(hook: string, listener: (...args: Loose[]) => unknown) => void} */
export const on = (hook, listener) => /** @type {Loose} */ (Hooks).on(`dnd5e.${hook}`, listener);

/**
 * An activity holds a clone of its item. An attack from a link in a journal has no activity.
 * @param {Loose | null | undefined} activity
 */
const gearFor = (activity) =>
  activity?.item && "quantity" in activity.item.system ? gearAt(activity.item.uuid) : null;

export function hookRolls() {
  on("preUseActivity", (activity) => activity.type !== "attack" || mayUse(gearFor(activity)));
  // A card's Attack button rolls again without a use.
  on("preRollAttackV2", (config) => prepare(config, gearFor(config.subject)));
  on("rollAttackV2", (rolls, { subject } = {}) => count(rolls?.[0], gearFor(subject)));

  on("preRollToolV2", (config) => {
    const item = config.item ?? toolItem(config.subject, config.tool);
    // Tools that are themselves being mended are not in use.
    const gear = item && item.uuid !== config.gearwearMending ? gearAt(item.uuid) : null;
    if (gear) Object.assign(firstRoll(config).options, { gearwear: gear.key });
    return prepare(config, gear);
  });
  on("rollToolCheckV2", (rolls) => count(rolls[0], gearAt(rolls[0].options.gearwear ?? "")));

  on("restCompleted", (actor, _, config) => {
    reportRest(/** @type {Actor.Implementation} */ (actor), config.type === "long" ? "long" : "short");
  });
}

/**
 * @param {Loose} config
 * @param {Gear | null} gear
 */
function prepare(config, gear) {
  if (!mayUse(gear)) return false;
  const modifier = rollModifier(gear);
  if (modifier) firstRoll(config).parts.push(`${modifier}[${t("Penalty")}]`);
  return true;
}

/** @param {Loose} config */
function firstRoll(config) {
  config.rolls ??= [];
  config.rolls[0] ??= {};
  return Object.assign(config.rolls[0], {
    parts: config.rolls[0].parts ?? [],
    options: config.rolls[0].options ?? {},
  });
}

/**
 * @param {Loose | undefined} roll
 * @param {Gear | null} gear
 */
function count(roll, gear) {
  if (!roll || !gear || counted.has(roll)) return;
  counted.add(roll);
  // The die's total may have been raised by a talent, which does not keep a gun from jamming.
  const result = roll.d20?.results.find((/** @type {Loose} */ { active }) => active)?.result;
  reportUse(gear, result >= 1 && result <= 20 ? { dice: "1d20", result } : null);
}
