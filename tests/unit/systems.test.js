import assert from "node:assert/strict";
import { test } from "node:test";
import { isIntact, wrap } from "../../foundry-module/scripts/sync/health.js";
import { markShot, shotIn } from "../../foundry-module/scripts/systems/dnd5e/ballistics.js";
import { rowKey, rowsOf, slug } from "../../foundry-module/scripts/systems/gurps/rows.js";
import "./foundry.js";

globalThis.CONFIG = { DND5E: { damageTypes: { piercing: { isPhysical: true }, fire: {} } } };
globalThis.Hooks = { once() {} };

test("a shot's mark carries its kept physical dice, and no others", () => {
  const die = (flavor, ...results) => ({
    flavor,
    results: results.map((result) => ({ result, active: result > 1 })),
  });
  const bullet = { options: { type: "piercing" }, dice: [die("", 1, 3, 5), die("Fire", 6)] };
  const flame = { options: { type: "fire" }, dice: [die("", 4)] };
  markShot([bullet, flame]);
  assert.deepEqual([shotIn(bullet.options), shotIn(flame.options)], [[3, 5], null]);
});

test("GURPS rows are found inside containers, folded or not", () => {
  const table = {
    0: {
      name: "Pack",
      contains: { 0: { name: "Knife" } },
      collapsed: { 0: { name: "Rope" }, 1: { name: " " } },
    },
  };
  assert.deepEqual(
    rowsOf(table).map(({ name }) => name),
    ["Pack", "Knife", "Rope"],
  );
});

test("a GURPS row is keyed by its id, or else by its name without asides", () => {
  const actor = { uuid: "Actor.a", items: new Map() };
  assert.equal(rowKey(actor, { uuid: "abc-1", name: "AKM" }), "Actor.a.Row.abc-1");
  assert.equal(rowKey(actor, { uuid: "not.an id", name: "Épée (fine) [worn]" }), "Actor.a.Row.name-épée");
  assert.equal(slug("(Spare)"), "spare");
});

test("a wrapped function can be given other arguments, or be vetoed", async () => {
  const system = { roll: async (bonus) => 10 + bonus };
  wrap("system.roll", system, { before: ([bonus]) => bonus > 0 && [bonus - 2], vetoed: "refused" });
  assert.deepEqual([await system.roll(5), await system.roll(0), isIntact()], [13, "refused", true]);
});

test("a fault of ours leaves the system's function working, and turns automatic wear off", (t) => {
  t.mock.method(console, "warn", () => {});
  const system = { damage: (amount) => amount };
  wrap("system.damage", system, { after: () => assert.fail("A bug") });
  assert.deepEqual([system.damage(4), isIntact()], [4, false]);
});
