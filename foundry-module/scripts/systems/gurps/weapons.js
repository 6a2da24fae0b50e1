/** Which gear an attack is made with. The server matches the names, and the mirrors hold its answer. */

import { flagsOf } from "../../documents/flags.js";
import { gearOf, gearOn } from "../../documents/mirror.js";
import { reportUse } from "../../sync/play.js";
import { gameAid, isEquipment } from "./rows.js";

const SHOOTERS = ["firearm", "bow"];

/**
 * @typedef {object} Attack
 * @property {Actor.Implementation} actor
 * @property {Loose} row
 * @property {string} name
 * @property {boolean} isRanged
 */

/**
 * The row of the attack that an action names.
 * @param {Actor.Implementation} actor
 * @param {Loose} action
 * @returns {Attack | null}
 */
export function attackFor(actor, { name, isMelee, isRanged }) {
  const melee = gameAid().findAttack(actor.system, name, Boolean(isMelee), false);
  const row = melee ?? gameAid().findAttack(actor.system, name, false, Boolean(isRanged));
  return row ? { actor, row, name: (row.name || row.item.name).trim(), isRanged: !melee } : null;
}

/**
 * The gear that an attack wears.
 * @param {Attack} attack
 * @returns {(Gear & {alias?: string}) | null} It has no view if it is untracked, or new to the server.
 */
export function weaponFor(attack) {
  const { actor, row, name, isRanged } = attack;
  const item = row.item ?? actor.items.get(row.fromItem || row.itemid);
  if (!isEquipment(item) && (row.item || row.fromItem)) return null;
  const gear = isEquipment(item) ? gearOn(item) : (byAlias(actor, name) ?? null);
  // A blow with the butt can neither jam a rifle nor be stopped by a jam.
  const mayBeBlow = gear?.view ? SHOOTERS.includes(gear.view.kind ?? "") : hasRangedMode(attack);
  return !isRanged && mayBeBlow ? null : gear;
}

/**
 * Report an attack as a use of its weapon, if it has one.
 * @param {Attack} attack
 * @param {{dice: string, result: number} | null} natural
 * @param {Partial<Gearwear.Use>} details More of a `use`.
 */
export function reportAttack(attack, natural, details) {
  const gear = weaponFor(attack);
  if (gear) reportUse(gear, natural, { ...details, alias: gear.alias });
}

/**
 * The gear that an attack's name refers to. Until an actor has mirrors, the server is left to find it.
 * @param {Actor.Implementation} actor
 * @param {string} alias
 */
function byAlias(actor, alias) {
  const mirrored = gearOf(actor);
  const isNew = !flagsOf(actor).format && !mirrored.length;
  return isNew ? { ...gearOn(actor), alias } : mirrored.find(({ view }) => view.aliases.includes(alias));
}

/** @param {Attack} attack */
function hasRangedMode({ actor, name, isRanged }) {
  return isRanged || Boolean(gameAid().findAttack(actor.system, name, false, true));
}
