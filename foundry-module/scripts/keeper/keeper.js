/** The one tab that sends the table's events to the server, for as long as it holds the lease. */

import { Refusal } from "../net/link.js";
import { broadcast } from "../table/channel.js";
import { advance } from "../table/clock.js";
import { warn, warnOnce } from "../table/dialogs.js";
import { copiesFor, snapshot } from "../table/identity.js";
import { actorOf, bearerOf } from "../table/mirror.js";
import { wears } from "../table/owners.js";
import { outbox, settle } from "../table/post.js";
import { Backlog } from "./backlog.js";
import { settleJump } from "./jumps.js";
import { reconcile } from "./reconcile.js";
import { Scribe } from "./scribe.js";
import { Units } from "./units.js";

const RETRY_MILLISECONDS = 5000;

export class Keeper {
  /** Foundry and the server tell the same story, or the GM has chosen between them. */
  isAgreed = false;
  /** The GM has put off a question that all else waits for. */
  isPaused = false;
  #link;
  #records;
  #term = new AbortController();
  #backlog;
  #units = new Units(this.#term.signal);
  /** @type {Set<string>} Actors and loose items to sync, once every event is in. */
  #stale = new Set();
  #isBusy = false;
  #hasSurveyed = false;

  /**
   * @param {import("../net/link.js").Link} link
   * @param {import("./records.js").Records} records
   */
  constructor(link, records) {
    this.#link = link;
    this.#records = records;
    this.#backlog = new Backlog(link, this.#term.signal);
    this.scribe = new Scribe(link, records, this.#term.signal);
  }

  get isIdle() {
    return !this.#isBusy && !this.#hasWork() && !this.scribe.isWriting;
  }

  get hasQuestion() {
    return this.isPaused || this.#units.arePutOff;
  }

  stop() {
    this.#term.abort();
  }

  announce() {
    if (this.isAgreed) broadcast("keeper", { present: true });
  }

  /** Ask again whatever the GM has put off. */
  resume() {
    this.isPaused = false;
    this.#units.askAgain();
    Hooks.callAll("gearwear.status");
  }

  /**
   * Sync it if it is the party's, or is enrolled already.
   * @param {Bearer} holder
   */
  review(holder) {
    const isPlayed = holder.documentName === "Actor" && holder.hasPlayerOwner;
    if (isPlayed || (this.#records.holders.has(holder.uuid) && wears(holder))) this.enroll(holder.uuid);
  }

  /** @param {string} uuid */
  enroll(uuid) {
    this.#stale.add(uuid);
    // An import fires a hook for each item, all in one task.
    queueMicrotask(() => this.wake());
  }

  async wake() {
    if (this.#isBusy || this.isPaused) return;
    this.#isBusy = true;
    try {
      while (!this.#term.signal.aborted && !this.isPaused && (await this.#step()));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error.code !== "offline") {
        warnOnce(error.message);
        await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
      }
    } finally {
      this.#isBusy = false;
    }
    if (this.isPaused) Hooks.callAll("gearwear.status");
    // Something may have come in as the loop ended.
    else if (this.#link.isOpen && !this.#term.signal.aborted && this.#hasWork()) this.wake();
  }

  #hasWork() {
    if (!this.isAgreed) return true;
    return Boolean(this.#records.world.ruleset && (!this.#hasSurveyed || this.#next() || this.#stale.size));
  }

  #next() {
    return outbox.find(({ event }) => this.#units.canMeasure(event));
  }

  /** @returns {Promise<boolean>} Whether there was anything to do. */
  async #step() {
    if (!this.#hasWork()) return false;
    const letter = this.#next();
    if (!this.isAgreed) await this.#agree();
    else if (letter && this.#backlog.doubts(letter)) this.isPaused = !(await this.#backlog.ask());
    else if (letter) await this.#deliver(letter.event);
    else if (!this.#hasSurveyed) await this.#survey();
    else await this.#sync();
    return true;
  }

  async #agree() {
    const agreement = await reconcile(this.#link, this.#records, this.#term.signal);
    this.isPaused = !agreement;
    if (!agreement) return;
    this.isAgreed = true;
    this.scribe.start(agreement);
    this.announce();
  }

  /** @param {Gearwear.Request & {id: string}} event */
  async #deliver(event) {
    const measured = this.#units.measure(event);
    if (measured) await this.#send(measured);
    settle([event.id]);
    // It came with one item alone, and the rest of what its owner carries is unknown.
    if (event.type === "sync") this.#stale.add(event.uuid.split(".Item.")[0]);
  }

  /** Catch up with what changed in Foundry while nobody was reporting. */
  async #survey() {
    await this.#send(advance());
    const holders = [...this.#records.holders].filter((uuid) => /^(Actor|Item|Scene)\./.test(uuid));
    const gone = holders.filter((uuid) => !bearerOf(uuid));
    if (gone.length) await this.#send({ type: "archive", items: gone });
    for (const actor of game.actors) this.review(actor);
    for (const uuid of holders) this.#stale.add(uuid);
    this.#hasSurveyed = true;
  }

  async #sync() {
    const [uuid] = this.#stale;
    this.#stale.delete(uuid);
    const holder = bearerOf(uuid);
    if (!holder) return;
    const documents = [holder, ...(actorOf(holder)?.items ?? [])];
    const unknown = documents.filter((each) => !this.#records.on(each.uuid).length);
    // Whatever is queued from here on is newer than these, so they are all taken at once.
    for (const request of [...unknown.flatMap(copiesFor), snapshot(holder)]) await this.#send(request);
    this.scribe.check(documents.map((each) => each.uuid));
  }

  /**
   * Only silence and a failed disk are worth another try. Any other refusal is final.
   * @param {Gearwear.Request} request
   */
  async #send(request) {
    try {
      await this.#link.request(request);
    } catch (error) {
      if (!(error instanceof Refusal) || error.code === "offline" || error.details.retry) throw error;
      if (error.details.seconds) settleJump(this.#link, error.details.seconds, this.#term.signal);
      else if (request.type === "sync") warnOnce(error.message);
      else if (!error.details.repeated) warn(error.message);
    }
  }
}
