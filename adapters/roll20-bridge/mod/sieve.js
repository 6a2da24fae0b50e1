/** Cuts sheets and chat messages down to what the server has asked for. */

import { memory } from "./memory.js";

const ROW = /^repeating_([^_]+)_(?:-.{19}|[^_]+)_(.+)$/;
const FIELD = /\{\{([^=}]+)=(.*?)\}\}(?!\})/gs;
const LONGEST_VALUE = 600;

/**
 * @param {Loose} table
 * @param {string} name A sheet may call something "constructor".
 */
function lookUp(table, name) {
  return Object.keys(table).includes(name) ? table[name] : undefined;
}

/**
 * @param {Loose} record
 * @param {string[]} names
 */
function only(record, names) {
  return Object.fromEntries(Object.entries(record).filter(([name]) => names.includes(name)));
}

/** @param {string} attribute */
export function concernsGear(attribute) {
  const { sieve } = memory();
  const name = String(attribute).toLowerCase();
  const [, section, field] = ROW.exec(name) ?? [];
  if (!sieve) return false;
  return section
    ? lookUp(sieve.rows, section)?.includes(field)
    : name === "store" || sieve.attributes.includes(name);
}

/** @param {Roll20Object} character */
export function gearRows(character) {
  return findObjs({ _type: "attribute", _characterid: character.id })
    .map((attribute) => [String(attribute.get("name")), attribute.get("current")])
    .filter(([name]) => concernsGear(name))
    .map(([name, value]) => [
      name,
      name === "store" ? gearRecords(value) : String(value).slice(0, LONGEST_VALUE),
    ]);
}

/**
 * The 2024 sheet keeps a whole character in one attribute.
 * @param {Loose} value
 */
function gearRecords(value) {
  const store = decoded(value);
  const records = decoded(store?.integrants?.integrants);
  if (!records) return "";
  const all = Object.fromEntries(Object.entries(records).map(([id, record]) => [id, decoded(record)]));
  const kept = Object.entries(all).flatMap(([id, record]) => {
    const fields = lookUp(memory().sieve.records, record?.type);
    const isGear =
      fields && (record.type === "Item" || !record.parentID || all[record.parentID]?.type === "Item");
    return isGear ? [[id, only(record, ["type", ...fields])]] : [];
  });
  return { integrants: { integrants: Object.fromEntries(kept) }, npc: only(store.npc ?? {}, ["acNotes"]) };
}

/**
 * The 2024 sheet's data is objects, or JSON text for them, which may itself be in JSON.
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

  const kept = only(fields, wanted.fields);
  const numbers = [
    ...Object.values(kept)
      .join()
      .matchAll(/\$\[\[(\d+)\]\]/g),
  ].map((match) => match[1]);
  const trailing = /(?:^|\s)charname=(.*)$/.exec(message.content)?.[1].trim();
  return {
    template,
    fields: kept,
    rolls: only(rolls, numbers),
    characterId:
      message.rolledByCharacterId || message.characterId || /\(~(-[\w-]{19})\|/.exec(fields.rname)?.[1],
    name: fields.charname || fields.character_name || fields.characterName || trailing || fields.name,
  };
}

/** @param {Loose} message */
function templateParts({ content, inlinerolls = [] }) {
  const pairs = [...content.matchAll(FIELD)].map(([, name, value]) => [
    name,
    value.trim().slice(0, LONGEST_VALUE),
  ]);
  const rolls = Object.entries(inlinerolls).map(([number, roll]) => [number, roll?.results]);
  return { fields: Object.fromEntries(pairs), rolls: Object.fromEntries(rolls) };
}

/** @param {Loose} message */
function beaconParts({ content, action, rolls }) {
  const [row = "", ...how] = action?.args ?? [];
  const title = /header__title[^>]*>([^<]{0,600})/.exec(content)?.[1].trim() ?? "";
  const fields = { title, row: String(row), action: [action?.action, ...how].join(" "), roll: "$[[0]]" };
  return { fields, rolls: { 0: rolls?.Base?.results } };
}
