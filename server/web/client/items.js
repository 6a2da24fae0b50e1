/**
 * Whether an item wears, and so has the fields of a view.
 * @param {Gearwear.AnyItem | undefined} item
 * @returns {item is Gearwear.TrackedItem}
 */
export function isTracked(item) {
  return Boolean(item && "status" in item && item.status);
}

/**
 * Whether an item is in play: neither archived, nor forgotten by an undo.
 * @param {Gearwear.AnyItem} item
 * @returns {item is Gearwear.Item | Gearwear.TrackedItem}
 */
export function isLive(item) {
  return !item.archived;
}
