import assert from "node:assert/strict";
import { test } from "node:test";
import "fake-indexeddb/auto";
import { setTimeout as pause } from "node:timers/promises";
import { EventQueue, MOST_EVENTS } from "../../foundry-module/scripts/sync/event-queue.js";

const shot = (id, at) => ({ event: { type: "use", id }, at, cold: false });
const idsIn = (queue) => queue.all.map(({ event }) => event.id);

/** A queue as a reloaded page finds it. A save starts on a timer, and a later transaction waits for it. */
async function opened(name) {
  await pause(5);
  const queue = new EventQueue();
  await queue.load(name);
  return queue;
}

test("events come out in the order in which they happened, each once", () => {
  const queue = new EventQueue();
  for (const queued of [shot("c", 3), shot("a", 1), shot("b", 2), shot("a", 9)]) queue.add(queued);
  assert.deepEqual(idsIn(queue), ["a", "b", "c"]);
  assert.equal(queue.find(({ at }) => at > 1).event.id, "b");
});

test("a full queue refuses a new event, but not one that it has", () => {
  const queue = new EventQueue();
  for (let at = 0; at < MOST_EVENTS; at++) queue.add(shot(`${at}`, at));
  assert.deepEqual(
    [queue.add(shot("new", 0)), queue.add(shot("7", 7)), queue.size],
    [false, true, MOST_EVENTS],
  );
});

test("a reload keeps the events that were not removed", async () => {
  const queue = await opened("reload");
  for (const queued of [shot("z", 1), shot("done", 2), shot("a", 3)]) queue.add(queued);
  await pause(5);
  queue.remove(["done", "unknown"]);
  assert.deepEqual(idsIn(await opened("reload")), ["z", "a"]);
});

test("an event from before the storage opened is stored too", async () => {
  const queue = new EventQueue();
  queue.add(shot("early", 1));
  await pause(5);
  await queue.load("early");
  assert.deepEqual(idsIn(await opened("early")), ["early"]);
});

test("the events that the first release stored still open", async () => {
  const stored = { ...shot("old", 1), cold: true };
  await new Promise((resolve) => {
    const opening = indexedDB.open("first release");
    opening.onupgradeneeded = () =>
      opening.result.createObjectStore("letters", { keyPath: "event.id" }).put(stored);
    opening.onsuccess = resolve;
  });
  assert.deepEqual((await opened("first release")).all, [stored]);
});

test("without storage the queue warns, and still works", async (t) => {
  const warn = t.mock.method(console, "warn", () => {});
  t.mock.method(indexedDB, "open", () => {
    throw new Error("Forbidden");
  });
  const queue = await opened("private window");
  queue.add(shot("a", 1));
  await pause(5);
  assert.deepEqual([queue.isLoaded, idsIn(queue), warn.mock.callCount()], [true, ["a"], 1]);
});

test("an event that cannot be stored costs no other its place", async (t) => {
  const warn = t.mock.method(console, "warn", () => {});
  const queue = await opened("unclonable");
  queue.add({ ...shot("macro", 1), callback() {} });
  queue.add(shot("plain", 2));
  assert.deepEqual([idsIn(await opened("unclonable")), warn.mock.callCount()], [["plain"], 1]);
});
