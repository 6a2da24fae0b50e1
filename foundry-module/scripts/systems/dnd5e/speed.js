/** A worn vehicle's speeds. */

import { isUnusable } from "#web/components/glyph.js";
import { gearOn } from "../../documents/mirror.js";
import { effect, viewInPlay } from "../../sync/play.js";

/**
 * Lower a vehicle's prepared speeds. A less effective vehicle is taken to be a slower one, and an unusable
 * one has no speed.
 * @param {Loose} actor
 */
export function slowDown(actor) {
  const gear = gearOn(/** @type {GearDocument} */ (actor));
  const percent = isUnusable(viewInPlay(gear))
    ? -100
    : effect(gear, "speed_percent") + effect(gear, "effectiveness_percent");
  if (!percent) return;
  const { movement, travel } = actor.system.attributes ?? {};
  const modes = [...Object.keys(/** @type {Loose} */ (CONFIG).DND5E.movementTypes), "speed", "max"];
  // The modes are in `movement` until 5.x, and in its `speeds` from 6.0.
  for (const speeds of [movement, movement?.speeds]) scale(percent, speeds, modes);
  for (const speeds of [travel?.speeds, travel?.paces]) scale(percent, speeds);
}

/**
 * Change some speeds by a percentage.
 * @param {number} percent
 * @param {Loose} [speeds]
 * @param {string[]} [modes] By default all, of which `max` is not enumerable.
 */
function scale(percent, speeds = {}, modes = Object.getOwnPropertyNames(speeds)) {
  for (const mode of modes) {
    // Reading a deprecated getter would log a warning.
    const { value, writable } = Object.getOwnPropertyDescriptor(speeds, mode) ?? {};
    if (writable && typeof value === "number") {
      speeds[mode] = Math.max(0, Math.round((value * (100 + percent)) / 10) / 10);
    }
  }
}
