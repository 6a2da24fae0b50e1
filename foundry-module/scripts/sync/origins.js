/**
 * Where a document's gear came from, kept in its flags until the server has recorded it.
 *
 * `flags.gearwear.origins` maps an id to the JSON text of one copy or merge. A copy inherits those of its source,
 * so the whole chain survives however many owners delete theirs or log off.
 */

import { derivedId } from "#web/client/ids.js";
import { flagsOf, writeFlags } from "../documents/flags.js";
import { isInFoundry } from "../documents/keys.js";
import { report } from "./events.js";
import { noteTime, now } from "./time.js";

/** @typedef {(Gearwear.Copy | (Gearwear.Merge & {owner?: undefined})) & {id: string}} Origin */

/**
 * The id of a copy or merge. Every tab derives the same one.
 * @param {...unknown} facts What tells this copy or merge from any other.
 */
export function originId(...facts) {
  return `origin-${derivedId(JSON.stringify(facts))}`;
}

/**
 * Report copies or merges, and keep them in the flags of the document that they lead to.
 * @param {GearDocument} document
 * @param {Origin[]} origins
 * @param {{flags?: GearFlags, from?: GearDocument}} [options] More `flags` to write, and the document that gear has come
 *   `from`, if its flags have not been copied.
 */
export function recordOrigins(document, origins, { flags = {}, from } = {}) {
  /** @type {Record<string, string>} */
  const kept = { ...(from && flagsOf(from).origins) };
  for (const origin of origins) {
    const at = now();
    const { id, type, item, source, owner } = origin;
    if (report(origin, at)) kept[id] = JSON.stringify({ type, item, source, owner, at });
  }
  const written = Object.keys(kept).length ? { ...flags, origins: kept } : flags;
  if (document.isOwner) writeFlags(document, written).catch(console.warn);
}

/**
 * The valid origins in a document's flags. Its owners can write anything there.
 * @param {GearDocument} document
 * @returns {{origin: Origin, at: number}[]}
 */
export function originsOn(document) {
  return Object.entries(flagsOf(document).origins ?? {}).flatMap(([id, text]) => {
    try {
      const { type, item, source, owner, at } = JSON.parse(text);
      const areKeys = [item, source].every((key) => typeof key === "string" && isInFoundry(key));
      if (!id.startsWith("origin-") || !["copy", "merge"].includes(type) || !areKeys) return [];
      const origin = { id, type, item, source, ...(type === "copy" && owner && { owner: String(owner) }) };
      return { origin, at: noteTime(at) };
    } catch {
      return [];
    }
  });
}
