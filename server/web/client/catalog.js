/** The server's descriptions of its rule sets, fetched once. */

import { t } from "../i18n/text.js";

/** @type {Gearwear.RuleSet[]} */
let known = [];

/**
 * @param {Pick<Gearwear.Desk, "request">} desk
 * @returns {Promise<Gearwear.RuleSet[]>}
 */
export async function fetchRuleSets(desk) {
  known = (await desk.request({ type: "catalog" })).rulesets;
  return known;
}

/**
 * @param {Pick<Gearwear.Desk, "request">} desk
 * @param {string} id
 */
export async function ruleSet(desk, id) {
  const named = (/** @type {Gearwear.RuleSet} */ rules) => rules.id === id;
  const found = known.find(named) ?? (await fetchRuleSets(desk)).find(named);
  if (!found) throw new Error(t("Rules.Unknown", { id }));
  return found;
}
