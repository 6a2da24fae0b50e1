/** Cuts sheets and chat messages down to the server's allowlist, so that nothing else leaves the game. */

import { memory } from "./memory.js";

const ROW = /^repeating_([^_]+)_(?:-.{19}|[^_]+)_(.+)$/;
const FIELD = /\{\{([^=}]+)=(.*?)\}\}(?!\})/gs;
const ROLL_REFERENCE = /\$\[\[(\d+)\]\]/g;
const LONGEST_VALUE = 600;

/**
 * A table's own entry. Inherited ones are ignored, since a sheet may call something "constructor".
 * @param {Loose} table
 * @param {string} name
 */
function lookUp(table, name) {
  return Object.keys(table).includes(name) ? table[name] : undefined;
}

/**
 * A copy of a record with only the named keys.
 * @param {Loose} record
 * @param {string[]} names
 */
function pickKeys(record, names) {
  return Object.fromEntries(Object.entries(record).filter(([name]) => names.includes(name)));
}

/**
 * Whether the allowlist has an attribute of this name.
 * @param {string} attribute
 */
export function concernsGear(attribute) {
  const allowlist = memory().sieve;
  const name = String(attribute).toLowerCase();
  const [, section, field] = ROW.exec(name) ?? [];
  if (!allowlist) return false;
  if (section) return lookUp(allowlist.rows, section)?.includes(field);
  return name === "store" || allowlist.attributes.includes(name);
}

/**
 * A character's allowed attributes, as pairs of name and value.
 * @param {Roll20Object} character
 */
export function gearRows(character) {
  return findObjs({ _type: "attribute", _characterid: character.id })
    .map((attribute) => [String(attribute.get("name")), attribute.get("current")])
    .filter(([name]) => concernsGear(name))
    .map(([name, value]) => {
      if (name === "store") return [name, gearRecords(value)];
      return [name, String(value).slice(0, LONGEST_VALUE)];
    });
}

/**
 * The gear in a D&D 2024 sheet's `store`, the one attribute that holds the whole character. Blank if it is
 * unreadable.
 * @param {Loose} value
 */
function gearRecords(value) {
  const store = decoded(value);
  const records = decoded(store?.integrants?.integrants);
  if (!records) return "";
  const all = Object.fromEntries(Object.entries(records).map(([id, record]) => [id, decoded(record)]));
  const kept = Object.entries(all).flatMap(([id, record]) => {
    const fields = lookUp(memory().sieve.records, record?.type);
    if (!fields) return [];
    const isGear = record.type === "Item" || !record.parentID || all[record.parentID]?.type === "Item";
    return isGear ? [[id, pickKeys(record, ["type", ...fields])]] : [];
  });
  const npc = pickKeys(store.npc ?? {}, ["acNotes"]);
  return { integrants: { integrants: Object.fromEntries(kept) }, npc };
}

/**
 * A value with every layer of JSON undone, or nothing if it is malformed. The 2024 sheet may encode its data
 * twice.
 * @param {unknown} value
 * @returns {Loose | undefined}
 */
function decoded(value) {
  try {
    return typeof value === "string" ? decoded(JSON.parse(value)) : value;
  } catch {
    return undefined;
  }
}

/**
 * The allowed parts of a chat message that is a weapon attack, or null for any other message.
 * @param {Loose} message
 * @returns {{template: string, fields: Record<string, string>, rolls: Loose, characterId?: string, name?: string} | null}
 */
export function attackIn(message) {
  const template = message.type === "advancedroll" ? message.type : message.rolltemplate;
  const wanted = template && memory().sieve && lookUp(memory().sieve.templates, template);
  if (!wanted) return null;
  const { fields, rolls } = template === "advancedroll" ? beaconParts(message) : templateParts(message);
  const required = Object.entries(wanted.requires);
  if (!required.every(([name, pattern]) => new RegExp(pattern).test(fields[name] ?? ""))) return null;
  if (fields.spelllevel || fields.spell) return null;

  const kept = pickKeys(fields, wanted.fields);
  const text = Object.values(kept).join();
  const numbers = Array.from(text.matchAll(ROLL_REFERENCE), (match) => match[1]);
  const linkedId = /\(~(-[\w-]{19})\|/.exec(fields.rname)?.[1];
  const trailing = /(?:^|\s)charname=(.*)$/.exec(message.content)?.[1].trim();
  return {
    template,
    fields: kept,
    rolls: pickKeys(rolls, numbers),
    characterId: message.rolledByCharacterId || message.characterId || linkedId,
    name: fields.charname || fields.character_name || fields.characterName || trailing || fields.name,
  };
}

/**
 * The fields and rolls of a message that uses a roll template.
 * @param {Loose} message
 */
function templateParts({ content, inlinerolls = [] }) {
  const matches = [...content.matchAll(FIELD)];
  const pairs = matches.map(([, name, value]) => [name, value.trim().slice(0, LONGEST_VALUE)]);
  const rolls = Object.entries(inlinerolls).map(([number, roll]) => [number, roll?.results]);
  return { fields: Object.fromEntries(pairs), rolls: Object.fromEntries(rolls) };
}

/**
 * The same for a message from a sheet built on Roll20's Beacon SDK, such as D&D 2024, which has no template.
 * @param {Loose} message
 */
function beaconParts({ content, action, rolls }) {
  const [row = "", ...how] = action?.args ?? [];
  const title = /header__title[^>]*>([^<]{0,600})/.exec(content)?.[1].trim() ?? "";
  const fields = { title, row: String(row), action: [action?.action, ...how].join(" "), roll: "$[[0]]" };
  return { fields, rolls: { 0: rolls?.Base?.results } };
}
