/** The two ways in which the system lets an item change hands without its flags. */

import { flagsOf } from "../../documents/flags.js";
import { gearAt, gearOn } from "../../documents/mirror.js";
import { ensureRecord } from "../../sync/copies.js";
import { originId, recordOrigins } from "../../sync/origins.js";
import { now } from "../../sync/time.js";
import { on } from "./hooks.js";

/** How long a drop is remembered: enough for a sheet to look up what was dropped on it. */
const DROP_MILLISECONDS = 5000;

/** @type {{source: Gear, recipient: string | undefined, at: number} | null} */
let drop = null;

/** Carry wear through looting and stacking. */
export function hookLoot() {
  // From 5.3, what is taken from an NPC is swapped for a fresh one from its compendium.
  on("dnd5e.getAsGear", (item, fresh) => {
    if (flagsOf(item).key) fresh.updateSource({ flags: { gearwear: flagsOf(item) } });
  });

  // Each family of sheets stacks consumables with its own code. All announce the drop, then raise a quantity.
  on("dropActorSheetData", (actor, _, data) => noteDrop(actor, data));
  on("dnd5e.dropItemSheetData", (container, _, data) => noteDrop(container.actor, data));
  on("preUpdateItem", (item, changes) => {
    if (!drop || !(changes.system?.quantity > item.system.quantity)) return;
    const { source, recipient, at } = drop;
    const isAlike = item.name === source.document.name && item.uuid !== source.key;
    if (!isAlike || item.actor?.uuid !== recipient || Date.now() - at > DROP_MILLISECONDS) return;
    drop = null;
    join(gearOn(/** @type {GearDocument} */ (item)), source);
  });
  // It did not stack after all.
  on("preCreateItem", () => {
    drop = null;
  });
}

/**
 * Remember what was dropped on a sheet, in case it joins a stack.
 * @param {Loose | null} actor
 * @param {Loose} data
 */
function noteDrop(actor, { uuid }) {
  const source = typeof uuid === "string" ? gearAt(uuid) : null;
  drop = source && flagsOf(source.document).key ? { source, recipient: actor?.uuid, at: Date.now() } : null;
}

/**
 * Record that dropped gear has joined a stack.
 * @param {Gear} stack
 * @param {Gear} dropped
 */
function join({ key, document, view }, dropped) {
  // An unlinked token's item that was never used has only its base actor's record.
  const source = flagsOf(dropped.document).key ?? dropped.key;
  ensureRecord(document);
  // A stack with no condition of its own takes the newcomer's.
  const type = view ? "merge" : "copy";
  recordOrigins(document, [{ type, id: originId(key, source, now()), item: key, source }], {
    from: dropped.document,
  });
}
