/**
 * Reads the public views that are mirrored into flags, so that no hook waits for the server.
 *
 * A mirror is `{format, key, view, rows}` in `flags.gearwear`. `key` names the document that the rest was written
 * for. `view` and `rows` are JSON text, since Foundry would merge objects and keep their stale keys.
 */

import { isStatus } from "#web/components/glyph.js";
import { flagsOf } from "./flags.js";
import { documentAt, ROW } from "./keys.js";
import { system } from "./system.js";

export const FORMAT = 2;

/** @type {WeakMap<GearDocument, {flags: GearFlags, own: Gearwear.View | null, rows: Map<string, Gearwear.View>}>} */
const parsed = new WeakMap();

/**
 * The gear at a key, tracked or not, or null if its document is gone.
 * @param {string} key
 * @returns {Gear | null}
 */
export function gearAt(key) {
  const document = documentAt(key);
  if (!document) return null;
  return key === document.uuid
    ? gearOn(document)
    : { key, document, view: read(document).rows.get(key) ?? null };
}

/**
 * The gear that an item or a vehicle is, tracked or not.
 * @param {GearDocument} given
 * @returns {Gear}
 */
export function gearOn(given) {
  const document = system.originalOf(given) ?? given;
  const { own } = read(document);
  // It may have been renamed, or made unidentified, while the server was away.
  return { key: document.uuid, document, view: own && { ...own, name: document.name } };
}

/**
 * The gear that exists only as rows on a document's sheet.
 * @param {GearDocument} document
 * @returns {Tracked[]}
 */
export function rowsOn(document) {
  return [...read(document).rows].map(([key, view]) => ({ key, document, view }));
}

/**
 * All the tracked gear of an actor, a vehicle's own condition first.
 * @param {Actor.Implementation} actor
 */
export function gearOf(actor) {
  const marked = [
    actor,
    ...actor.items.filter((item) => Boolean(flagsOf(system.originalOf(item) ?? item).view)),
  ];
  return /** @type {Tracked[]} */ ([...marked.map(gearOn), ...rowsOn(actor)].filter((gear) => gear.view));
}

/** Every document that has Gearwear's flags, a base actor before its unlinked tokens. */
export function* flaggedDocuments() {
  const tokens = game.scenes.contents.flatMap((scene) => scene.tokens.filter((token) => !token.actorLink));
  const actors = [...game.actors, ...tokens.flatMap((token) => token.actor ?? [])];
  for (const document of [...game.items, ...actors.flatMap((actor) => [actor, ...actor.items])]) {
    if (flagsOf(document).key) yield/** @type {GearDocument} */ (document);
  }
}

/**
 * A document's parsed mirror. It is parsed again only when the flags change.
 * @param {GearDocument} document
 */
function read(document) {
  const { view, rows } = flagsOf(document);
  let known = parsed.get(document);
  if (!known || known.flags.view !== view || known.flags.rows !== rows) {
    const own = decode(view);
    const valid = Object.entries(decode(rows) ?? {}).filter(([, each]) => isView(each));
    known = {
      flags: { view, rows },
      own: isView(own) ? own : null,
      rows: new Map(valid.map(([id, each]) => [`${document.uuid}${ROW}${id}`, each])),
    };
    parsed.set(document, known);
  }
  return known;
}

/**
 * The value of some JSON text, or null if it is not JSON.
 * @param {string | null | undefined} text
 */
function decode(text) {
  try {
    return text ? JSON.parse(text) : null;
  } catch {
    return null;
  }
}

/**
 * Whether a value can be drawn as a view. Owners can write anything into their flags, and it must break
 * nobody's screen before it is restored.
 * @param {Partial<Gearwear.View> | null} view
 */
function isView(view) {
  const { status, gauge, effects, ratings, meter, notes, aliases } = view ?? {};
  const hasParts = effects && ratings && meter && Array.isArray(notes) && Array.isArray(aliases);
  return Boolean(hasParts && isStatus(status) && Number.isFinite(gauge));
}
