/** The time by Foundry's server, so that events from different computers can be put in order. */

/** The resolution of the `Date` header. */
const HEADER_MILLISECONDS = 1000;
const FETCH_MILLISECONDS = 3000;
/** How far ahead another tab's time may be, and still be believed. */
const MOST_AHEAD_MILLISECONDS = 5000;
const TICK_MILLISECONDS = 0.01;

let offset = 0;
let latest = 0;

/** Correct this computer's clock by as little as the server's allows. If that fails, it serves as it is. */
export async function learnServerTime() {
  const asked = Date.now();
  const options = /** @type {const} */ ({
    cache: "no-store",
    signal: AbortSignal.timeout(FETCH_MILLISECONDS),
  });
  const response = await fetch("modules/gearwear/module.json", options).catch(() => null);
  const reported = Date.parse(response?.headers.get("Date") ?? "");
  if (!reported) return;
  offset = Math.min(Math.max(0, reported - Date.now()), reported + HEADER_MILLISECONDS - asked);
  latest = 0;
}

/** Unix time in milliseconds, later than any that this tab has given out or heard of. */
export function now() {
  latest = Math.max(Date.now() + offset, latest + TICK_MILLISECONDS);
  return latest;
}

/**
 * Take note of another tab's time, so that what this tab does next comes after it.
 * @param {unknown} claimed
 * @returns {number} That time, or the present if it is not believable.
 */
export function noteTime(claimed) {
  const limit = Date.now() + offset + MOST_AHEAD_MILLISECONDS;
  if (typeof claimed !== "number" || !(claimed > 0 && claimed < limit)) return now();
  latest = Math.max(latest, claimed);
  return claimed;
}
