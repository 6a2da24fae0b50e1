/**
 * Gear keys. A key is the UUID of an item or of a vehicle. For gear that is only a row on a character sheet,
 * it is the actor's UUID followed by `.Row.` and the row's id.
 */

export const ROW = ".Row.";

/**
 * The UUID of the document that a key's gear is on.
 * @param {string} key
 */
export function uuidOf(key) {
  return key.split(ROW)[0];
}

/**
 * The UUID of the actor that has this gear, or of the item itself if none has.
 * @param {string} key
 */
export function holderOf(key) {
  return uuidOf(key).split(".Item.")[0];
}

/**
 * Whether a key names a place in a Foundry world. One that was added in the Workshop does not.
 * @param {string} key
 */
export function isInFoundry(key) {
  return /^(Actor|Item|Scene)\./.test(key);
}

/**
 * The item or actor that a key's gear is on, if it still exists.
 * @param {string} key
 * @returns {GearDocument | null}
 */
export function documentAt(key) {
  const uuid = uuidOf(key);
  if (!isInFoundry(uuid)) return null;
  try {
    const found = /** @type {foundry.abstract.Document.Any | null} */ (fromUuidSync(uuid));
    const bears = found?.uuid === uuid && ["Actor", "Item"].includes(found.documentName);
    return bears ? /** @type {GearDocument} */ (found) : null;
  } catch {
    return null; // Its token has been linked since.
  }
}

/**
 * The actor that has an item, or the actor itself.
 * @param {GearDocument} document
 * @returns {Actor.Implementation | null}
 */
export function actorOf(document) {
  return document.documentName === "Actor" ? document : document.actor;
}
