/** The way from an action to a success roll, with the modifier bucket as it is with tagged modifiers on. */

import { escapeHTML } from "../../core/utils.js";
import { everyRow } from "./actor.js";

/** The roll confirmation is answered by the test, and never drawn. */
export const confirmation = { cancel: false };

const ModifierBucket = {
  modifierStack: { modifierList: [], sum() {} },
  refresh() {},
  addModifier(mod, desc, list = this.modifierStack.modifierList) {
    const same = list.find((each) => each.desc === desc);
    if (same) same.modint += Number.parseInt(mod, 10);
    else list.push({ mod: String(mod), modint: Number.parseInt(mod, 10), desc });
  },
};

function findAttack(system, name, isMelee = true, isRanged = true) {
  const rows = [...(isMelee ? everyRow(system.melee) : []), ...(isRanged ? everyRow(system.ranged) : [])];
  return rows.find((row) => `${row.name} (${row.mode})`.toLowerCase().startsWith(name.toLowerCase()));
}

function setLastTargetedRoll(chatdata, actorid, tokenid, updateOtherClients = false) {
  const roll = { ...chatdata, actorid, tokenid };
  for (const id of [actorid, tokenid].filter(Boolean)) GURPS.lastTargetedRolls[id] = roll;
  if (updateOtherClients) game.socket.emit("system.gurps", { chatdata: roll, actorid, tokenid });
}

function askShots(most) {
  return foundry.applications.api.DialogV2.prompt({
    window: { title: "Number of Shots" },
    content: `<input type="number" name="number" min="1" max="${most}" value="${most}">`,
    ok: { label: "Submit", callback: (_, button) => button.form.elements.number.valueAsNumber },
  });
}

async function doRoll({ actor, action, thing, chatthing, origtarget, row, shots }) {
  if (action.mod) ModifierBucket.addModifier(action.mod, action.desc);
  if (confirmation.cancel) return false;
  const targetmods = ModifierBucket.modifierStack.modifierList.splice(0);
  const finaltarget = targetmods.reduce((sum, { modint }) => sum + modint, origtarget);
  const roll = await new Roll("3d6").evaluate();
  const margin = finaltarget - roll.total;
  const failure = roll.total >= 17 || margin < 0;
  const chatdata = { thing, chatthing, origtarget, finaltarget, targetmods, margin, failure };
  Object.assign(chatdata, { rtotal: roll.total, fromUser: game.user.id, isBlind: Boolean(action.blindroll) });
  if (margin > 0 && row?.rcl) chatdata.rof = row.rof.replace(/^\d+/, shots || 1);
  const speaker = ChatMessage.getSpeaker({ actor });
  GURPS.setLastTargetedRoll?.(chatdata, speaker.actor, speaker.token, true);

  const reasons = targetmods.map(({ modint, desc }) => `${modint} ${desc}`).join(", ");
  const content = await Promise.resolve(escapeHTML(`${thing} against ${finaltarget} (${reasons})`));
  const blind = action.blindroll && { blind: true, whisper: ChatMessage.getWhisperRecipients("GM") };
  ChatMessage.create({ speaker, content, rolls: [roll], ...blind });
  return !failure;
}

const actionFuncs = {
  async attack({ action, actor }) {
    const row = findAttack(actor.system, action.name, Boolean(action.isMelee), Boolean(action.isRanged));
    if (!row) throw new Error(`${actor.name} has no attack named ${action.name}`);
    if (action.calcOnly) return { target: row.level, thing: row.name };
    const most = Number.parseInt(row.rof, 10);
    const shots = most > 1 ? await askShots(most) : undefined;
    const chatthing = `[@${actor.id}@${action.isMelee ? "M" : "R"}:"${row.name}"]`;
    return doRoll({ actor, action, thing: row.name, chatthing, origtarget: row.level, row, shots });
  },

  async "skill-spell"({ action, actor }) {
    const origtarget =
      action.target ?? everyRow(actor.system.skills).find(({ name }) => name === action.name).level;
    return doRoll({
      actor,
      action,
      thing: action.name,
      chatthing: `[@${actor.id}@S:"${action.name}"]`,
      origtarget,
    });
  },
};

export const GURPS = {
  ModifierBucket,
  actionFuncs,
  findAttack,
  setLastTargetedRoll,
  lastTargetedRolls: {},
  async performAction(action, actor) {
    const perform = GURPS.actionFuncs[action.type];
    // Chains of actions tell by this whether to wait.
    if (perform.constructor.name !== "AsyncFunction") throw new Error(`${action.type} is no longer async`);
    return perform({ action, actor });
  },
};
