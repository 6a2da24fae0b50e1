/** An attack is vetoed and penalized as it starts, and counted once its dice have fallen. */

import { t } from "#web/i18n/text.js";
import { noteRequirement, wrap } from "../../sync/health.js";
import { mayUse, rollModifier } from "../../sync/play.js";
import { withdraw } from "./bucket.js";
import { gameAid, slug } from "./rows.js";
import { attackFor, reportAttack, weaponFor } from "./weapons.js";

const ATTACK_LINK = /^\[(@[^@]*@)?[AMR]:/;
const MESSAGE_MILLISECONDS = 2000;

/** @type {Map<Loose, import("./weapons.js").Attack & {shots?: number}>} Begun in this tab, by their arguments. */
const unrolled = new Map();
/** @type {Set<(isPrivate: boolean) => void>} Rolled, but only their chat message says who may see it. */
const unreported = new Set();

/** Wrap the system's attack and roll functions. */
export function wrapAttacks() {
  const aid = gameAid();
  noteRequirement("GURPS.findAttack", typeof aid.findAttack === "function");
  if (typeof aid.findAttack !== "function") return;
  wrap("GURPS.actionFuncs.attack", aid.actionFuncs, { before: begin, after: end, vetoed: false });
  wrap("GURPS.setLastTargetedRoll", aid, { after: rolled });

  Hooks.on("preCreateChatMessage", (message) => {
    if (message.isRoll) for (const report of unreported) report(message.whisper.length > 0);
  });
  // The system asks how many shots, and keeps the answer to itself unless the burst hits.
  document.addEventListener("input", ({ target }) => {
    const asking = [...unrolled.values()].at(-1);
    if (asking && target instanceof HTMLInputElement && target.matches("dialog input[name=number]")) {
      asking.shots = target.valueAsNumber;
    }
  });
}

/**
 * Veto an attack, or return its arguments with the penalty added.
 * @param {Loose[]} given
 */
function begin([call]) {
  const { action, actor } = call;
  // With `action.calcOnly` the system only asks for the level.
  if (!actor || !action?.name || action.calcOnly) return undefined;
  const attack = attackFor(actor, action);
  if (!attack) return undefined;
  const gear = weaponFor(attack);
  if (!mayUse(gear)) return false;
  withdraw(t("Penalty"));
  const ours = { ...call, action: penalized(action, rollModifier(gear)) };
  unrolled.set(ours, attack);
  return [ours];
}

/**
 * Forget a finished attack, and clear a penalty that it left in the bucket.
 * @param {Loose[]} given
 */
function end([call]) {
  if (unrolled.delete(call) && !unrolled.size) withdraw(t("Penalty"));
}

/**
 * An action with a wear modifier.
 * @param {Loose} action
 * @param {number} modifier
 */
function penalized(action, modifier) {
  if (!modifier) return action;
  if (!action.mod) return { ...action, mod: String(modifier), desc: t("Penalty") };
  // An action has room for one modifier, and this one's may be a formula such as "+@margin".
  gameAid().ModifierBucket.addModifier(modifier, t("Penalty"));
  return action;
}

/**
 * Count an attack that this tab rolled. Every tab hears of every success roll, and the last argument is true
 * in the roller's alone.
 * @param {unknown[]} given
 */
function rolled([data, actorId, tokenId, isOwn]) {
  const { chatthing, thing, rtotal, rof } = /** @type {Loose} */ (data);
  if (isOwn !== true || !ATTACK_LINK.test(chatthing)) return;
  const [call, attack] =
    [...unrolled].findLast(
      ([, { actor, name }]) =>
        (actor.token && tokenId ? actor.token.id === tokenId : actor.id === actorId) &&
        slug(name) === slug(thing),
    ) ?? [];
  if (!call || !attack) return;
  const natural = rtotal >= 3 && rtotal <= 18 ? { dice: "3d6", result: rtotal } : null;
  // A shotgun's "3x9" is three shots.
  const most = Number.parseInt(attack.row.rofText ?? attack.row.rof, 10) || 1;
  const chosen = Number.parseInt(rof, 10) || (attack.shots ?? most);
  const rounds = Math.min(most, Math.max(1, Math.trunc(chosen) || 1));
  const report = (/** @type {boolean} */ isPrivate) => {
    if (unreported.delete(report)) reportAttack(attack, natural, { rounds, private: isPrivate });
  };
  unreported.add(report);
  setTimeout(report, MESSAGE_MILLISECONDS, true);
}
