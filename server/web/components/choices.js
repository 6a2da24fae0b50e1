/** The fixed lists that forms offer. */

import { t } from "../i18n/text.js";

export const KINDS = [
  "firearm",
  "bow",
  "melee",
  "armor",
  "shield",
  "tool",
  "electronics",
  "machinery",
  "vehicle",
];

export const ENVIRONMENTS = ["sheltered", "field", "harsh", "extreme"];

export const GRADES = ["new", "used", "wasteland"];

/**
 * Values with their wording, as `select` takes them.
 * @param {string} topic
 * @param {string[]} values
 * @returns {[string, string][]}
 */
export function choices(topic, values) {
  return values.map((value) => [value, t(`${topic}.${value}`)]);
}
