/** What Midi-QOL does differently, as far as another module's hooks can tell. */

import { actorAt, withDice } from "../../player.js";
import { AttackActivity } from "./attack.js";
import { damagesIn } from "./dice.js";

/**
 * One click with a roll for each target, one of `faces` each. It shows no separate roll message.
 * With `autoRoll` off, every target's card is posted before the player rolls for any.
 * With `reroll`, a feature such as Lucky replaces each roll with one that shows that face.
 */
export function midiAttack(uuid, faces, { autoRoll = true, reroll, whisper } = {}) {
  const [activity] = fromUuidSync(uuid).system.activities.getByType("attack");
  const roll = async () => {
    const rolls = await activity.rollAttack({}, { configure: false }, { create: false });
    const attackRoll = reroll ? await withDice([reroll], () => new Roll("1d20").evaluate()) : rolls?.[0];
    Hooks.callAll("midi-qol.AttackRollComplete", { activity, attackRoll });
  };
  // Its workflow makes the roll, in place of the system.
  AttackActivity.prototype._triggerSubsequentActions = () => {};
  return withDice(faces, async () => {
    for (const index of faces.keys()) {
      const proceedChecks = { checkReaction: index === 0, checkBonusAction: index === 0 };
      const midiOptions = { proceedChecks, workflowOptions: { targetConfirmation: "never" } };
      await activity.use({ midiOptions }, {}, { data: whisper && { whisper } });
      if (autoRoll) await roll();
    }
    if (!autoRoll) for (const _ of faces) await roll();
  });
}

/** The attacker's tab works out the last card's damage, and sends the GM this. */
export function midiCalculateDamage(uuid) {
  const options = { multiplier: 1, midi: { isHit: true } };
  const { amount } = actorAt(uuid).calculateDamage(damagesIn(game.messages.contents.at(-1).rolls), options);
  return JSON.stringify({ uuid, amount, options });
}

/** The GM's tab updates the actor itself, fires the system's hooks, and posts a card to undo it from. */
export async function midiApplyDamage(sent) {
  const { uuid, amount, options } = JSON.parse(sent);
  const actor = actorAt(uuid);
  const oldHP = actor.system.attributes.hp.value;
  const updates = { "system.attributes.hp.value": oldHP - amount };
  if (!Hooks.call("dnd5e.preApplyDamage", actor, amount, updates, options)) return;
  await actor.update(updates);
  Hooks.call("dnd5e.applyDamage", actor, amount, options);
  const card = await ChatMessage.create({
    content: `<button id="reverse-${actor.uuid.replaceAll(".", "")}"><i>Reverse</i></button>
      <button id="all-apply">Apply all</button>`,
    flags: { "midi-qol": { undoDamage: [{ actorUuid: actor.uuid, oldHP, newHP: oldHP - amount }] } },
  });
  // Its buttons write the hit points, and fire no hook.
  const [reverse, apply] = document.querySelectorAll(`[data-message-id="${card.id}"] button`);
  reverse.onclick = () => actor.update({ "system.attributes.hp.value": oldHP });
  apply.onclick = () => actor.update(updates);
}
