import assert from "node:assert/strict";
import { test } from "node:test";
import { markTyped, whyRefused } from "../../foundry-module/scripts/documents/permissions.js";
import { add, ann, gm, settings } from "./foundry.js";

add("Actor.mara", { access: "OWNER" });
add("Actor.friend", { access: "OBSERVER" });
add("Actor.spy");
add("Actor.mara.Item.rifle");
const [own, seen, hidden] = ["Actor.mara.Item.rifle", "Actor.friend.Item.axe", "Actor.spy.Item.pistol"];

for (const [what, request] of Object.entries({
  "use their own gear, with their own die": { type: "use", item: own, rolls: { use: 20 } },
  "read the history of what they observe": { type: "history", item: seen },
  "copy what they observe": { type: "copy", item: own, source: seen },
  "archive an item of theirs that is gone": { type: "archive", items: ["Actor.mara.Item.gone"] },
})) {
  test(`a player may ${what}`, () => assert.equal(whyRefused(ann, request), null));
}

for (const [what, request] of Object.entries({
  "use a friend's gear": { type: "use", item: seen },
  "read a hidden item's history": { type: "history", item: hidden },
  "copy a hidden item": { type: "copy", item: own, source: hidden },
  "include a friend's armor in a hit": { type: "struck", worn: [own, seen] },
  "choose a hidden roll": { type: "use", item: own, rolls: { failure: 1 } },
  "add a field that is not listed": { type: "history", item: own, also: hidden },
  "send a type that is not listed": { type: "set", item: own },
  "send a type that every object has": { type: "constructor" },
  "sync over an existing record": { type: "sync", uuid: own },
  "archive an item that still exists": { type: "archive", items: [own] },
})) {
  test(`only a GM may ${what}`, () => {
    assert.equal(typeof whyRefused(ann, request), "string");
    assert.equal(whyRefused(gm, request), null);
  });
}

test("consent covers an action, and not a use", () => {
  assert.equal(whyRefused(ann, { type: "act", item: seen, action: "repair" }, true), null);
  assert.equal(typeof whyRefused(ann, { type: "use", item: seen }, true), "string");
});

test("a deleted actor's events count from those who owned it", () => {
  settings.formerOwners = { dead: ["ann"] };
  const request = { type: "use", item: "Actor.dead.Item.rifle" };
  assert.equal(whyRefused(ann, request), null);
  assert.equal(typeof whyRefused({ id: "bob" }, request), "string");
});

test("a player's ratings are marked as typed, which the GM can forbid", () => {
  const request = markTyped(ann, { type: "act", item: own, by: { name: "Mara", skill: 9 } });
  assert.deepEqual([request.typed, whyRefused(ann, request)], [["skill"], null]);
  settings.playersType = false;
  assert.equal(typeof whyRefused(ann, request), "string");
});
