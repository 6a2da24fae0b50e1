/** The server's descriptions of its rule sets, fetched once. */

import { t } from "../i18n/text.js";

/** @type {Gearwear.RuleSetInfo[]} */
let known = [];

/**
 * Ask for every rule set's description.
 * @param {Gearwear.Requester} host
 * @returns {Promise<Gearwear.RuleSetInfo[]>}
 */
export async function fetchRuleSets(host) {
  known = (await host.request({ type: "catalog" })).rulesets;
  return known;
}

/**
 * One rule set's description. It is asked for only if it is not known yet.
 * @param {Gearwear.Requester} host
 * @param {string} id
 */
export async function ruleSet(host, id) {
  const named = (/** @type {Gearwear.RuleSetInfo} */ rules) => rules.id === id;
  const found = known.find(named) ?? (await fetchRuleSets(host)).find(named);
  if (!found) throw new Error(t("Rules.Unknown", { id }));
  return found;
}
