/** Forms made from the server's JSON Schemas, so that no rule set needs one written for it. */

import { words } from "../i18n/text.js";
import { h, labelled, select } from "./dom.js";

/**
 * As much of JSON Schema as these forms read.
 * @typedef {object} Schema
 * @property {string} [type]
 * @property {string} [description]
 * @property {unknown} [default]
 * @property {unknown[]} [enum]
 * @property {number} [minimum]
 * @property {number} [maximum]
 * @property {Schema} [items]
 * @property {Schema[]} [anyOf]
 * @property {Record<string, Schema>} [properties]
 * @property {Record<string, Schema>} [$defs]
 * @property {string} [$ref]
 */

/**
 * A labelled control for each property of a schema.
 * @param {Schema} schema Of an object.
 * @param {Loose} values
 * @param {(name: string, value: unknown) => unknown} change The value is undefined for an emptied field.
 * @param {{names?: string[], part?: string, described?: boolean, blank?: string}} [options]
 *   `part` tells forms apart, and `blank` says what an empty field with no default means.
 */
export function fields(schema, values, change, options = {}) {
  const { properties = {} } = schema;
  const { names = Object.keys(properties), part = "", described = false, blank = "" } = options;
  const rows = names
    .filter((name) => isTypable(simplified(properties[name], schema), schema))
    .map((name) => {
      const property = simplified(properties[name], schema);
      const input = control(property, values[name], (value) => change(name, value));
      if ("placeholder" in input) input.placeholder ||= blank;
      input.dataset.part = `${part}.${name}`;
      const row = labelled(words(name), input, described ? undefined : property.description);
      if (described) row.append(h("small", {}, property.description));
      return row;
    });
  return h("div", { className: described ? "gw-fields gw-described" : "gw-fields" }, rows);
}

/**
 * The value of a property whose field has been emptied. A schema gives no default for a list or a table.
 * @param {Schema} property
 */
export function emptied(property) {
  if ("default" in property) return property.default;
  return property.type === "array" ? [] : {};
}

/**
 * Whether a property fits in one field. A list of records, such as a week's log, does not.
 * @param {Schema} property
 * @param {Schema} schema
 */
function isTypable({ properties, items }, schema) {
  return !properties && !["object", "array"].includes(simplified(items ?? {}, schema).type ?? "");
}

/**
 * Follow references, and of several types take the first.
 * @param {Schema} property
 * @param {Schema} schema
 * @returns {Schema}
 */
function simplified({ $ref, anyOf, ...rest }, schema) {
  const inner = $ref ? schema.$defs?.[$ref.replace("#/$defs/", "")] : anyOf?.[0];
  return inner ? { ...simplified(inner, schema), ...rest } : rest;
}

/**
 * The input, box or list that suits a property.
 * @param {Schema} property
 * @param {unknown} value
 * @param {(value: unknown) => unknown} change
 * @returns {HTMLElement}
 */
function control(property, value, change) {
  const { type = "string", default: usual, enum: allowed } = property;
  if (allowed) {
    /** @type {[string, string][]} */
    const choices = allowed.map((each) => [String(each), words(String(each))]);
    if (usual === null || usual === undefined) choices.unshift(["", "—"]);
    const chosen = (/** @type {string} */ text) => allowed.find((each) => String(each) === text);
    return select(choices, String(value ?? usual ?? ""), (text) => change(chosen(text)));
  }
  if (type === "boolean") {
    const box = h("input", { type: "checkbox", checked: Boolean(value ?? usual) });
    box.addEventListener("change", () => change(box.checked));
    return box;
  }
  const numeric = type === "integer" || type === "number";
  const input = h("input", {
    type: numeric ? "number" : "text",
    min: property.minimum,
    max: property.maximum,
    step: type === "number" ? "any" : undefined,
    value: toText(value),
    placeholder: toText(usual),
  });
  input.addEventListener("change", () => change(fromText(input.value, numeric ? "number" : type)));
  return input;
}

/**
 * A value as the text of a field. A list is written "a, b", and a table "a: 1, b: 2".
 * @param {unknown} value
 */
function toText(value) {
  if (value === null || value === undefined) return "";
  if (Array.isArray(value)) return value.join(", ");
  if (typeof value !== "object") return String(value);
  return Object.entries(value)
    .map(([name, each]) => `${name}: ${each}`)
    .join(", ");
}

/**
 * The value of a field's text. What makes no sense is passed on as typed, for the server to explain.
 * @param {string} text
 * @param {string} type
 */
function fromText(text, type) {
  if (!text.trim()) return undefined;
  const members = text.split(",").filter((each) => each.trim());
  if (type === "array") return members.map((each) => scalar(each));
  if (type === "number") return Number(text);
  if (type !== "object") return text.trim();
  const pairs = members.map((each) => each.split(":"));
  return Object.fromEntries(pairs.map(([name, each]) => [name.trim(), scalar(each)]));
}

/** A number if the text is one, and otherwise the text. */
function scalar(text = "") {
  const trimmed = text.trim();
  return trimmed && Number.isFinite(Number(trimmed)) ? Number(trimmed) : trimmed;
}
