/** Writes `flags.gearwear`. */

/**
 * @param {Bearer} document
 * @param {Loose} flags
 * @param {boolean} [render] Whether open sheets must redraw, which interrupts whoever is typing in one.
 * @returns {Promise<unknown>}
 */
export function writeFlags(document, flags, render = false) {
  return /** @type {Loose} */ (document).update({ flags: { gearwear: flags } }, { render });
}

/**
 * The part of an update that deletes these keys, as this generation of Foundry spells it.
 * @param {string[]} keys
 */
export function deletionOf(keys) {
  const { _del } = /** @type {Loose} */ (globalThis);
  return Object.fromEntries(
    keys.map((key) => (game.release.generation >= 14 ? [key, _del] : [`-=${key}`, null])),
  );
}
