/** Which gear an attack is made with. The server matches the names, and the mirrors hold its answer. */

import { claim } from "../../table/identity.js";
import { actorOf, flagsOf, gearAt, gearOf, gearOn } from "../../table/mirror.js";
import { wears } from "../../table/owners.js";
import { isSetUp } from "../../table/settings.js";
import { attackKey, equipmentOf, gameAid, isEquipment, rowKey, slug } from "./rows.js";

const SHOOTERS = ["firearm", "bow"];
const MIRRORING_MILLISECONDS = 5000;

/**
 * @typedef {object} Attack
 * @property {Actor.Implementation} actor
 * @property {Loose} row
 * @property {string} name
 * @property {boolean} isRanged
 */

/** @type {Set<{attack: Attack, use: (gear: Gear) => unknown}>} Made before the server had seen the actor. */
const unmatched = new Set();

/**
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
 * @param {Attack} attack
 * @returns {Gear | null} It has no view if it is untracked, or if the server has yet to hear of it.
 */
export function weaponFor(attack) {
  const { actor, row, name, isRanged } = attack;
  const item = row.item ?? actor.items.get(row.fromItem || row.itemid);
  if (!isEquipment(item) && (row.item || row.fromItem)) return null;
  const gear = isEquipment(item)
    ? gearOn(item)
    : (gearOf(actor).find(({ view }) => view.aliases.includes(name)) ?? beyondDoubt(attack));
  // A blow with the butt can neither jam a rifle nor be stopped by a jam.
  const mayBeBlow = gear?.view ? SHOOTERS.includes(gear.view.kind) : hasRangedMode(attack);
  return !isRanged && mayBeBlow ? null : gear;
}

/**
 * Use the attack's weapon now, or as soon as the server has said which it is.
 * @param {Attack} attack
 * @param {(gear: Gear) => unknown} use
 */
export function withWeapon(attack, use) {
  const gear = weaponFor(attack);
  if (gear) use(gear);
  else if (isSetUp() && wears(attack.actor) && !isMirrored(attack.actor)) {
    unmatched.add({ attack, use });
    claim(attack.actor);
  }
}

export function watchEnrollment() {
  const match = (/** @type {Bearer} */ document) => {
    for (const waiting of unmatched) {
      const { attack, use } = waiting;
      if (attack.actor.uuid !== actorOf(document)?.uuid) continue;
      attack.actor = actorOf(document) ?? attack.actor;
      const gear = weaponFor(attack);
      if (gear) {
        unmatched.delete(waiting);
        use(gear);
      } else if (isMirrored(attack.actor)) {
        // It was a punch, unless the weapon's mirror is still on its way.
        setTimeout(() => unmatched.delete(waiting), MIRRORING_MILLISECONDS);
      }
    }
  };
  Hooks.on("updateActor", match);
  Hooks.on("updateItem", match);
}

/**
 * Where no name has to be matched, an NPC's first attack can queue even while the server is away.
 * @param {Attack} attack
 */
function beyondDoubt({ actor, name }) {
  if (isMirrored(actor)) return null;
  const rows = equipmentOf(actor);
  if (!rows.length && !actor.items.some(isEquipment)) return gearAt(attackKey(actor, name));
  const alike = rows.filter((row) => slug(row.name) === slug(name));
  return alike.length === 1 ? gearAt(rowKey(actor, alike[0])) : null;
}

/** @param {Attack} attack */
function hasRangedMode({ actor, name, isRanged }) {
  return isRanged || Boolean(gameAid().findAttack(actor.system, name, false, true));
}

/** @param {Actor.Implementation} actor */
function isMirrored(actor) {
  return Boolean(flagsOf(actor).format) || gearOf(actor).length > 0;
}
