/** A GM's link to the server. Of all such tabs, the server makes one the keeper. */

import { parsePairing } from "#web/client/pairing.js";
import { Link } from "#web/client/websocket.js";
import { reason } from "#web/i18n/text.js";
import { pairing, savePairing } from "../documents/settings.js";
import { broadcast, listen, listenToGM } from "./channel.js";
import { post } from "./events.js";
import { answer } from "./lead/answers.js";
import { Keeper } from "./lead/lead-tab.js";
import { watchDocuments } from "./lead/watch.js";
import { Records } from "./records.js";

class Bridge {
  /** @type {Link | null} */
  link = null;
  /** @type {Records | null} Null while the server is away. */
  records = null;
  /** @type {Keeper | null} */
  keeper = null;
  /** Why the last try failed. */
  trouble = "";
  #wasReached = false;

  start() {
    listen("hail", () => this.keeper?.announce());
    listen("resent", (_, sender) => this.keeper?.heardFrom(sender));
    listen("ask", (body, sender) => this.keeper?.isAgreed && this.link && answer(this.link, body, sender));
    listen("enroll", ({ uuid }, sender) => sender.isGM && this.keeper?.enroll(uuid));
    listenToGM("unpair", () => this.pair(""));
    Hooks.on("gearwear.status", () => this.keeper?.wake());
    watchDocuments(() => this.keeper);
    this.#connect();
  }

  /** @param {string} text A pairing string, or nothing to forget the server. */
  async pair(text) {
    if (text) parsePairing(text);
    this.link?.stop();
    this.link = null;
    this.#closed("");
    await savePairing(text);
    this.#connect();
  }

  #connect() {
    if (!pairing()) return;
    const link = new Link(parsePairing(pairing()), game.world.id, {
      opened: () => this.#opened(link).catch((error) => this.#closed(reason(error))),
      closed: (why) => this.#closed(why),
      stalled: (why) => {
        this.trouble = why;
        Hooks.callAll("gearwear.status");
      },
      told: (message) => this.#told(message),
    });
    this.link = link;
    Hooks.callAll("gearwear.status");
  }

  /** @param {Link} link */
  async #opened(link) {
    const { world, items, lease } = await link.request({ type: "subscribe", lease: true });
    this.records = new Records(world, items);
    this.trouble = "";
    this.#wasReached = true;
    post.isCold = false;
    if (lease) this.#told({ type: "lease" });
    Hooks.callAll("gearwear.status");
    Hooks.callAll("gearwear.refresh");
  }

  /** @param {string} why */
  #closed(why) {
    const { keeper } = this;
    this.keeper = this.records = null;
    keeper?.stop();
    if (keeper) broadcast("keeper", { present: false });
    this.trouble = why;
    post.isCold = Boolean(why) && !this.#wasReached;
    Hooks.callAll("gearwear.status");
  }

  /** @param {Loose} message */
  #told(message) {
    if (!this.link || !this.records) return;
    if (message.type === "lease") this.keeper = new Keeper(this.link, this.records);
    else if (message.type === "changed") {
      const entry = /** @type {Gearwear.Entry} */ (message);
      this.records.apply(entry);
      this.keeper?.hear(entry);
      Hooks.callAll("gearwear.changed", entry);
    }
    Hooks.callAll("gearwear.status");
  }
}

export const bridge = new Bridge();
