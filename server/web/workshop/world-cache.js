/** The world as the Workshop knows it. Its host keeps it up to date. */
export class Shelf {
  /** @type {Gearwear.World | null} */
  world = null;
  /** @type {Map<string, Gearwear.Item>} */
  items = new Map();
  /** @type {Set<string>} The items that have a hidden fault. */
  faulty = new Set();
  /** Why it may be out of date. */
  trouble = "";
  /** @type {(keys: string[] | null) => void} Null means anything. */
  changed = () => {};

  /** @param {Loose} listing The reply to `list` or `subscribe`. */
  load(listing) {
    this.items.clear();
    this.faulty.clear();
    this.trouble = "";
    this.#take(listing);
    this.changed(null);
  }

  /** @param {Loose} entry */
  apply(entry) {
    this.#take(entry);
    this.changed(entry.world ? null : entry.items.map((/** @type {Gearwear.Item} */ { item }) => item));
  }

  /** @param {string} why */
  lose(why) {
    if (this.trouble === why) return;
    this.trouble = why;
    this.changed([]);
  }

  get tracked() {
    return [...this.items.values()].filter((item) => item.status);
  }

  /** Whoever carries the party's gear. A vehicle that owns itself is nobody. */
  get owners() {
    const carried = this.tracked.filter(({ party, owner, name }) => party && owner && owner !== name);
    return [...new Set(carried.map(({ owner }) => String(owner)))];
  }

  /** @param {Loose} news */
  #take({ world, items, gm }) {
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
  return URGENCY[meter.due && ["ok", "worn"].includes(status) ? "due" : status];
}

/** @param {Gearwear.View} view */
export function needsAttention(view) {
  return urgency(view) < URGENCY.ok;
}

/**
 * For sorting. Scrap comes last, since nothing can be done for it.
 * @param {Gearwear.Item} a
 * @param {Gearwear.Item} b
 */
export function neediestFirst(a, b) {
  const nearlyDue = (b.meter.fraction ?? 0) - (a.meter.fraction ?? 0);
  return urgency(a) - urgency(b) || a.gauge - b.gauge || nearlyDue || (a.item < b.item ? -1 : 1);
}
