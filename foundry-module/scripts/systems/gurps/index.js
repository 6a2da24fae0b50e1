/** GURPS Game Aid. It has no hooks for rolls or damage, so functions of its own are wrapped. */

import { wrapAttacks } from "./attacks.js";
import { wrapDamage } from "./damage.js";
import { isEquipment, touchesRows } from "./rows.js";
import { skills } from "./skills.js";
import { watchTransfers } from "./transfers.js";

/** @type {Partial<GameSystem>} */
export const gurps = {
  install() {
    // The system sets some of them up in its own `init` hooks.
    Hooks.once("setup", () => {
      wrapAttacks();
      wrapDamage();
    });
    watchTransfers();
  },
  // Wounds reach armor, but a blow aimed at a sword or a radio is for the Hit button.
  reports: ["attacks"],
  isPhysical: isEquipment,
  concernsGear: (_, changed) => touchesRows(changed),
  checkDice: "3d6",
  skills,
  anchors: [],
};
