/** Writes the protocol's TypeScript types, which `make lint` checks the JavaScript against, from its JSON Schema. */

import { readFileSync, writeFileSync } from "node:fs";
import { compile } from "json-schema-to-typescript";

/** Adapts each part of the schema to the generator as it is parsed. */
function adapt(_key, part) {
  if (typeof part?.title === "string") delete part.title; // Or every field would get a type of its own.
  if (part?.prefixItems) part.items = part.prefixItems;
  // A rule set may add fields to a reply, but the JavaScript must not read any that is not declared.
  if (part?.type === "object" && part.properties) part.additionalProperties = false;
  return part;
}

const {
  $defs,
  oneOf,
  "x-replies": replies,
} = JSON.parse(readFileSync("docs/protocol.schema.json", "utf8"), adapt);
const requests = {};
for (const { $ref } of oneOf) {
  const request = $defs[$ref.split("/").at(-1)];
  request.required = request.required.filter((field) => field !== "id"); // The client adds one.
  requests[request.properties.type.const] = { $ref };
}

const table = (properties) => ({
  properties,
  required: Object.keys(properties),
  additionalProperties: false,
});
const schema = { ...table(replies), $defs: { ...$defs, Requests: table(requests) } };
const types = await compile(schema, "Replies", {
  unreachableDefinitions: true,
  unknownAny: false,
  maxItems: 2,
  format: false,
});
writeFileSync("server/web/protocol.generated.d.ts", `declare namespace Gearwear {\n${types}}\n`);
