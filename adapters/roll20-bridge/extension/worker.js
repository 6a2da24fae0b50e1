/**
 * Relays between each Roll20 tab and the server. It stores nothing, since Chrome may end it at any moment:
 * the Mod script keeps each event until it has been answered.
 */

import { DOWN, Inbox, NO_SESSION, seal, UP } from "../frames.js";
import { PAIRING } from "./pairing.js";
import { Server } from "./server.js";

const RETRY_MILLISECONDS = 2000;
const KNOCK_MILLISECONDS = 4000;
const KNOCKS = 3;
const GATHERING_MILLISECONDS = 200;
/** Chrome ends a worker whose socket has been silent for 30 seconds. */
const KEEPALIVE_MILLISECONDS = 20_000;

class Tab {
  #port;
  #inbox = new Inbox(PAIRING.key, UP);
  /** @type {Server | undefined} */
  #server;
  #isOpen = true;
  /** Of all the GMs' tabs, the one with the server's lease relays. */
  #relays = false;
  #session = "";
  #sent = 0;
  #heard = 0;
  /** @type {Set<number>} */
  #calls = new Set();
  #mapping = "";
  /** @type {number | undefined} */
  #gathering;

  /** @param {Port} port */
  constructor(port) {
    this.#port = port;
    const keepalive = setInterval(
      () => this.#relays && this.#ask({ type: "roll20_sieve" }),
      KEEPALIVE_MILLISECONDS,
    );
    port.onMessage.addListener(({ frame }) => frame && this.#hear(frame));
    port.onDisconnect.addListener(() => {
      this.#isOpen = false;
      clearInterval(keepalive);
      this.#server?.close();
    });
    this.#knock(KNOCKS);
  }

  /**
   * The tab may show some other game, so it is left alone unless our script answers.
   * @param {number} times
   */
  #knock(times) {
    if (!times || this.#server || !this.#isOpen) return;
    this.#port.postMessage(`${DOWN} ${seal(PAIRING.key, DOWN, NO_SESSION, Date.now(), {})[0]}`);
    setTimeout(() => this.#knock(times - 1), KNOCK_MILLISECONDS);
  }

  #connect() {
    if (!this.#isOpen) return;
    const { url, token, world } = PAIRING;
    let why = `No server at ${url}. Run "gearwear serve".`;
    this.#server = new Server({
      opened: async () => {
        if ((await this.#ask({ type: "hello", protocol: 1, token, world })).ok) return this.#subscribe();
        why = 'The server refuses this extension. Run "gearwear install-roll20" again.';
        this.#server?.close();
      },
      told: (push) => this.#told(push),
      closed: () => {
        this.#send({ bye: true });
        [this.#relays, this.#session] = [false, ""];
        if (this.#isOpen) show("off", why);
        setTimeout(() => this.#connect(), RETRY_MILLISECONDS);
      },
    });
  }

  async #subscribe() {
    const { lease, world } = await this.#ask({ type: "subscribe", lease: true });
    show("", "Connected.");
    this.#mapping = JSON.stringify(world?.roll20_mapping);
    if (lease) this.#told({ type: "lease" });
  }

  /** @param {Loose} push */
  #told({ type, world, orders }) {
    const mapping = world ? JSON.stringify(world.roll20_mapping) : this.#mapping;
    const isNew = type === "lease" || mapping !== this.#mapping;
    this.#relays ||= type === "lease";
    this.#mapping = mapping;
    if (isNew) this.#greet();
    else if (!orders) {
      // It was changed elsewhere, as in the Workshop.
      clearTimeout(this.#gathering);
      this.#gathering = setTimeout(() => this.#send({ changed: true }), GATHERING_MILLISECONDS);
    }
  }

  async #greet() {
    if (!this.#relays) return;
    const { sieve } = await this.#ask({ type: "roll20_sieve" });
    [this.#session, this.#sent, this.#heard] = [crypto.randomUUID().replaceAll("-", ""), 0, 0];
    this.#send({ sieve });
  }

  /** @param {string} frame */
  async #hear(frame) {
    const heard = this.#inbox.take(frame, (session, number) =>
      session === NO_SESSION ? !this.#calls.has(number) : session === this.#session && number > this.#heard,
    );
    if (!heard) return;
    if (heard.session === NO_SESSION) {
      this.#calls.add(heard.number);
      if (this.#server) this.#greet();
      else this.#connect();
      return;
    }
    this.#heard = heard.number;
    const answers = [];
    let trouble;
    for (const { id, event } of heard.message.events) {
      const { ok, orders, error } = await this.#ask({ id, type: "roll20", event });
      trouble = error?.retry && error.message;
      if (trouble) break; // The script will send it again, and those after it.
      answers.push(ok ? { id, orders } : { id, refusal: error.message });
    }
    if (this.#session === heard.session) this.#send({ answers, trouble });
  }

  /** @param {Loose} request */
  #ask(request) {
    return /** @type {Server} */ (this.#server).ask(request);
  }

  /** @param {Loose} message */
  #send(message) {
    if (!this.#session || !this.#isOpen) return;
    for (const frame of seal(PAIRING.key, DOWN, this.#session, ++this.#sent, message)) {
      this.#port.postMessage(`${DOWN} ${frame}`);
    }
  }
}

/**
 * @param {string} badge
 * @param {string} status
 */
function show(badge, status) {
  chrome.action.setBadgeText({ text: badge });
  chrome.action.setTitle({ title: `Gearwear: ${status}` });
}

chrome.runtime.onConnect.addListener((port) => new Tab(port));
