/** Wear from while the server was away is applied only if the GM still wants it. */

import { h } from "#web/components/dom.js";
import { counted, t } from "#web/i18n/text.js";
import { choose } from "../dialogs.js";
import { outbox, settle } from "../events.js";
import { now } from "../time.js";

/** @typedef {import("../event-queue.js").QueuedEvent} Letter */

/** After a shorter gap, waiting events are applied without a question. */
const PATIENCE_MILLISECONDS = 2 * 60 * 1000;
/** Who owns what, and what time it is, are facts either way. */
const WEAR = ["use", "hit", "struck", "travel", "retrace", "rest", "end_scene"];

export class Backlog {
  #link;
  #signal;
  #reconnected = now();
  /** @type {Set<string>} */
  #approved = new Set();
  /** @type {WeakSet<Letter>} Looked at already, and found to need no question. */
  #passed = new WeakSet();

  /**
   * @param {import("#web/client/websocket.js").Link} link
   * @param {AbortSignal} signal
   */
  constructor(link, signal) {
    this.#link = link;
    this.#signal = signal;
  }

  /**
   * Whether the GM must be asked before this is sent. One old event puts all that waited with it in doubt.
   * @param {Letter} letter
   */
  doubts(letter) {
    if (!this.#hasWaited(letter) || this.#passed.has(letter)) return false;
    const waiting = this.#waiting();
    if (waiting.some(({ cold, at }) => cold || at < this.#reconnected - PATIENCE_MILLISECONDS)) return true;
    for (const each of waiting) this.#passed.add(each);
    return false;
  }

  /** @returns {Promise<boolean>} Whether the GM answered. */
  async ask() {
    // The answer covers just what the question counted. What arrives meanwhile is asked about afterwards.
    const ids = this.#waiting().map(({ event }) => event.id);
    const { answer } = await choose(
      [
        h("p", {}, counted("Backlog.Question", ids.length)),
        h("p", { className: "gw-hint" }, t("Backlog.Hint")),
      ],
      { apply: t("Backlog.Apply"), discard: t("Backlog.Discard") },
      this.#signal,
    );
    if (answer === "apply") for (const id of ids) this.#approved.add(id);
    if (answer === "discard") {
      // The server remembers them, in case a player who is not here now sends one again.
      await this.#link.request({ type: "discard", ids });
      settle(ids);
    }
    return Boolean(answer);
  }

  #waiting() {
    return outbox.all.filter((letter) => this.#hasWaited(letter));
  }

  /** @param {Letter} letter */
  #hasWaited({ event, at, cold }) {
    const isWear = WEAR.includes(event.type) && event.distance !== 0;
    return isWear && (cold || at < this.#reconnected) && !this.#approved.has(event.id);
  }
}
