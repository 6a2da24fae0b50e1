import assert from "node:assert/strict";
import { test } from "node:test";
import { likelyCause, parsePairing } from "#web/client/pairing.js";
import "./english.js";

test("a pairing string may come with spaces, line breaks and quotes", () => {
  assert.deepEqual(parsePairing(' "http://127.0.0.1:73\n17/#a%2Bb" '), {
    url: "ws://127.0.0.1:7317/",
    token: "a+b",
  });
});

for (const text of ["", "a-token", "http://127.0.0.1:7317/", "http://[bad/#t", "http://host/#%"]) {
  test(`"${text}" is no pairing string`, () => {
    assert.throws(() => parsePairing(text), /not a pairing string/);
  });
}

// Nothing connects here: only the addresses are compared.
for (const [typed, page, said] of [
  ["http://127.0.0.1:7317/#t", "https://game.example", "allow this site to reach your local network"],
  ["http://127.0.0.1:7317/#t", "http://203.0.113.5:30000", "Open Foundry over HTTPS or by its local address"],
  ["http://127.0.0.1:7317/#t", "http://192.168.1.4:30000", "Start the server with"],
  ["http://wear.example:7317/#t", "https://game.example", "give it an https address"],
  ["https://wear.example/gear/#t", "https://game.example", "wss://wear.example/gear/ Nothing answers"],
]) {
  test(`failing to reach ${typed} from ${page} names its cause`, () => {
    const { url } = parsePairing(typed);
    const message = `${url} ${likelyCause(url, new URL(page))}`;
    assert.ok(message.includes(said), message);
  });
}
