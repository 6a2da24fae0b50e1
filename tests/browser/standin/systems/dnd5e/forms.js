/** Wild Shape and polymorph with the gear kept, in dnd5e's steps. The new form's own statistics are left out. */

import { actorAt } from "../../player.js";

/** Resolves with the UUID of the transformed actor. */
export async function transform(uuid, shape) {
  const actor = actorAt(uuid);
  const data = actor.toObject();
  data.name = `${data.name} (${shape})`;
  data.flags.dnd5e = { originalActor: actor.id, ...data.flags.dnd5e, isPolymorphed: true };
  if (actor.isToken) {
    await actor.token.update({ "flags.dnd5e.previousActorData": actor.token.toObject().delta });
    await actor.update({ name: data.name, "flags.dnd5e": data.flags.dnd5e });
    return actor.uuid;
  }
  for (const hook of ["transformActor", "transformActorV2"])
    Hooks.callAll(`dnd5e.${hook}`, actor, {}, data, {}, {});
  const form = await Actor.implementation.create(data);
  for (const token of actor.getDependentTokens({ linked: true })) await token.update({ actorId: form.id });
  return form.uuid;
}

/** An unlinked token is replaced by one with its earlier data. Only a GM deletes a linked actor's form. */
export async function revert(uuid) {
  const form = actorAt(uuid);
  Hooks.callAll("dnd5e.revertOriginalForm", form, {});
  if (form.isToken) {
    const { token } = form;
    const data = { ...token.toObject(), delta: token.flags.dnd5e.previousActorData, flags: {} };
    const replacement = await TokenDocument.implementation.create(data, { parent: token.parent });
    await token.delete({ replacements: { [token.id]: replacement.uuid } });
    return replacement.actor.uuid;
  }
  const original = game.actors.get(form.flags.dnd5e.originalActor);
  for (const token of form.getDependentTokens({ linked: true })) await token.update({ actorId: original.id });
  if (game.user.isGM) await form.delete();
  else await form.unsetFlag("dnd5e", "isPolymorphed");
  return original.uuid;
}
