/** The system's tables, and the keys that the Python adapter gives to their rows. */

import { ROW } from "../../documents/keys.js";

const LONGEST_ID = 80;
const WORD = /[\p{L}\p{N}]+/gu;

/** @returns {Loose} The system's functions. Any of them may be gone in a later version. */
export function gameAid() {
  return /** @type {Loose} */ (globalThis).GURPS ?? {};
}

/**
 * Whether an Item is gear, in any version of the system.
 * @param {Loose | null | undefined} item
 */
export function isEquipment(item) {
  return ["equipment", "equipmentV2", "gcsEquipment"].includes(item?.type);
}

/**
 * Whether a change edits the tables of equipment or attacks.
 * @param {Loose | undefined} changed A change to an actor's `system`.
 */
export function touchesRows(changed) {
  return Object.keys(changed ?? {}).some((key) => /^([-=]=)?(equipment|melee|ranged)\b/.test(key));
}

/**
 * @param {Loose | undefined} table
 * @returns {Loose[]} Its rows, with those in containers, folded or not.
 */
export function rowsOf(table) {
  return Object.values(table ?? {}).flatMap((row) => [
    ...(typeof row?.name === "string" && row.name.trim() ? [row] : []),
    ...rowsOf(row?.contains),
    ...rowsOf(row?.collapsed),
  ]);
}

/**
 * An actor's stored equipment rows. From version 1.0 there are none, since all gear is Items.
 * @param {Loose} actor
 * @param {string[]} [tables]
 */
export function equipmentOf(actor, tables = ["carried", "other"]) {
  return tables.flatMap((table) => rowsOf(actor._source.system.equipment?.[table]));
}

/**
 * A name without its asides, as in the adapter's `wording.py`.
 * @param {string} name
 */
export function slug(name) {
  const lower = name.toLowerCase();
  const words = lower.replace(/\([^()]*\)|\[[^[\]]*\]/g, " ").match(WORD) ?? lower.match(WORD) ?? [];
  return [...words.join("-")].slice(0, LONGEST_ID).join("");
}

/**
 * The key of an equipment row, or of the Item that it stands for.
 * @param {Loose} actor
 * @param {Loose} row Of its equipment.
 * @returns {string}
 */
export function rowKey(actor, { itemid, uuid, name }) {
  const item = actor.items.get(itemid);
  if (isEquipment(item)) return item.uuid;
  const hasId = typeof uuid === "string" && /^[\w-]{1,64}$/.test(uuid);
  return actor.uuid + ROW + (hasId ? uuid : `name-${slug(name)}`);
}

/**
 * The key of a weapon that exists only as an attack.
 * @param {Loose} actor
 * @param {string} name
 */
export function attackKey(actor, name) {
  return `${actor.uuid}${ROW}attack-${slug(name)}`;
}
