import assert from "node:assert/strict";
import { afterEach, beforeEach, mock, test } from "node:test";
import { setImmediate as nextTurn } from "node:timers/promises";
import { derivedId, freshId } from "#web/client/ids.js";
import { Refusal } from "#web/client/refusal.js";
import { untilAnswered } from "#web/client/retry.js";
import { WebSocketClient } from "#web/client/websocket.js";
import "./english.js";

/** Every socket that the client has opened. None of them connects to anything. */
let sockets;

globalThis.location = new URL("http://localhost:30000");
globalThis.WebSocket = class {
  sent = [];
  constructor() {
    sockets.push(this);
  }
  send(frame) {
    this.sent.push(JSON.parse(frame));
  }
  close() {
    this.onclose();
  }
  receive(message) {
    this.onmessage({ data: JSON.stringify(message) });
  }
};

beforeEach(() => {
  sockets = [];
  mock.timers.enable({ apis: ["setTimeout"] });
});
afterEach(() => mock.timers.reset());

async function connect(greeting = { ok: true }) {
  const listener = { opened: mock.fn(), closed: mock.fn(), stalled: mock.fn(), pushed: mock.fn() };
  const client = new WebSocketClient({ url: "ws://localhost:7317/", token: "secret" }, "w1", listener);
  await nextTurn();
  const [socket] = sockets;
  socket.onopen();
  socket.receive({ id: "hello", ...greeting });
  await nextTurn();
  const heard = (name) => listener[name].mock.calls.map((call) => call.arguments[0]);
  return { client, socket, heard };
}

test("replies go to their requests in order, and pushes to the listener", async () => {
  const { client, socket, heard } = await connect();
  const [first, second] = [client.request({ type: "list" }), client.request({ type: "undo" })];
  socket.receive({ type: "lease" });
  socket.receive({ id: "1", ok: true, items: [] });
  socket.receive({ id: "2", ok: false, error: { code: "conflict", message: "No.", dependents: [] } });
  assert.deepEqual((await first).items, []);
  await assert.rejects(second, { code: "conflict", message: "No.", details: { dependents: [] } });
  assert.deepEqual(heard("pushed"), [{ type: "lease" }]);
});

test("a refused log-in is given as the reason for closing", async () => {
  const { client, heard } = await connect({
    ok: false,
    error: { code: "unauthorized", message: "Wrong token." },
  });
  assert.deepEqual([client.isOpen, heard("closed")], [false, ["Wrong token."]]);
});

test("a lost connection tells a request that was sent from one that was not, and is made again", async () => {
  const { client, socket } = await connect();
  const sent = client.request({ type: "list" });
  socket.close();
  await assert.rejects(sent, { code: "offline", details: { sent: true } });
  await assert.rejects(client.request({ type: "list" }), { code: "offline", details: {} });
  mock.timers.tick(250);
  assert.equal(sockets.length, 2);
});

test("a stopped client stays closed", async () => {
  const { client, heard } = await connect();
  client.stop();
  mock.timers.tick(60_000);
  assert.deepEqual([sockets.length, heard("closed")], [1, []]);
});

test("a silent server shows as stalled until it answers", async () => {
  const { client, socket } = await connect();
  mock.timers.tick(1000);
  mock.timers.tick(2500);
  assert.deepEqual([socket.sent.at(-1).type, client.isStalled], ["ping", true]);
  socket.receive({ id: "ping", ok: true });
  assert.equal(client.isStalled, false);
});

test("half an emoji is mended before it is sent", async () => {
  const { client, socket } = await connect();
  client.request({ type: "track", name: "Rifle \ud83d" });
  assert.equal(socket.sent.at(-1).name, "Rifle \ufffd");
});

test("a request whose answer was lost is sent under one id until it is answered", async () => {
  const failures = [Refusal.unanswered(), Refusal.offline()];
  const ids = [];
  const reply = untilAnswered(
    async ({ id }) => {
      ids.push(id);
      if (failures.length) throw failures.shift();
      return "done";
    },
    { type: "act" },
  );
  for (let retry = 0; retry < 2; retry++) {
    await nextTurn();
    mock.timers.tick(500);
  }
  assert.deepEqual([await reply, ids.length, new Set(ids).size], ["done", 3, 1]);
});

test("a request that never left is refused at once", async () => {
  await assert.rejects(
    untilAnswered(() => Promise.reject(Refusal.offline()), { type: "act" }),
    { code: "offline" },
  );
});

test("a derived id is 64-bit FNV-1a, which stored cards and consents rely on", () => {
  assert.deepEqual(["", "a", "Épée"].map(derivedId), [
    "cbf29ce484222325",
    "af63dc4c8601ec8c",
    "a219b833149f9f2a",
  ]);
});

test("fresh ids are twenty letters and digits, and differ", () => {
  assert.match(freshId(), /^[0-9a-zA-Z]{20}$/);
  assert.notEqual(freshId(), freshId());
});
