/** What macros and other modules may rely on: `game.modules.get("gearwear").api`. */

import { gearAt, gearOf } from "./documents/mirror.js";
import { desk } from "./sync/host.js";
import { mayUse, reportEvent } from "./sync/play.js";
import { openGearWindow } from "./views/gear-window.js";
import { openWorkshop } from "./views/workshop.js";

/** @typedef {Bearer | string} Target An item, a vehicle, or the key of either or of a row. */

/** @param {Target} target */
function keyOf(target) {
  const key = typeof target === "string" ? target : target.uuid;
  return gearAt(key)?.key ?? key;
}

/**
 * @param {Target} target
 * @param {Gearwear.Request} event
 */
function record(target, event) {
  const gear = gearAt(keyOf(target));
  if (!gear) throw new Error(`Gearwear finds nothing at ${keyOf(target)}`);
  return (event.type === "hit" || mayUse(gear)) && reportEvent(gear, event);
}

export const api = Object.freeze({
  /** @param {Target} target */
  view: (target) => structuredClone(gearAt(keyOf(target))?.view ?? null),

  /** @param {Actor.Implementation} actor */
  gear: (actor) => gearOf(actor).map(({ key, view }) => ({ key, ...structuredClone(view) })),

  /**
   * @param {Target} target
   * @param {Loose} [details]
   */
  use: (target, details = {}) => record(target, { ...details, type: "use", happened: true }),

  /**
   * @param {Target} target
   * @param {Loose} details
   */
  hit: (target, details) => record(target, { ...details, type: "hit" }),

  /**
   * @param {Target} target
   * @param {Loose} details
   */
  travel: (target, details) => record(target, { ...details, type: "travel" }),

  /**
   * @param {Target} target
   * @param {string} action
   * @param {Loose} [details]
   */
  act: (target, action, details = {}) =>
    desk.request({ ...details, type: "act", item: keyOf(target), action }),

  /** @param {Gearwear.Request} request */
  request: (request) => desk.request(request),

  /** @param {Actor.Implementation} actor */
  open: (actor) => openGearWindow(actor),

  workshop: () => openWorkshop(),
});
