import { isLive, isTracked } from "../client/items.js";
import { isUnusable } from "../components/glyph.js";

/** @typedef {{items: Gearwear.AnyItem[], world?: Gearwear.WorldSummary, gm?: Gearwear.Secrets}} Update */

/** The world and its items as the Workshop last heard of them. The page or the window keeps it up to date. */
export class WorldCache {
  /** @type {Gearwear.WorldSummary | null} */
  world = null;
  /** @type {Map<string, Gearwear.Item>} */
  items = new Map();
  /** @type {Set<string>} The items that have a hidden fault. */
  faulty = new Set();
  /** Why it may be out of date. */
  problem = "";
  /** @type {(keys: string[] | null) => void} Null means anything. */
  changed = () => {};

  /**
   * Replace everything.
   * @param {Update} listing All the items.
   */
  load(listing) {
    this.items.clear();
    this.faulty.clear();
    this.problem = "";
    this.#merge(listing);
    this.changed(null);
  }

  /**
   * Take in a change.
   * @param {Update} entry
   */
  apply(entry) {
    this.#merge(entry);
    this.changed(entry.world ? null : entry.items.map(({ item }) => item));
  }

  /**
   * Say why the cache may be out of date, or with no text, that it no longer is.
   * @param {string} why
   */
  setProblem(why) {
    if (this.problem === why) return;
    this.problem = why;
    this.changed([]);
  }

  /** The items that wear. */
  get tracked() {
    return [...this.items.values()].filter(isTracked);
  }

  /** The names of those who carry the party's gear. A vehicle that owns itself is left out. */
  get owners() {
    const carried = this.tracked.filter(({ party, owner, name }) => party && owner && owner !== name);
    return [...new Set(carried.map(({ owner }) => String(owner)))];
  }

  /** @param {Update} update */
  #merge({ world, items, gm }) {
    this.world = world ?? this.world;
    for (const item of items) {
      if (isLive(item)) this.items.set(item.item, item);
      else this.items.delete(item.item);
      if (gm?.secrets[item.item]) this.faulty.add(item.item);
      else this.faulty.delete(item.item);
    }
  }
}

const URGENCY = { broken: 0, jammed: 1, due: 2, worn: 3, ok: 4, destroyed: 5 };

/** @param {Gearwear.View} view */
function urgency(view) {
  return view.meter.due && !isUnusable(view) ? URGENCY.due : URGENCY[view.status];
}

/**
 * Whether an item is worn, due for service, jammed or broken.
 * @param {Gearwear.View} view
 */
export function needsAttention(view) {
  return urgency(view) < URGENCY.ok;
}

/**
 * A comparison that sorts the most urgent item first. Scrap comes last, since nothing can be done for it.
 * @param {Gearwear.TrackedItem} a
 * @param {Gearwear.TrackedItem} b
 */
export function neediestFirst(a, b) {
  const nearlyDue = (b.meter.fraction ?? 0) - (a.meter.fraction ?? 0);
  return urgency(a) - urgency(b) || a.gauge - b.gauge || nearlyDue || (a.item < b.item ? -1 : 1);
}
