/**
 * Armor and vehicles. Penalties are taken off prepared values, so no stored statistic is rewritten
 * and none lingers when the module is off.
 */

import { gearOn } from "../../table/mirror.js";
import { effect, reportDamage, viewInPlay } from "../../table/play.js";
import { isUnusable } from "../../ui/glyph.js";
import { on } from "./rolls.js";

const UNARMORED = 10;
const ARMOR = ["light", "medium", "heavy", "shield"];

/** @type {WeakMap<object, string[]>} A preview and the real thing look alike until the damage is applied. */
const damageTypes = new WeakMap();

export function applyToActors() {
  const prototype = /** @type {Loose} */ (CONFIG.Actor.documentClass.prototype);
  const prepare = prototype.prepareDerivedData;
  prototype.prepareDerivedData = function (/** @type {unknown[]} */ ...given) {
    prepare.apply(this, given);
    try {
      lowerArmorClass(this.system.attributes?.ac);
      slowDown(this);
    } catch (error) {
      console.warn("Gearwear | Wear could not be applied to", this.name, error);
    }
  };

  on("calculateDamage", (_, damages, options) => {
    const types = damages.filter((/** @type {Loose} */ { type, value }) => type && value > 0);
    if (options)
      damageTypes.set(
        options,
        [...new Set(types.map((/** @type {Loose} */ { type }) => String(type)))].map(String),
      );
  });
  on("applyDamage", (given, amount, options) => {
    const actor = /** @type {Actor.Implementation} */ (given);
    const struck = given.type === "vehicle" ? [gearOn(actor)] : wornBy(actor);
    reportDamage(actor, struck, Number(amount), damageTypes.get(options) ?? []);
  });

  on("preRollAbilityCheckV2", (config) => {
    const hampered =
      config.subject && wornBy(config.subject).some((gear) => effect(gear, "dex_disadvantage"));
    if (hampered && config.ability === "dex") config.disadvantage = true;
  });
}

/** @param {Actor.Implementation} actor */
function wornBy(actor) {
  const isWorn = (/** @type {Loose} */ item) =>
    item.system.equipped &&
    (ARMOR.includes(item.system.type?.value) ||
      ["armor", "shield"].includes(gearOn(/** @type {Bearer} */ (item)).view?.kind ?? ""));
  return actor.items.filter(isWorn).map(gearOn);
}

/** @param {Loose | undefined} ac */
function lowerArmorClass(ac) {
  if (!ac || ac.calc === "flat") return;
  const { equippedArmor: armor, equippedShield: shield } = ac;
  if (shield) ac.value -= loss(shield, shield.system.armor.value);
  const isArmored =
    ac.calc === "custom" ? /\.ac\.armor/.test(ac.formula) : (ac.calc ?? "default") === "default";
  if (!armor || !isArmored) return;
  ac.value -= loss(armor, armor.system.armor.value - UNARMORED);
  if (effect(gearOn(armor), "no_dex_bonus")) ac.value -= Math.max(0, ac.dex);
}

/**
 * @param {Bearer} item
 * @param {number} protection
 */
function loss(item, protection) {
  const gear = gearOn(item);
  const lost = isUnusable(viewInPlay(gear)) ? protection : Math.min(protection, -effect(gear, "armor"));
  return Math.max(0, lost || 0);
}

/** @param {Loose} actor */
function slowDown(actor) {
  const percent = effect(gearOn(/** @type {Bearer} */ (actor)), "speed_percent");
  if (!percent) return;
  const { movement, travel } = actor.system.attributes;
  for (const speeds of [movement, movement?.speeds, travel?.speeds, travel?.paces]) {
    for (const [mode, { value, writable }] of Object.entries(
      Object.getOwnPropertyDescriptors(speeds ?? {}),
    )) {
      if (writable && typeof value === "number")
        speeds[mode] = Math.max(0, Math.round((value * (100 + percent)) / 100));
    }
  }
}
