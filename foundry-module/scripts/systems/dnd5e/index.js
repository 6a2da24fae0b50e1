/** Fifth edition. Its hooks are synchronous, and fire only in the tab that acts. */

import { applyToActors } from "./defense.js";
import { hookRolls } from "./rolls.js";
import { skills } from "./skills.js";

/** @type {Partial<GameSystem>} */
export const dnd5e = {
  install() {
    hookRolls();
    applyToActors();
  },
  reports: ["attacks", "damage"],
  isVehicle: (actor) => String(actor.type) === "vehicle",
  isPhysical: (item) => "quantity" in item.system,
  concernsGear: (actor) => String(actor.type) === "vehicle",
  checkDice: "1d20",
  skills,
  anchors: ["section.description.tab", ".sheet-body"],
};
