import assert from "node:assert/strict";
import { test } from "node:test";
import { parseHTML } from "linkedom";
import { emptied, fields } from "#web/components/fields.js";

const { document, Event } = parseHTML("<html><body></body></html>");
globalThis.document = document;

/** The value that a form gives for some text typed into a field of this type. */
function typed(type, text) {
  const values = [];
  const input = fields({ properties: { field: { type } } }, {}, (_, value) =>
    values.push(value),
  ).querySelector("input");
  input.value = text;
  input.dispatchEvent(new Event("change"));
  return values[0];
}

for (const [type, text, value] of [
  ["integer", "3", 3],
  ["string", " 12 ", "12"],
  ["array", "1, two,, 3.5", [1, "two", 3.5]],
  ["object", "field: 1, harsh: a lot", { field: 1, harsh: "a lot" }],
  ["number", " ", undefined],
]) {
  test(`"${text}" typed as ${type} is ${JSON.stringify(value)}`, () => {
    assert.deepEqual(typed(type, text), value);
  });
}

test("a list of records gets no field", () => {
  const schema = {
    properties: {
      wear: { anyOf: [{ type: "integer" }] },
      log: { type: "array", items: { $ref: "#/$defs/Day" } },
    },
    $defs: { Day: { type: "object" } },
  };
  assert.deepEqual(
    [...fields(schema, {}, () => {}).children].map((row) => row.textContent),
    ["Wear"],
  );
});

test("an emptied field goes back to its default, or to an empty list or table", () => {
  assert.deepEqual([{ default: 0 }, { type: "array" }, { type: "object" }].map(emptied), [0, [], {}]);
});
