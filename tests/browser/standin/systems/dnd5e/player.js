/** What a person does with dnd5e's sheets and chat cards. */

import { actorAt, withDice } from "../../player.js";
import { damagesIn, nextDialog } from "./dice.js";

export { revert, transform } from "./forms.js";
export { midiApplyDamage, midiAttack, midiCalculateDamage } from "./midi.js";
export { useTidy } from "./tidy.js";

function attackOf(uuid) {
  const item = fromUuidSync(uuid);
  if (!item?.isOwner) throw new Error(`${game.user.name} has no item ${uuid} to attack with`);
  return item.system.activities.getByType("attack")[0];
}

async function roll(faces, start, answer = {}) {
  nextDialog.answer = answer;
  const [first] = (await withDice(faces, start)) ?? [];
  nextDialog.answer = {};
  return first ? { formula: first.formula, total: first.total, die: first.dice[0]?.total } : null;
}

const typed = (value, type) => [{ value, type, properties: new Set() }];

export function attack(uuid, faces, { fromCard, ...answer }) {
  return roll(faces, () => (fromCard ? attackOf(uuid).rollAttack() : attackOf(uuid).use()), answer);
}

export function hurl(uuid, faces) {
  return roll(faces, () => attackOf(uuid).rollAttack({ attackMode: "thrown" }));
}

/** What a module does that rerolls the latest attack in its own chat message. */
export async function rerollInChat(face) {
  const message = game.messages.contents.findLast(({ flags }) => flags.dnd5e?.roll?.type === "attack");
  const [first] = message.rolls;
  const again = await withDice([face], () => new Roll(first.formula, {}, first.options).evaluate());
  await message.update({ rolls: [JSON.stringify(again)] });
}

export function rollDamage(uuid, faces, isCritical = false) {
  return roll(faces, () => attackOf(uuid).rollDamage({ isCritical }));
}

/** The tray of the last damage card, which previews before it applies. Resolves with what it showed. */
export async function useTray(uuid, { apply = false, ignore = [], multiplier = 1 } = {}) {
  const card = game.messages.contents.findLast(({ flags }) => flags.dnd5e?.roll?.type === "damage");
  const options = { multiplier, ignore: { modification: new Set(ignore) } };
  const damages = damagesIn(card.rolls);
  const { amount } = actorAt(uuid).calculateDamage(damages, options);
  if (apply) await actorAt(uuid).applyDamage(damages, { ...options, origin: card });
  return amount;
}

/** A check that the card of a device or tool asks for, which names the item only by the click's place. */
export async function checkFromCard(uuid, roller, faces) {
  const card = await ChatMessage.create({ content: "Check" });
  card.getAssociatedItem = () => fromUuidSync(uuid);
  const target = document.querySelector(`[data-message-id="${card.id}"]`);
  return roll(faces, () => actorAt(roller).rollAbilityCheck({ ability: "int", event: { target } }));
}

export function itemCheck(uuid, faces) {
  return roll(faces, () => fromUuidSync(uuid).rollToolCheck());
}

export function skillCheck(uuid, skill, faces) {
  return roll(faces, () => actorAt(uuid).rollSkill({ skill }));
}

/** Drag an item to an actor's sheet, which moves it. dnd5e stacks only consumables of one compendium entry. */
export async function drop(uuid, recipient) {
  const [item, actor] = [fromUuidSync(uuid), actorAt(recipient)];
  if (!Hooks.call("dropActorSheetData", actor, actor.sheet, { type: "Item", uuid })) return;
  const data = (item.actor.type === "npc" ? item.asGear() : item).toObject();
  const stack =
    data.type === "consumable" && actor.itemTypes.consumable.find(({ name }) => name === data.name);
  if (stack) await stack.update({ "system.quantity": stack.system.quantity + data.system.quantity });
  else await actor.createEmbeddedDocuments("Item", [data]);
  await item.delete();
}

export function toolCheck(uuid, tool, faces) {
  return roll(faces, () => actorAt(uuid).rollToolCheck({ tool }));
}

export function previewDamage(uuid, amount, type) {
  return actorAt(uuid).calculateDamage(typed(amount, type), {}).amount;
}

export async function applyDamage(uuid, amount, type) {
  await actorAt(uuid).applyDamage(type ? typed(amount, type) : amount, {});
}

export async function shortRest(uuid) {
  await actorAt(uuid).shortRest();
}
