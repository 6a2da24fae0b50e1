import { Roll } from "../../core/roll.js";
import { escapeHTML } from "../../core/utils.js";
import { ChatMessage } from "../../documents/chat-message.js";

export const LOCATIONS = ["legs", "torso", "torso", "torso", "arms", "head"];
const TRACKING = { character: "trackPcAmmo", npc: "trackNpcAmmo", vehicle: "trackVehicleAmmo" };

/** How the test answers the next roll dialog: `{cancel, ammoDice}`. */
export const nextDialog = { answer: {} };

export const tracksAmmo = (actor) => game.settings.get("t2k4e", TRACKING[actor.type]);

/** Base dice first, then ammo dice, then the location die. */
class YearZeroRoll extends Roll {
  shown(flavor) {
    return this.dice.filter((die) => die.flavor === flavor).map((die) => die.total);
  }

  get ammoSpent() {
    return this.shown("ammo").reduce((sum, face) => sum + face, 0);
  }

  get jamCount() {
    const ones = (flavor) => this.shown(flavor).filter((face) => face === 1).length;
    return ones("ammo") && ones("ammo") + ones("base");
  }

  get pushed() {
    return this.options.pushes > 0;
  }

  /** Ones, successes and the location stay. */
  async pushedCopy() {
    const data = structuredClone(this.toJSON());
    for (const [index, { flavor, total, faces }] of this.dice.entries()) {
      if (flavor === "location" || total === 1 || total >= 6) continue;
      data.results[index] = (await new Roll(`1d${faces}`).evaluate()).dice[0].results;
    }
    data.options.pushes += 1;
    return revive(Roll.fromData(data));
  }

  /** The speaker is whoever the user has selected, which need not be who rolled. */
  toMessage() {
    const content = `${escapeHTML(this.options.name)}${this.html}`;
    return super.toMessage({ speaker: ChatMessage.getSpeaker(), content });
  }
}

const revive = (roll) => Object.setPrototypeOf(roll, YearZeroRoll.prototype);

/** Foundry gives a message's rolls their own class back. The stand-in's core knows only `Roll`. */
export class ChatMessageWithDice extends ChatMessage {
  prepareDerivedData() {
    super.prepareDerivedData();
    for (const roll of this.rolls) if ("pushes" in roll.options) revive(roll);
  }
}

/** A step down shrinks the larger die, and drops a d6 unless it is the last. A step up grows the smaller. */
function step(given, modifier) {
  const sizes = given.filter(Boolean);
  for (let left = modifier; left !== 0; left -= Math.sign(left)) {
    if (!Number.isInteger(left)) throw new Error(`A modifier of ${modifier} is no number of die steps`);
    sizes.sort((a, b) => b - a);
    if (left > 0) sizes[1] = sizes[1] ? Math.min(12, sizes[1] + 2) : 6;
    else if (sizes[0] > 6) sizes[0] -= 2;
    else sizes.length = 1;
  }
  return sizes;
}

export const T2KRoller = {
  async taskCheck({ title, actor, item, attribute = 0, skill = 0, rof = 0, modifier = 0, locate = false }) {
    const { cancel, ammoDice = 0 } = await nextDialog.answer;
    if (cancel) return null;
    const dice = [
      ...step([attribute, skill], modifier).map((size) => `1d${size}[base]`),
      ...Array(Math.min(rof, ammoDice)).fill("1d6[ammo]"),
      ...(locate ? ["1d6[location]"] : []),
    ];
    const options = { name: title, pushes: 0, actorId: actor?.id, itemId: item?.id };
    if (actor?.token) options.tokenKey = `${actor.token.parent.id}.${actor.token.id}`;
    return (await new YearZeroRoll(dice.join(" + "), {}, options).evaluate()).toMessage();
  },
};

/** It looks for the weapon on the gunner, so pushing a vehicle's gun costs no ammunition or reliability. */
export async function rollPush(message) {
  const roll = await message.rolls[0].pushedCopy();
  const { actorId, tokenKey, itemId } = roll.options;
  const [scene, token] = tokenKey?.split(".") ?? [];
  const actor = tokenKey ? game.scenes.get(scene).tokens.get(token).actor : game.actors.get(actorId);
  const before = message.getFlag("t2k4e", "data") ?? {};
  const item = actor.items.get(itemId);
  const ammo = actor.items.get(before.ammo ?? item?.system.mag?.target);

  message.delete();
  const next = await roll.toMessage();
  const data = {};
  if (item && roll.jamCount) {
    const value = Math.max(0, item.system.reliability.value - roll.jamCount);
    data.reliabilityChange = value - item.system.reliability.value;
    await item.update({ "system.reliability.value": value });
  }
  if (ammo && tracksAmmo(actor)) {
    const spent = before.ammoSpent ?? 0;
    data.ammoSpent = spent + (await ammo.updateAmmo(-Math.max(1, roll.ammoSpent) - spent));
    data.ammo = ammo.id;
  }
  if (Object.keys(data).length) await next.setFlag("t2k4e", "data", data);
  return next;
}
