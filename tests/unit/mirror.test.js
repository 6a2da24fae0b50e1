import assert from "node:assert/strict";
import { test } from "node:test";
import { holderOf, isInFoundry, uuidOf } from "../../foundry-module/scripts/documents/keys.js";
import { gearAt } from "../../foundry-module/scripts/documents/mirror.js";
import { add } from "./foundry.js";

const VIEW = { status: "worn", gauge: 0.5, effects: {}, ratings: {}, meter: {}, notes: [], aliases: [] };

test("a key names its document and its holder", () => {
  const token = "Scene.s.Token.t.Actor.a";
  const keys = [`${token}.Item.i`, `${token}.Row.r`, "Item.loose"];
  assert.deepEqual(keys.map(uuidOf), [`${token}.Item.i`, token, "Item.loose"]);
  assert.deepEqual(keys.map(holderOf), [token, token, "Item.loose"]);
  assert.deepEqual([token, "madeInTheWorkshop", "Compendium.x.Item.i"].map(isInFoundry), [
    true,
    false,
    false,
  ]);
});

test("a view follows its flags, and takes its document's present name", () => {
  const rifle = add("Item.rifle", { flags: { view: JSON.stringify({ ...VIEW, name: "Old name" }) } });
  assert.deepEqual(gearAt("Item.rifle").view, { ...VIEW, name: rifle.name });
  rifle.flags.gearwear.view = JSON.stringify({ ...VIEW, status: "jammed" });
  assert.equal(gearAt("Item.rifle").view.status, "jammed");
});

test("a row is read from its actor, and a spoiled one spoils no other", () => {
  add("Actor.mara", { flags: { rows: JSON.stringify({ good: VIEW, bad: 3 }) } });
  assert.deepEqual([gearAt("Actor.mara.Row.good").view, gearAt("Actor.mara.Row.bad").view], [VIEW, null]);
});

for (const view of [
  "{",
  "[]",
  JSON.stringify({ ...VIEW, status: "fine" }),
  JSON.stringify({ ...VIEW, notes: 1 }),
]) {
  test(`the flag ${view} reads as untracked`, () => {
    add("Item.edited", { flags: { view } });
    assert.equal(gearAt("Item.edited").view, null);
  });
}
