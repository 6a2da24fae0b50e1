/** What a person does with dnd5e's sheets and chat cards. */

import { actorAt, withDice } from "../../player.js";
import { nextDialog } from "./dice.js";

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

export function rollDamage(uuid, faces) {
  return roll(faces, () => attackOf(uuid).rollDamage());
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
