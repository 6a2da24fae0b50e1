/** Imitates dnd5e 5.3. With V1 sheets it differs only in the sheets, which are those of 4.x. */

import { Actor5e } from "./actor.js";
import { DND5E } from "./config.js";
import { D20Roll, DamageRoll } from "./dice.js";
import { Item5e } from "./item.js";
import { SHEETS } from "./sheets.js";

export * as player from "./player.js";

const types = (...names) => Object.fromEntries(names.map((name) => [name, {}]));

export const manifest = {
  id: "dnd5e",
  title: "Fifth Edition (stand-in)",
  version: "5.3.3",
  documentTypes: {
    Actor: types("character", "npc", "vehicle", "group", "encounter"),
    Item: types("weapon", "equipment", "consumable", "tool", "loot", "container", "feat", "spell", "class"),
  },
};

export function install(framework) {
  Hooks.once("init", () => {
    CONFIG.DND5E = DND5E;
    Object.assign(CONFIG.Dice, { D20Roll, DamageRoll });
    const { item, actor, vehicle } = SHEETS[framework];
    Object.assign(CONFIG.Actor, { documentClass: Actor5e, sheetClass: actor, sheetClasses: { vehicle } });
    Object.assign(CONFIG.Item, { documentClass: Item5e, sheetClass: item });
  });
}
