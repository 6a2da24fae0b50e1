/** Imitates GURPS Game Aid 0.18, whose sheets are V1 and which has no hooks for rolls or damage. */

import { GurpsActor } from "./actor.js";
import { ApplyDamageDialog } from "./damage.js";
import { GURPS } from "./rolls.js";
import { GurpsActorSheet, GurpsItemSheet } from "./sheets.js";

export * as player from "./player.js";

const types = (...names) => Object.fromEntries(names.map((name) => [name, {}]));

export const manifest = {
  id: "gurps",
  title: "GURPS Game Aid (stand-in)",
  version: "0.18.22",
  documentTypes: {
    // Those that start with "gcs" are from version 1.0.
    Actor: types("character", "enemy", "gcsCharacter", "gcsLoot"),
    Item: types("equipment", "feature", "skill", "spell", "gcsEquipment"),
  },
};

export function install() {
  globalThis.GURPS = GURPS;
  Hooks.once("init", () => {
    GURPS.ApplyDamageDialog = ApplyDamageDialog;
    Object.assign(CONFIG.Actor, { documentClass: GurpsActor, sheetClass: GurpsActorSheet });
    CONFIG.Item.sheetClass = GurpsItemSheet;
    // A later version that has renamed something.
    delete GURPS[localStorage.getItem("gurps.without")];
  });
  Hooks.once("ready", () => {
    game.socket.on("system.gurps", ({ chatdata, actorid, tokenid }) => {
      GURPS.setLastTargetedRoll?.(chatdata, actorid, tokenid, false);
    });
  });
}
