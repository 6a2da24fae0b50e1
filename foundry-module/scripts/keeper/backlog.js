/** Wear from while the server was away is applied only if the GM still wants it. */

import { choose } from "../table/dialogs.js";
import { outbox, PATIENCE, settle } from "../table/post.js";
import { h } from "../ui/dom.js";
import { counted, t } from "../ui/text.js";

/** Who owns what, and what time it is, are facts either way. */
const WEAR = ["use", "hit", "struck", "travel", "retrace", "rest", "end_scene"];

export class Backlog {
  #link;
  #signal;
  #cutoff = Date.now() - PATIENCE;
  /** @type {Set<string>} */
  #approved = new Set();

  /**
   * @param {import("../net/link.js").Link} link
   * @param {AbortSignal} signal
   */
  constructor(link, signal) {
    this.#link = link;
    this.#signal = signal;
  }

  /** @param {import("../net/outbox.js").Letter} letter */
  doubts({ event, at, cold }) {
    return (cold || at < this.#cutoff) && WEAR.includes(event.type) && !this.#approved.has(event.id);
  }

  /** @returns {Promise<boolean>} Whether the GM answered. */
  async ask() {
    const doubted = () => outbox.letters.filter((letter) => this.doubts(letter)).map(({ event }) => event.id);
    const { answer } = await choose(
      [
        h("p", {}, counted("Backlog.Question", doubted().length)),
        h("p", { className: "gw-hint" }, t("Backlog.Hint")),
      ],
      { apply: t("Backlog.Apply"), discard: t("Backlog.Discard") },
      this.#signal,
    );
    const ids = doubted();
    if (answer === "apply") for (const id of ids) this.#approved.add(id);
    if (answer === "discard") {
      // The server remembers them, in case a player who is not here now sends one again.
      await this.#link.request({ type: "discard", ids });
      settle(ids);
    }
    return Boolean(answer);
  }
}
