/** The world and its items as the Workshop last heard of them. The page or the window keeps it up to date. */
export class WorldCache {
  /** @type {Gearwear.World | null} */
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
   * @param {Loose} listing The reply to `list` or `subscribe`.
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
   * @param {Loose} entry
   */
  apply(entry) {
    this.#merge(entry);
    this.changed(entry.world ? null : entry.items.map((/** @type {Gearwear.Item} */ { item }) => item));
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
    return [...this.items.values()].filter((item) => item.status);
  }

  /** The names of those who carry the party's gear. A vehicle that owns itself is left out. */
  get owners() {
    const carried = this.tracked.filter(({ party, owner, name }) => party && owner && owner !== name);
    return [...new Set(carried.map(({ owner }) => String(owner)))];
  }

  /** @param {Loose} news */
  #merge({ world, items, gm }) {
    this.world = world ?? this.world;
    for (const item of items) {
      if (item.archived) this.items.delete(item.item);
      else this.items.set(item.item, item);
      if (gm?.secrets[item.item]) this.faulty.add(item.item);
      else this.faulty.delete(item.item);
    }
  }
}

const URGENCY = { broken: 0, jammed: 1, due: 2, worn: 3, ok: 4, destroyed: 5 };

/** @param {Gearwear.View} view */
function urgency({ status, meter }) {
  const isUsable = status === "ok" || status === "worn";
  return isUsable && meter.due ? URGENCY.due : URGENCY[status];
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
 * @param {Gearwear.Item} a
 * @param {Gearwear.Item} b
 */
export function neediestFirst(a, b) {
  const nearlyDue = (b.meter.fraction ?? 0) - (a.meter.fraction ?? 0);
  return urgency(a) - urgency(b) || a.gauge - b.gauge || nearlyDue || (a.item < b.item ? -1 : 1);
}
