/** The events that the engine has not acknowledged, in the order in which they happened. They outlive a reload. */

import { openDB } from "idb";

export const MOST_EVENTS = 5000;
/** The object store in IndexedDB. Browsers hold events under this name, so it must not change. */
const STORE = "letters";
const UNSTORED = "Gearwear | Waiting events will not survive a reload.";

/**
 * An event as it is queued and stored.
 * @typedef {object} QueuedEvent
 * @property {TableEvent & {id: string}} event
 * @property {number} at When it happened, in Unix milliseconds.
 * @property {boolean} cold The server was known to be away, and had not been reached since the page loaded.
 */

/** A queue that is read in memory and saved to IndexedDB just afterwards. */
export class EventQueue {
  isLoaded = false;
  /** @type {Map<string, QueuedEvent>} */
  #byId = new Map();
  /** @type {import("idb").IDBPDatabase | undefined} */
  #database;
  #latest = 0;
  #isSorted = true;
  /** @type {Set<string>} The ids that have come or gone since the last save. */
  #unsaved = new Set();

  /**
   * Add the events that the browser has stored. Without storage, as in some private windows, the queue still works
   * until the page closes.
   * @param {string} name Of the database.
   */
  async load(name) {
    try {
      const database = await openDB(name, undefined, {
        upgrade: (created) => created.createObjectStore(STORE, { keyPath: "event.id" }),
      });
      const stored = await database.getAll(STORE);
      const addedEarly = this.all;
      for (const queued of stored) this.#put(queued);
      this.#database = database;
      for (const { event } of addedEarly) this.#saveSoon(event.id);
    } catch (error) {
      console.warn(UNSTORED, error);
    }
    this.isLoaded = true;
  }

  get size() {
    return this.#byId.size;
  }

  /** Every event, the earliest first. */
  get all() {
    return [...this.#inOrder()];
  }

  /**
   * The earliest event that passes a test.
   * @param {(queued: QueuedEvent) => boolean} isWanted
   */
  find(isWanted) {
    for (const queued of this.#inOrder()) if (isWanted(queued)) return queued;
    return undefined;
  }

  /** @param {string} id */
  get(id) {
    return this.#byId.get(id);
  }

  /**
   * Add an event, unless one with its id is queued already.
   * @param {QueuedEvent} queued
   * @returns {boolean} False if the queue is full.
   */
  add(queued) {
    if (this.#byId.has(queued.event.id)) return true;
    if (this.size >= MOST_EVENTS) return false;
    this.#put(queued);
    this.#saveSoon(queued.event.id);
    return true;
  }

  /** @param {string[]} ids */
  remove(ids) {
    for (const id of ids) if (this.#byId.delete(id)) this.#saveSoon(id);
  }

  /** @param {QueuedEvent} queued */
  #put(queued) {
    this.#byId.set(queued.event.id, queued);
    if (queued.at < this.#latest) this.#isSorted = false;
    else this.#latest = queued.at;
  }

  #inOrder() {
    if (!this.#isSorted) this.#byId = new Map([...this.#byId].sort(([, a], [, b]) => a.at - b.at));
    this.#isSorted = true;
    return this.#byId.values();
  }

  /**
   * Save a change in a later task. Opening a transaction costs as much as all else that is done for an attack.
   * @param {string} id
   */
  #saveSoon(id) {
    if (!this.#unsaved.size) setTimeout(() => this.#save().catch((error) => console.warn(UNSTORED, error)));
    this.#unsaved.add(id);
  }

  async #save() {
    const ids = [...this.#unsaved];
    this.#unsaved.clear();
    if (!this.#database) return;
    const { store, done } = this.#database.transaction(STORE, "readwrite");
    const writes = ids.map(async (id) => (this.#byId.has(id) ? store.put(this.get(id)) : store.delete(id)));
    await Promise.all([...writes, done]);
  }
}
