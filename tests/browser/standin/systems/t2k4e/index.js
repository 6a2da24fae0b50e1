/** Imitates Twilight: 2000 4e 14.0.0, whose sheets are all V1. */

import { ActorT2K } from "./actor.js";
import { ChatMessageWithDice, T2KRoller } from "./dice.js";
import { ItemT2K } from "./item.js";
import { ActorSheetT2KCharacter, ActorSheetT2KVehicle, ItemSheetT2K } from "./sheets.js";

export * as player from "./player.js";

const types = (...names) => Object.fromEntries(names.map((name) => [name, {}]));

export const manifest = {
  id: "t2k4e",
  title: "Twilight: 2000 (stand-in)",
  version: "14.0.0",
  documentTypes: {
    Actor: types("character", "npc", "vehicle", "unit", "party"),
    Item: types("weapon", "armor", "ammunition", "grenade", "gear", "specialty", "injury"),
  },
};

export function install() {
  Hooks.once("init", () => {
    game.t2k4e = { roller: T2KRoller };
    Object.assign(CONFIG.Actor, {
      documentClass: ActorT2K,
      sheetClass: ActorSheetT2KCharacter,
      sheetClasses: { vehicle: ActorSheetT2KVehicle },
    });
    Object.assign(CONFIG.Item, { documentClass: ItemT2K, sheetClass: ItemSheetT2K });
    CONFIG.ChatMessage.documentClass = ChatMessageWithDice;
    const tracking = { trackPcAmmo: true, trackNpcAmmo: false, trackVehicleAmmo: true };
    for (const [key, isOn] of Object.entries(tracking))
      game.settings.register("t2k4e", key, { scope: "world", type: Boolean, default: isOn });
  });
}
