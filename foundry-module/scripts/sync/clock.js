/** Tells the server of time and of the ends of scenes, in order with what happened in between. */

import { checkpoint } from "../documents/settings.js";
import { report } from "./events.js";

export const DAY = 86_400;
const HOUR = 3600;
const LONGEST_UNASKED = 7 * DAY;

/** Report each new hour and each ended combat from a GM's tab. */
export function watchClock() {
  if (!game.user.isGM) return;
  Hooks.on("updateWorldTime", (worldTime, delta) => {
    const [before, now] = [serverTime(worldTime - delta), serverTime(worldTime)];
    // Some calendars tick every second, and rules care only for days.
    if (Math.floor(now / HOUR) <= Math.floor(before / HOUR)) return;
    // Every GM's tab makes the same id. The entry tells this from the same jump made again after an undo.
    report({ ...advance(now - before), id: `clock:${before}:${now}:${checkpoint().entry}` });
  });
  Hooks.on("deleteCombat", (combat) => {
    if (combat.round) report({ type: "end_scene", id: `combat:${combat.id}` });
  });
}

/**
 * The request that brings the server's clock up to Foundry's. The GM is asked about a longer step than was
 * `expected`.
 * @param {number} expected
 * @returns {Gearwear.Advance}
 */
export function advance(expected = 0) {
  return { type: "advance", to: serverTime(), most_seconds: Math.min(LONGEST_UNASKED, expected) + HOUR };
}

/** A Foundry time in the server's seconds. The server's day is 86,400 of them, whatever the calendar's is. */
export function serverTime(worldTime = game.time.worldTime) {
  const { hoursPerDay, minutesPerHour, secondsPerMinute } = game.time.calendar.days;
  return (worldTime * DAY) / (hoursPerDay * minutesPerHour * secondsPerMinute || DAY);
}
