/**
 * Wild Shape and polymorph. For a linked actor the system makes a second one, with copies of the gear that is
 * kept, and deletes it on changing back. Those copies are the same gear, so they use the original's record.
 */

import { flagsOf } from "../../documents/flags.js";
import { on } from "./hooks.js";

/** Keep other forms in step with the gear of their originals. */
export function hookForms() {
  for (const hook of ["dnd5e.transformActor", "dnd5e.transformActorV2"]) on(hook, nameOriginals);
  on("updateItem", ({ actor }, changed) => {
    if (!changed.flags?.gearwear || !actor || actor.isToken) return;
    const forms = game.actors.filter((each) => originalActorId(each) === actor.id);
    // Their Armor Class, badges and sheets follow the original's mirrors.
    for (const form of forms) {
      form.reset();
      form.render();
    }
    if (forms.length) Hooks.callAll("gearwear.refresh");
  });
}

/**
 * The original of an item that a transformed actor has kept.
 * @param {Loose} document
 * @returns {Item.Implementation | null}
 */
export function originalOf({ actor, id, uuid, flags }) {
  const actorId = actor && originalActorId(actor);
  // One that has a record of its own keeps it.
  if (!actorId || flagsOf({ flags }).key === uuid) return null;
  return game.actors?.get(actorId)?.items.get(id) ?? null;
}

/** @param {Loose} actor */
function originalActorId({ isToken, flags, id }) {
  const original = flags.dnd5e?.originalActor;
  return isToken || original === id ? undefined : original;
}

/**
 * Flag a new form's items with their originals. Gear that has no record yet has no flags to copy, and may be
 * handed on from the new form.
 * @param {Loose} actor
 * @param {Loose} _source
 * @param {Loose} form The new actor's data.
 */
function nameOriginals(actor, _source, form) {
  for (const item of form.items) {
    const original = actor.items.get(item._id);
    if (!original || flagsOf(item).key || !("quantity" in original.system)) continue;
    item.flags = { ...item.flags, gearwear: { key: original.uuid } };
  }
}
