/** What outlasts a restart of the sandbox, and the guard that keeps our faults from stopping it. */

/**
 * @typedef {{id: string, event: Loose, player?: string}} Waiting
 * @typedef {object} Memory
 * @property {Waiting[]} waiting Events that the server has not answered, oldest first.
 * @property {number} dropped How many there was no room for.
 * @property {Waiting[]} held Attacks whose token the GM has yet to pick.
 * @property {string[]} recent The events that `!wear undo` may take back.
 * @property {string[]} sessions Those that have been used, and may not be again.
 * @property {Loose} sieve What may leave the game. Until the server has said, nothing may.
 * @property {Record<string, boolean>} shared Sheets that no player controls, but that the GM lets us read.
 * @property {Record<string, boolean>} seen Others that have been in the relay, and so may have marks.
 * @property {Record<string, boolean>} vehicles Those whose moves are wanted. A cut token stays, for its paste.
 * @property {Record<string, {marker: string, showedTooltip: boolean}>} painted What we did to each token.
 */

/** @returns {Memory} */
export function memory() {
  const lists = { waiting: [], dropped: 0, held: [], recent: [], sessions: [] };
  if (!state.Gearwear) {
    state.Gearwear = { format: 1, ...lists, sieve: null, shared: {}, seen: {}, vehicles: {}, painted: {} };
  }
  return state.Gearwear;
}

/**
 * @template Item
 * @param {Item[]} list
 * @param {Item} item
 * @param {number} most
 */
export function keepLatest(list, item, most) {
  list.push(item);
  list.splice(0, list.length - most);
}

/**
 * @param {Record<string, boolean>} flags
 * @param {string} id
 * @param {boolean} isSet
 */
export function flag(flags, id, isSet) {
  if (isSet) flags[id] = true;
  else delete flags[id];
}

/**
 * An uncaught error would stop every script in the game.
 * @param {(...given: Loose[]) => Loose} work
 */
export function guarded(work) {
  return (/** @type {Loose[]} */ ...given) => {
    try {
      return work(...given);
    } catch (error) {
      log(`Gearwear: ${error instanceof Error ? error.stack : error}`);
    }
  };
}
