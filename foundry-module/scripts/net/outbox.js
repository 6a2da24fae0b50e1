/** Events that the server has not acknowledged, in the order in which they happened. They outlive a reload. */

export const MOST_EVENTS = 5000;
const UNSTORED = "Gearwear | Waiting events will not survive a reload.";

/**
 * @typedef {object} Letter
 * @property {Gearwear.Request & {id: string}} event
 * @property {number} at When it happened, in Unix milliseconds.
 * @property {boolean} cold The server was known to be away, and had not been reached since the page loaded.
 */

export class Outbox {
  isLoaded = false;
  /** @type {Map<string, Letter>} */
  #letters = new Map();
  /** @type {IDBDatabase | undefined} */
  #database;
  #latest = 0;
  #isSorted = true;
  /** @type {Set<string>} The ids that have come or gone since the last save. */
  #unsaved = new Set();

  /**
   * Without storage, as in some private windows, it still works until the page closes.
   * @param {string} name
   */
  async load(name) {
    try {
      const opening = indexedDB.open(name);
      opening.onupgradeneeded = () => opening.result.createObjectStore("letters", { keyPath: "event.id" });
      const database = await settled(opening);
      /** @type {Letter[]} */
      const stored = await settled(database.transaction("letters").objectStore("letters").getAll());
      const early = this.letters;
      for (const letter of stored) this.#put(letter);
      this.#database = database;
      for (const letter of early) this.#saveSoon(letter.event.id);
    } catch (error) {
      console.warn(UNSTORED, error);
    }
    this.isLoaded = true;
  }

  get size() {
    return this.#letters.size;
  }

  get letters() {
    return [...this.#inOrder()];
  }

  /** @param {(letter: Letter) => boolean} wanted */
  find(wanted) {
    for (const letter of this.#inOrder()) if (wanted(letter)) return letter;
    return undefined;
  }

  /** @param {string} id */
  has(id) {
    return this.#letters.has(id);
  }

  /** @param {string} id */
  get(id) {
    return this.#letters.get(id);
  }

  /**
   * @param {Letter} letter
   * @returns {boolean} False if it is full.
   */
  add(letter) {
    if (this.has(letter.event.id)) return true;
    if (this.size >= MOST_EVENTS) return false;
    this.#put(letter);
    this.#saveSoon(letter.event.id);
    return true;
  }

  /** @param {Letter} letter */
  #put(letter) {
    this.#letters.set(letter.event.id, letter);
    this.#isSorted &&= letter.at >= this.#latest;
    this.#latest = Math.max(this.#latest, letter.at);
  }

  #inOrder() {
    if (!this.#isSorted) this.#letters = new Map([...this.#letters].sort(([, a], [, b]) => a.at - b.at));
    this.#isSorted = true;
    return this.#letters.values();
  }

  /** @param {string[]} ids */
  remove(ids) {
    for (const id of ids) if (this.#letters.delete(id)) this.#saveSoon(id);
  }

  /**
   * Opening a transaction costs as much as all else that is done for an attack, so the roll goes first.
   * @param {string} id
   */
  #saveSoon(id) {
    if (!this.#unsaved.size) setTimeout(() => this.#save());
    this.#unsaved.add(id);
  }

  #save() {
    const ids = [...this.#unsaved];
    this.#unsaved.clear();
    try {
      const store = this.#database?.transaction("letters", "readwrite").objectStore("letters");
      for (const id of ids) {
        if (this.has(id)) store?.put(this.#letters.get(id));
        else store?.delete(id);
      }
    } catch (error) {
      console.warn(UNSTORED, error);
    }
  }
}

/**
 * @template Result
 * @param {IDBRequest<Result>} request
 * @returns {Promise<Result>}
 */
function settled(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
