/**
 * Follows gear that changes hands. Rows have no flags to say where they came from, and the system adds a gift
 * to any stack of its name. So what leaves one place and arrives in another, in either order, is taken to be
 * the same thing.
 */

import { flagsOf } from "../../documents/flags.js";
import { documentAt } from "../../documents/keys.js";
import { gearAt, rowsOn } from "../../documents/mirror.js";
import { wears } from "../../documents/owners.js";
import { ensureRecord, snapshot } from "../../sync/copies.js";
import { report } from "../../sync/events.js";
import { originId, recordOrigins } from "../../sync/origins.js";
import { attackKey, equipmentOf, isEquipment, rowKey, rowsOf, slug, touchesRows } from "./rows.js";

/** How long changes are netted. The system edits a table by deleting it and writing it again. */
const DEBOUNCE_MILLISECONDS = 500;
/** How long a move waits for its other half: enough to type a row into one sheet and delete it from another. */
const PAIR_MILLISECONDS = 2 * 60 * 1000;

/**
 * @typedef {{key: string, name: string, uuid?: string, count: number, isAttack?: boolean}} Holding
 *
 * @typedef {object} Move The net change to one holding.
 * @property {Holding} holding
 * @property {Actor.Implementation} actor
 * @property {number} before
 * @property {number} after
 * @property {boolean} wasTracked
 * @property {boolean} [isCopy] It is an Item whose flags have already told where it came from.
 * @property {number} at
 * @property {unknown} stamp The same in every tab.
 */

/** @type {Map<string, Move>} */
const moves = new Map();
/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;

/** Note every arrival and departure of gear. */
export function watchTransfers() {
  // Only the tab that edits sees the rows as they were, and options reach every tab.
  Hooks.on("preUpdateActor", (actor, /** @type {Loose} */ changed, /** @type {Loose} */ options) => {
    if (actor.pack || !touchesRows(changed.system)) return;
    options.gearwearRows = [...(options.gearwearRows ?? []), { uuid: actor.uuid, had: holdings(actor) }];
  });
  Hooks.on("updateActor", (actor, _, /** @type {Loose} */ options) => {
    const had = options.gearwearRows?.findLast((/** @type {Loose} */ { uuid }) => uuid === actor.uuid)?.had;
    if (had) compare(actor, had, options);
  });
  Hooks.on("createItem", (item, options) => noteItem(item, 0, 1, options));
  Hooks.on("deleteItem", (item, options) => noteItem(item, 1, 0, options));
  // A row that a token has from its base actor comes back if deleted, so a corpse is looted and then removed.
  Hooks.on("deleteToken", ({ actor }, options) => {
    if (!actor?.isToken || flagsOf(actor).key !== actor.uuid) return;
    const tracked = new Set(rowsOn(actor).map(({ key }) => key));
    for (const holding of holdings(actor).filter(({ key }) => tracked.has(key))) {
      note(actor, holding, holding.count, 0, options).wasTracked = true;
    }
  });
}

/**
 * What an actor has: equipment rows, and the weapons that its attacks imply.
 * @param {Loose} actor
 * @returns {Holding[]}
 */
function holdings(actor) {
  // A row outlives its deleted Item for a moment, and must not leave a second time.
  const rows = equipmentOf(actor).filter(({ itemid }) => !itemid || actor.items.has(itemid));
  const listed = rows.map((row) => ({
    key: rowKey(actor, row),
    name: slug(row.name),
    uuid: row.uuid,
    count: /^\d/.test(row.count) ? Number.parseFloat(row.count) : 1,
  }));
  const { melee, ranged } = actor._source.system;
  const implied = [...rowsOf(melee), ...rowsOf(ranged)].map(({ name }) => ({
    key: attackKey(actor, name),
    name: slug(name),
    count: 1,
    isAttack: true,
  }));
  return [...listed, ...implied];
}

/**
 * Note the rows whose counts have changed.
 * @param {Actor.Implementation} actor
 * @param {Holding[]} had
 * @param {Loose} options
 */
function compare(actor, had, options) {
  const [before, after] = [had, holdings(actor)].map((list) => new Map(list.map((each) => [each.key, each])));
  for (const [key, holding] of new Map([...before, ...after])) {
    const [was, is] = [before.get(key)?.count ?? 0, after.get(key)?.count ?? 0];
    // An Item comes and goes by its own hooks. Its row only counts it.
    if (was !== is && ((was && is) || !key.includes(".Item."))) note(actor, holding, was, is, options);
  }
}

/**
 * Note that an Item has come or gone.
 * @param {Item.Implementation} item
 * @param {number} before
 * @param {number} after
 * @param {Loose} options
 */
function noteItem(item, before, after, options) {
  if (!item.actor || item.pack || !isEquipment(item)) return;
  const { uuid } = /** @type {Loose} */ (item.system).eqt ?? {};
  const holding = { key: item.uuid, name: slug(item.name), uuid, count: 1 };
  const move = note(item.actor, holding, before, after, options);
  move.isCopy = Boolean(flagsOf(item).key);
  if (!after) move.wasTracked = Boolean(flagsOf(item).view);
}

/**
 * Add a change to a holding's net move, and look for pairs soon.
 * @param {Actor.Implementation} actor
 * @param {Holding} holding
 * @param {number} before
 * @param {number} after
 * @param {Loose} options
 */
function note(actor, holding, before, after, options) {
  const at = Date.now();
  for (const [key, move] of moves) if (at - move.at > PAIR_MILLISECONDS) moves.delete(key);
  const first = moves.get(holding.key) ?? { before, wasTracked: Boolean(gearAt(holding.key)?.view) };
  const stamp = options.modifiedTime ?? actor._stats?.modifiedTime;
  /** @type {Move} */
  const move = { ...first, holding, actor, after, at, stamp };
  moves.set(holding.key, move);
  if (move.before === after) moves.delete(holding.key);
  clearTimeout(timer);
  timer = setTimeout(pair, DEBOUNCE_MILLISECONDS);
  return move;
}

/** Match arrivals with departures, and report each pair. */
function pair() {
  const recipients = new Set();
  const newestFirst = () => [...moves.values()].sort((a, b) => b.at - a.at);
  const arrivals = () =>
    newestFirst().filter(({ before, after, holding }) => after > before && !holding.isAttack);
  // A deleted attack stands for its weapon only if it was all there was of it.
  const departures = () =>
    newestFirst()
      .filter(({ before, after, holding, wasTracked }) => after < before && (wasTracked || !holding.isAttack))
      .sort((a, b) => Number(a.holding.isAttack ?? false) - Number(b.holding.isAttack ?? false));
  // Ids first, so that of two knives each finds its own.
  for (const mark of /** @type {const} */ (["uuid", "name"])) {
    for (const arrival of arrivals()) {
      const departure = departures().find(
        ({ holding }) => holding[mark] && holding[mark] === arrival.holding[mark],
      );
      if (!departure) continue;
      moves.delete(arrival.holding.key);
      moves.delete(departure.holding.key);
      if (shouldReport(arrival.actor) && carryOver(departure, arrival)) recipients.add(arrival.actor);
    }
  }
  for (const actor of recipients) report({ ...snapshot(actor), only_new: true });
}

/**
 * Whether this tab reports what an actor receives. Only a GM may archive a record, so players report only
 * when no GM is there.
 * @param {Actor.Implementation} actor
 */
function shouldReport(actor) {
  return wears(actor) && (game.user.isGM || (actor.isOwner && !game.users.activeGM));
}

/**
 * Record a departure and an arrival as a copy or a merge.
 * @param {Move} from
 * @param {Move} to
 * @returns {boolean} Whether a record was made, which the recipient's sheet must then confirm.
 */
function carryOver(from, to) {
  const [source, item] = [from.holding.key, to.holding.key];
  const id = originId(item, source, from.stamp, to.stamp);
  const record = (/** @type {import("../../sync/origins.js").Origin} */ origin) =>
    recordOrigins(documentAt(item) ?? to.actor, [origin], { from: from.actor });
  if (to.before) {
    if (from.wasTracked && to.wasTracked) record({ type: "merge", id, item, source });
    return false;
  }
  if (to.isCopy) return false;
  // An unlinked token's rows may so far be recorded only under its base actor.
  if (from.wasTracked && from.actor.isOwner && documentAt(from.actor.uuid)) ensureRecord(from.actor);
  // A sync may have enrolled it already, as new or as it was when it was last here.
  if (game.user.isGM) report({ type: "archive", id: `archive:${id}`, items: [item] });
  record({ type: "copy", id, item, source, owner: to.actor.name, owner_key: to.actor.uuid });
  return true;
}
