/** An attack counts when its d20 is rolled: a dialog can be dismissed, and a card rolls again without a use. */

import { mayUse } from "../../sync/play.js";
import { expectHeard, follow, on } from "./hooks.js";
import { hookMidi, isHidden, isSameSwing, noteUse } from "./midi.js";
import { count, gearFor, isAttack, prepare } from "./rolls.js";

/** How long the attack hook may take. After posting the roll, the system waits for Foundry's server first. */
const HOOK_MILLISECONDS = 5000;

/** Veto, penalize and count attacks. */
export function hookAttacks() {
  hookMidi();
  follow("preUseActivity", (activity, usage) => {
    if (!isAttack(activity)) return true;
    noteUse(activity, usage);
    return mayUse(gearFor(activity));
  });
  follow("preRollAttackV2", (config) => prepare(config, gearFor(config.subject)));
  follow("rollAttackV2", (rolls, { subject, ammoUpdate }) => {
    if (subject && !isSameSwing(subject, rolls[0], ammoUpdate))
      count(rolls[0], gearFor(subject), isHidden(subject));
  });

  // Unlike `createChatMessage`, this fires only in the tab that rolled.
  on("preCreateChatMessage", (message) => {
    if (message.type !== "attack" && message.flags.dnd5e?.roll?.type !== "attack") return;
    if (message.isAuthor) setTimeout(expectHeard, HOOK_MILLISECONDS, ["preRollAttackV2", "rollAttackV2"]);
  });
}
