/** What a person does with Twilight: 2000's sheets and chat cards. */

import { actorAt, withDice } from "../../player.js";
import { nextDialog, rollPush } from "./dice.js";

const told = (message) =>
  message?.isRoll
    ? {
        id: message.id,
        title: message.rolls[0].options.name,
        dice: message.rolls[0].dice.filter(({ flavor }) => flavor === "base").map(({ faces }) => faces),
      }
    : null;

export async function fire(uuid, faces, { gunner, ...answer }) {
  const item = fromUuidSync(uuid);
  if (!item?.isOwner) throw new Error(`${game.user.name} has no item ${uuid} to attack with`);
  nextDialog.answer = answer;
  const attack = () => (gunner ? item.rollAttack(null, actorAt(gunner)) : item.rollAttack({}, item.actor));
  return told(await withDice(faces, attack));
}

export async function push(id, faces) {
  return told(await withDice(faces, () => rollPush(game.messages.get(id))));
}

/** As "Apply Damage" on a roll's card. */
export async function wound(uuid, amount, attack) {
  await actorAt(uuid).applyDamage(amount, { armorModifier: 0, barriers: [], ...attack });
}
