/** The skills that a character can mend gear with, and the system's own roll against one. */

import { t } from "#web/i18n/text.js";
import { withdraw } from "./bucket.js";
import { gameAid, rowsOf } from "./rows.js";

const OTHER_SPECIALTY = -4;
const UNTRAINED = -5;

const ARMOURY = { name: "Armoury", pattern: /^armou?ry\b/i };
const ELECTRONICS = { name: "Electronics Repair", pattern: /^electronics repair\b/i };
const MECHANIC = { name: "Mechanic", pattern: /^mechanic\b/i };
const MACHINIST = { name: "Machinist", pattern: /^machinist\b/i };

/**
 * The skill that mends gear, by its variety or else by its kind. Without a `specialty`, any will do.
 * @type {Record<string, {name: string, pattern: RegExp, specialty?: RegExp, also?: RegExp}>}
 */
const TRADES = {
  firearm: { ...ARMOURY, specialty: /small arms/i },
  heavy: { ...ARMOURY, specialty: /heavy weapons/i },
  guided: { ...ARMOURY, specialty: /heavy weapons/i },
  bow: { ...ARMOURY, specialty: /missile weapons/i },
  melee: { ...ARMOURY, specialty: /melee weapons/i, also: /^smith\b/i },
  shield: { ...ARMOURY, specialty: /armou?r|melee weapons/i, also: /^(smith|carpentry)\b/i },
  armor: { ...ARMOURY, specialty: /body armou?r|battlesuits/i, also: /^leatherworking\b/i },
  electronics: ELECTRONICS,
  radio: { ...ELECTRONICS, specialty: /comm/i },
  computer: { ...ELECTRONICS, specialty: /computer/i },
  sensor: { ...ELECTRONICS, specialty: /sensor/i },
  night_optic: { ...ELECTRONICS, specialty: /sensor/i },
  tool: { ...MACHINIST, also: /^(smith|mechanic)\b/i },
  machinery: { ...MECHANIC, also: /^(machinist|electrician)\b/i },
  vehicle: MECHANIC,
};

/**
 * An actor's skills for mending an item, the best fitting first.
 * @param {Loose} actor
 * @param {Gearwear.View} view
 * @returns {Gearwear.Skill[]}
 */
export function skills(actor, view) {
  const trade = TRADES[view.traits.variety] ?? TRADES[view.kind ?? ""] ?? MECHANIC;
  const fitting = [];
  const others = [];
  for (const { name, level, import: imported } of rowsOf(actor.system.skills)) {
    const known = Number.parseInt(level || imported, 10);
    if (!(known > 0)) continue; // A folder of skills has no level.
    const specialty = name.match(/\((.*)\)/)?.[1];
    if (!trade.pattern.test(name) && !trade.also?.test(name)) others.push(skill(actor, name, known));
    else if (trade.pattern.test(name) && specialty && trade.specialty?.test(specialty) === false) {
      fitting.push(skill(actor, t("gurps.Default", { skill: name }), known + OTHER_SPECIALTY));
    } else fitting.push(skill(actor, name, known));
  }
  const iq = Number(actor.system.attributes?.IQ?.value);
  if (iq > 0) fitting.push(skill(actor, t("gurps.Default", { skill: trade.name }), iq + UNTRAINED));
  return [...fitting.sort((a, b) => b.by.skill - a.by.skill), ...others];
}

/**
 * @param {Loose} actor
 * @param {string} name
 * @param {number} level
 * @returns {Gearwear.Skill}
 */
function skill(actor, name, level) {
  const label = `${name}: ${level}`;
  const { performAction, lastTargetedRolls } = gameAid();
  // The server rolls if the system cannot, and the system makes no roll against a level under 1.
  if (!performAction || !lastTargetedRolls || level < 1) return { id: name, label, by: { skill: level } };
  return { id: name, label, by: { skill: level }, roll: ({ target }) => roll(actor, name, level, target) };
}

/**
 * Roll against a skill. The chat card shows the job's modifiers, so that it agrees with the outcome. The
 * server applies them itself, so it is told only of the skill and of what the player had in the modifier
 * bucket.
 * @param {Loose} actor
 * @param {string} name
 * @param {number} level
 * @param {number | null} target
 */
async function roll(actor, name, level, target) {
  const aid = gameAid();
  const job = (target ?? level) - level;
  const modifier = job ? { mod: String(job), desc: t("gurps.Job") } : {};
  const before = aid.lastTargetedRolls[actor.id];
  await aid.performAction(
    { type: "skill-spell", name, target: level, isSkillOnly: true, ...modifier },
    actor,
  );
  withdraw(t("gurps.Job"));
  // It answers false both for a failure and for a roll that was cancelled.
  const made = aid.lastTargetedRolls[actor.id];
  if (made === before || made.fromUser !== game.user.id) return null;
  return { natural: { check: { dice: "3d6", result: made.rtotal } }, by: { skill: made.finaltarget - job } };
}
