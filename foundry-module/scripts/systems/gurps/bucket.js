/** The modifier bucket, which applies to its user's next roll of any kind. */

import { gameAid } from "./rows.js";

/**
 * Remove one of our modifiers from the bucket, where a cancelled roll can leave it.
 * @param {string} reason
 */
export function withdraw(reason) {
  const bucket = gameAid().ModifierBucket;
  const modifiers = bucket?.modifierStack?.modifierList ?? [];
  const index = modifiers.findIndex((/** @type {Loose} */ { desc }) => desc === reason);
  if (index < 0) return;
  modifiers.splice(index, 1);
  bucket.modifierStack.sum();
  bucket.refresh();
}
