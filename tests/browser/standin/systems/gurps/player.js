/** What a person does with GURPS Game Aid's sheets and dialogs. */

import { actorAt, withDice } from "../../player.js";
import { confirmation, GURPS } from "./rolls.js";

/** Types in the number of shots if it is given, and otherwise accepts the offer. */
function answerShots(shots) {
  return Hooks.on("renderDialogV2", ({ element }) => {
    const input = element.querySelector("input[name=number]");
    if (!input) return;
    if (shots) Object.assign(input, { value: shots }).dispatchEvent(new Event("input", { bubbles: true }));
    setTimeout(() => element.querySelector("button[data-action=ok]").click());
  });
}

/** Resolves with whether it hit, which is false for a veto too. */
export async function attack(uuid, name, faces, { melee = false, shots, cancel = false, ...more }) {
  const hook = answerShots(shots);
  confirmation.cancel = cancel;
  const action = { type: "attack", name, isMelee: melee, isRanged: !melee, ...more };
  const result = await withDice(faces, () => GURPS.performAction(action, actorAt(uuid)));
  confirmation.cancel = false;
  Hooks.off("renderDialogV2", hook);
  return result;
}

export async function applyDamage(uuid, damage, damageType, hitLocation) {
  await new GURPS.ApplyDamageDialog(actorAt(uuid), { damage, damageType, hitLocation }).submitDirectApply();
}

/** `choices` are the dialog's own, such as `viewId`. */
export async function applyBurst(uuid, hits, { direct = false, ...choices }) {
  const rolls = hits.map((damage) => ({ damage, damageType: "pi", hitLocation: "Torso" }));
  const dialog = new GURPS.ApplyDamageDialog(actorAt(uuid), rolls);
  Object.assign(dialog._calculator, choices);
  await (direct ? dialog.submitDirectApply() : dialog.submitInjuryApply());
}

export async function addRow(uuid, row) {
  await actorAt(uuid).rewrite("system.equipment.carried", [...actorAt(uuid).carried, row]);
}

export async function deleteRow(uuid, name) {
  await actorAt(uuid).deleteEntry(name);
}

export async function dragRow(giver, name, recipient) {
  await actorAt(recipient).handleEquipmentDrop(actorAt(giver), name);
}

export async function reimport(uuid, rows) {
  await actorAt(uuid).rewrite("system.equipment.carried", rows);
}
