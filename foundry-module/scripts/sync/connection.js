/** A GM's connection to the server. Of all the tabs that have one, the server makes one the lead tab. */

import { parsePairing } from "#web/client/pairing.js";
import { WebSocketClient } from "#web/client/websocket.js";
import { reason } from "#web/i18n/text.js";
import { pairing, savePairing } from "../documents/settings.js";
import { broadcast, listen, listenToGM } from "./channel.js";
import { serverState } from "./events.js";
import { answer } from "./lead/answers.js";
import { LeadTab } from "./lead/lead-tab.js";
import { watchDocuments } from "./lead/watch.js";
import { Records } from "./records.js";

/** The client, the records that it has been sent, and the lead tab's work if this tab leads. */
class Connection {
  /** @type {Gearwear.Client | null} */
  client = null;
  /** @type {Records | null} Null while the server is away. */
  records = null;
  /** @type {LeadTab | null} */
  leadTab = null;
  /** Why the last try failed. */
  problem = "";
  #wasReached = false;

  /** Listen to the other tabs, and connect if this browser is paired. */
  start() {
    listen("find-lead", () => this.leadTab?.announce());
    listen("resent", (_, sender) => this.leadTab?.onResent(sender));
    listen("ask", (body, sender) => {
      if (this.leadTab?.isAgreed && this.client) answer(this.client, body, sender);
    });
    listen("enroll", ({ uuid }, sender) => sender.isGM && this.leadTab?.enroll(uuid));
    listenToGM("unpair", () => this.pair(""));
    Hooks.on("gearwear.status", () => this.leadTab?.wake());
    watchDocuments(() => this.leadTab);
    this.#connect();
  }

  /**
   * Connect to another server.
   * @param {string} text A pairing string, or nothing to forget the server.
   */
  async pair(text) {
    if (text) parsePairing(text);
    this.client?.stop();
    this.client = null;
    this.#closed("");
    await savePairing(text);
    this.#connect();
  }

  #connect() {
    if (!pairing()) return;
    const client = new WebSocketClient(parsePairing(pairing()), game.world.id, {
      opened: () => this.#opened(client).catch((error) => this.#closed(reason(error))),
      closed: (why) => this.#closed(why),
      stalled: (why) => {
        this.problem = why;
        Hooks.callAll("gearwear.status");
      },
      pushed: (message) => this.#pushed(message),
    });
    this.client = client;
    Hooks.callAll("gearwear.status");
  }

  /** @param {Gearwear.Client} client */
  async #opened(client) {
    const { world, items, lease } = await client.request({ type: "subscribe", lease: true });
    this.records = new Records(world, items);
    this.problem = "";
    this.#wasReached = true;
    serverState.isCold = false;
    if (lease) this.#pushed({ type: "lease" });
    Hooks.callAll("gearwear.status");
    Hooks.callAll("gearwear.refresh");
  }

  /** @param {string} why */
  #closed(why) {
    const { leadTab } = this;
    this.leadTab = this.records = null;
    leadTab?.stop();
    if (leadTab) broadcast("lead", { present: false });
    this.problem = why;
    serverState.isCold = Boolean(why) && !this.#wasReached;
    Hooks.callAll("gearwear.status");
  }

  /** @param {Gearwear.Push} message */
  #pushed(message) {
    if (!this.client || !this.records) return;
    if (message.type === "lease") this.leadTab = new LeadTab(this.client, this.records);
    else if (message.type === "changed") {
      this.records.apply(message);
      this.leadTab?.receive(message);
      Hooks.callAll("gearwear.changed", message);
    }
    Hooks.callAll("gearwear.status");
  }
}

export const connection = new Connection();
