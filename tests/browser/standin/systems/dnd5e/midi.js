/** What Midi-QOL does differently, as far as another module's hooks can tell. */

import { actorAt, withDice } from "../../player.js";
import { AttackActivity } from "./attack.js";
import { damagesIn } from "./dice.js";

/**
 * One click with a roll for each target, one of `faces` each. It shows no separate roll message.
 * With `autoRoll` off, every target's card is posted before the player rolls for any.
 */
export function midiAttack(uuid, faces, { autoRoll = true } = {}) {
  const [activity] = fromUuidSync(uuid).system.activities.getByType("attack");
  const roll = async () => {
    const rolls = await activity.rollAttack({}, { configure: false }, { create: false });
    Hooks.callAll("midi-qol.AttackRollComplete", { activity, attackRoll: rolls?.[0] });
  };
  // Its workflow makes the roll, in place of the system.
  AttackActivity.prototype._triggerSubsequentActions = () => {};
  return withDice(faces, async () => {
    for (const index of faces.keys()) {
      const proceedChecks = { checkReaction: index === 0, checkBonusAction: index === 0 };
      await activity.use({
        midiOptions: { proceedChecks, workflowOptions: { targetConfirmation: "never" } },
      });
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

/** The GM's tab updates the actor itself, and fires the system's hooks. */
export async function midiApplyDamage(sent) {
  const { uuid, amount, options } = JSON.parse(sent);
  const actor = actorAt(uuid);
  const updates = { "system.attributes.hp.value": actor.system.attributes.hp.value - amount };
  if (!Hooks.call("dnd5e.preApplyDamage", actor, amount, updates, options)) return;
  await actor.update(updates);
  Hooks.call("dnd5e.applyDamage", actor, amount, options);
}
