/** The one tab that sends the table's events to the server, for as long as it holds the lease. */

import { Refusal } from "#web/client/refusal.js";
import { flagsOf } from "../../documents/flags.js";
import { actorOf, bearerOf, holderOf, isInFoundry } from "../../documents/keys.js";
import { everyBearer } from "../../documents/mirror.js";
import { wears } from "../../documents/owners.js";
import { broadcast } from "../channel.js";
import { advance } from "../clock.js";
import { claimCopies, copiesFor, snapshot } from "../copies.js";
import { warn, warnOnce } from "../dialogs.js";
import { outbox, settle } from "../events.js";
import { now } from "../time.js";
import { Backlog } from "./backlog.js";
import { Scribe } from "./flag-writer.js";
import { settleJump } from "./jumps.js";
import { Lookalikes } from "./lookalikes.js";
import { Origins } from "./origins.js";
import { reconcile } from "./reconcile.js";
import { Units } from "./units.js";

const RETRY_MILLISECONDS = 5000;
/** How long other tabs get to send what they hold. What comes later still counts. */
const RESEND_MILLISECONDS = 2000;
/** The events whose time tells the server which items they belong to. */
const TIMED = ["use", "hit", "struck", "travel", "rest", "copy", "merge"];

export class Keeper {
  /** Foundry and the server tell the same story, or the GM has chosen between them. */
  isAgreed = false;
  /** The GM has put off a question that all else waits for. */
  isPaused = false;
  origins = new Origins();
  #link;
  #records;
  #term = new AbortController();
  #backlog;
  #lookalikes;
  #units = new Units(this.#term.signal);
  /** @type {Set<string>} Actors and loose items to sync, once every event is in. */
  #stale = new Set();
  #isBusy = false;
  #hasSurveyed = false;
  /** @type {(user: User.Implementation) => void} Called when a user's tab has sent all that it holds. */
  heardFrom = () => {};

  /**
   * @param {import("#web/client/websocket.js").Link} link
   * @param {import("../records.js").Records} records
   */
  constructor(link, records) {
    this.#link = link;
    this.#records = records;
    this.#backlog = new Backlog(link, this.#term.signal);
    this.#lookalikes = new Lookalikes(link, this.#term.signal);
    this.scribe = new Scribe(link, records, this.#term.signal);
  }

  get isIdle() {
    return !this.#isBusy && !this.#hasWork() && !this.scribe.isWriting;
  }

  get hasQuestion() {
    return this.isPaused || this.#units.arePutOff || this.#lookalikes.isPutOff;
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
    this.#lookalikes.askAgain();
    Hooks.callAll("gearwear.status");
  }

  /** @param {Gearwear.Entry} entry A change on the server. */
  hear(entry) {
    this.scribe.hear(entry);
    // Events can arrive out of order, so Foundry has the last word on what exists.
    for (const { item, archived, imported } of entry.items) {
      if (isInFoundry(item) && !imported && archived === Boolean(bearerOf(item))) this.enroll(holderOf(item));
    }
  }

  /**
   * Sync it if it is the party's, or is enrolled already.
   * @param {Bearer} holder
   */
  review(holder) {
    const isPlayed = holder.documentName === "Actor" && holder.hasPlayerOwner;
    // Its flags tell of one that was deleted, and has been restored.
    const isEnrolled =
      this.#records.holders.has(holder.uuid) ||
      documentsOf(holder).some((each) => flagsOf(each).key === each.uuid);
    if (isPlayed || (isEnrolled && wears(holder))) this.enroll(holder.uuid);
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
    if (!this.#records.world.ruleset) return false;
    return (
      !this.#hasSurveyed || Boolean(this.#next()) || this.#stale.size > 0 || this.origins.hasFlagsToClear
    );
  }

  /** The earliest event. A copy is thus recorded before anything that happened to its source afterwards. */
  #next() {
    const queued = outbox.find(({ event }) => this.#units.canMeasure(event));
    const kept = this.origins.first;
    if (!kept || (queued && queued.at <= kept.at)) return queued;
    // The queued one has a known sender.
    return outbox.get(kept.event.id) ?? kept;
  }

  /** @returns {Promise<boolean>} Whether there was anything to do. */
  async #step() {
    if (!this.#hasWork()) return false;
    const letter = this.#next();
    if (!this.isAgreed) await this.#agree();
    else if (letter && this.#backlog.doubts(letter)) this.isPaused = !(await this.#backlog.ask());
    else if (letter) await this.#deliver(letter);
    else if (!this.#hasSurveyed) await this.#survey();
    else if (this.#stale.size) await this.#sync();
    else await this.origins.clearFlags();
    return true;
  }

  async #agree() {
    const agreement = await reconcile(this.#link, this.#records, this.#term.signal);
    this.isPaused = !agreement;
    if (!agreement) return;
    for (const document of everyBearer()) {
      this.origins.collect(document);
      // The tab that made it was closed before it could say so.
      if (!this.#records.on(document.uuid).length) claimCopies(actorOf(document) ?? document, [document]);
    }
    this.isAgreed = true;
    this.scribe.start(agreement);
    await this.#gatherEvents();
  }

  /** Ask every tab for the events that it holds, so that they are sent in the order in which they happened. */
  #gatherEvents() {
    const awaited = new Set(game.users.filter((user) => user.active).map(({ uuid }) => uuid));
    return new Promise((resolve) => {
      this.heardFrom = (user) => void (awaited.delete(user.uuid) && !awaited.size && resolve(null));
      setTimeout(resolve, RESEND_MILLISECONDS);
      this.announce();
    });
  }

  /** @param {import("../event-queue.js").QueuedEvent} letter */
  async #deliver({ event, at }) {
    const measured = this.#units.measure(event);
    if (measured) await this.#send(timed(measured, at));
    this.origins.settle(event.id);
    settle([event.id]);
    // It came with one item alone, and the rest of what its owner carries is unknown.
    if (event.type === "sync" || event.type === "copy") this.#stale.add(holderOf(event.uuid ?? event.item));
  }

  /** Catch up with what changed in Foundry while nobody was reporting. */
  async #survey() {
    await this.#send(advance());
    for (const uuid of [...this.#records.holders].filter(isInFoundry)) this.#stale.add(uuid);
    const marked = [...everyBearer()].map((document) => actorOf(document) ?? document);
    for (const holder of new Set([...game.actors, ...marked])) this.review(holder);
    this.#hasSurveyed = true;
  }

  async #sync() {
    const [uuid] = this.#stale;
    this.#stale.delete(uuid);
    const holder = bearerOf(uuid);
    if (!holder) {
      if (this.#records.holders.has(uuid)) await this.#send({ type: "archive", items: [uuid] });
      return;
    }
    const documents = documentsOf(holder);
    const unknown = documents.filter((each) => !this.#records.on(each.uuid).length);
    // Whatever is queued from here on is newer than these, so they are all taken at once.
    const copies = unknown.flatMap((each) => copiesFor(each)).map((copy) => timed(copy, now()));
    const description = snapshot(holder);
    for (const copy of copies) await this.#send(copy);
    const reply = await this.#send(description);
    this.#lookalikes.note(uuid, reply?.lookalikes ?? []);
    this.scribe.check(documents.map((each) => each.uuid));
  }

  /**
   * Only silence and a failed disk are worth another try. Any other refusal is final.
   * @param {Gearwear.Request} request
   */
  async #send(request) {
    try {
      return await this.#link.request(request);
    } catch (error) {
      if (!(error instanceof Refusal) || error.code === "offline" || error.details.retry) throw error;
      if (error.details.seconds) settleJump(this.#link, error.details.seconds, this.#term.signal);
      else if (request.type === "sync") warnOnce(error.message);
      else if (!error.details.repeated) warn(error.message);
      return null;
    }
  }
}

/**
 * @param {Bearer} holder
 * @returns {Bearer[]}
 */
function documentsOf(holder) {
  return [holder, ...(actorOf(holder)?.items ?? [])];
}

/**
 * @param {Gearwear.Request} event
 * @param {number} at In milliseconds.
 */
function timed(event, at) {
  return TIMED.includes(event.type) ? { ...event, at: at / 1000 } : event;
}
