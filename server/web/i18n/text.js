/**
 * Wording and numbers for people to read. All wording comes from a language file, through the host's
 * translator.
 */

/** @type {(key: string, values: object) => string} */
let translate = (key) => key;

/**
 * Set the translator. Call it before anything is drawn.
 * @param {typeof translate} translator
 */
export function useTranslator(translator) {
  translate = translator;
}

/**
 * A translator for a page that has none of its own.
 * @param {object} wording The content of a language file.
 * @returns {typeof translate}
 */
export function translatorOf(wording) {
  return (key, values) => {
    const text = key.split(".").reduce((branch, name) => Object(branch)[name], wording);
    return String(text ?? key).replace(/{(\w+)}/g, (_, name) => String(Reflect.get(values, name)));
  };
}

/**
 * The wording under a key, with its placeholders filled in.
 * @param {string} key
 * @param {object} [values]
 */
export function t(key, values = {}) {
  return translate(`GEARWEAR.${key}`, values);
}

/**
 * A number in the reader's format, rounded for show.
 * @param {number} value
 */
export function number(value) {
  return value.toLocaleString(undefined, { maximumFractionDigits: value < 1 ? 2 : 1 });
}

/**
 * An amount with its noun, such as "1 part" or "3 parts".
 * @param {string} key
 * @param {number} amount
 */
export function counted(key, amount) {
  const count = number(amount);
  return t(`${key}.${count === number(1) ? "One" : "Many"}`, { count });
}

/**
 * A chance as a percentage. Only a sure thing reads 100%, and only an impossible one 0%.
 * @param {number} chance
 */
export function percent(chance) {
  if (chance > 0 && chance < 0.01) return "<1%";
  if (chance > 0.99 && chance < 1) return ">99%";
  return `${Math.round(chance * 100)}%`;
}

/**
 * Parts, supplies, money and hours, leaving out what is nil.
 * @param {Record<string, number>} [resources]
 */
function amounts(resources = {}) {
  const names = ["parts", "supplies", "money", "hours"].filter((name) => resources[name]);
  return names.map((name) => counted(`Amount.${name}`, resources[name]));
}

/**
 * What was spent, and then what was gained, each as an amount in words.
 * @param {Record<string, number>} [spent]
 * @param {Record<string, number>} [gained]
 */
export function costs(spent, gained) {
  return [...amounts(spent), ...amounts(gained).map((amount) => t("Quote.Gain", { amount }))];
}

/**
 * Short phrases as one line, with a dot between them. Empty ones are left out.
 * @param {...unknown} phrases
 */
export function dotted(...phrases) {
  return phrases.filter(Boolean).join(" · ");
}

/**
 * A rule set's wire name as words: `short_rest` is "Short rest".
 * @param {string} name
 */
export function words(name) {
  const spaced = name.replaceAll("_", " ").replace(/\b(hp|ht|dc|gp)\b/g, (short) => short.toUpperCase());
  return spaced.charAt(0).toUpperCase() + spaced.slice(1);
}

/**
 * The message of whatever was thrown.
 * @param {unknown} error
 */
export function reason(error) {
  return error instanceof Error ? error.message : String(error);
}

const CAUSES = [
  "track",
  "set",
  "sync",
  "copy",
  "merge",
  "struck",
  "advance",
  "work",
  "adopt",
  "retrace",
  "retract",
  "match",
  "end_scene",
];

/**
 * A request's type, as a GM would call it.
 * @param {string} cause
 */
export function causeName(cause) {
  return CAUSES.includes(cause) ? t(`Cause.${cause}`) : words(cause);
}
