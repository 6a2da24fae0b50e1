/** Checks: those made with a tool or device are uses of it, and worn armor hampers those of Dexterity. */

import { gearAt } from "../../documents/mirror.js";
import { effect } from "../../sync/play.js";
import { wornBy } from "./armor.js";
import { follow, on } from "./hooks.js";
import { count, prepare } from "./rolls.js";
import { toolItem } from "./skills.js";

const DEVICES = ["tool", "electronics", "machinery"];

/** Veto, penalize and count checks. */
export function hookChecks() {
  // It precedes skill and tool checks too. A tool that the system has no key for fires nothing else.
  follow("preRollAbilityCheckV2", (config) => {
    if (config.ability === "dex" && isHampered(config.subject)) config.disadvantage = true;
    const gear = toolFor(config);
    if (!gear) return true;
    // The hooks that follow a check do not name its item.
    Object.assign(config.rolls[0].options, { gearwear: gear.key });
    return prepare(config, gear);
  });
  for (const hook of ["rollToolCheckV2", "rollSkillV2", "rollAbilityCheck"]) {
    follow(hook, (rolls) => count(rolls[0], gearAt(rolls[0].options.gearwear ?? "")));
  }

  on("dnd5e.preConfigureInitiative", (actor, { options }) => {
    if ((actor.system.attributes.init?.ability || "dex") === "dex" && isHampered(actor)) {
      options.disadvantage = true;
    }
  });
}

/**
 * Whether an actor's worn armor gives disadvantage on Dexterity.
 * @param {Loose | undefined} actor
 */
function isHampered(actor) {
  return Boolean(actor && wornBy(actor).some((gear) => effect(gear, "dex_disadvantage")));
}

/**
 * The tool or device that a check is made with, if any.
 * @param {Loose} config
 */
function toolFor({ item, tool, subject, event, gearwearMending }) {
  const used = item ?? (tool && toolItem(subject, tool)) ?? itemOfCard(event);
  // An item's card may ask others for a check, and tools that are being mended are not in use.
  if (!used?.actor || used.actor.uuid !== subject?.uuid || used.uuid === gearwearMending) return null;
  const gear = gearAt(used.uuid);
  return used.type === "tool" || DEVICES.includes(gear?.view?.kind ?? "") ? gear : null;
}

/**
 * The item whose chat card was clicked.
 * @param {Loose | undefined} click
 * @returns {Loose | undefined}
 */
function itemOfCard(click) {
  const id = click?.target?.closest?.("[data-message-id]")?.dataset.messageId;
  return /** @type {Loose | undefined} */ (game.messages.get(id))?.getAssociatedItem?.();
}
