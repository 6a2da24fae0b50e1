/** Gear panels, kept up to date for as long as they are on the screen. */

import { broadcast } from "../table/channel.js";
import { desk } from "../table/desk.js";
import { isWhole } from "../table/health.js";
import { actorOf, gearAt, uuidOf } from "../table/mirror.js";
import { mayUse, reportEvent } from "../table/play.js";
import { system } from "../table/system.js";
import { logControls } from "../ui/log.js";
import { GearPanel } from "../ui/panel.js";

/** @type {Map<GearPanel, string>} */
const live = new Map();

export function watchPanels() {
  const update = (/** @type {(key: string) => boolean} */ concerned) => {
    for (const [panel, key] of live) {
      if (!panel.element.isConnected) live.delete(panel);
      else if (concerned(key)) showPanel(panel, key);
    }
  };
  for (const hook of /** @type {const} */ (["updateItem", "updateActor"])) {
    Hooks.on(hook, (/** @type {Bearer} */ document, /** @type {Loose} */ changed) => {
      if (changed.flags) update((key) => uuidOf(key) === document.uuid);
    });
  }
  // A secret or a correction may change no mirror.
  Hooks.on("gearwear.changed", ({ items }) => update((key) => items.some(({ item }) => item === key)));
  Hooks.on("gearwear.refresh", () => update(() => true));
}

/**
 * @param {string} key
 * @param {{named?: boolean}} [options]
 */
export function makePanel(key, options = {}) {
  const log = logControls((event) => {
    const gear = gearAt(key);
    if (gear && (event.type === "hit" || mayUse(gear))) reportEvent(gear, event);
  });
  const extras = (/** @type {Gearwear.View} */ view) =>
    gearAt(key)?.document.isOwner ? log(view, isWhole() ? system.reports : []) : null;
  return new GearPanel(desk, key, { ...options, extras });
}

/**
 * @param {GearPanel} panel
 * @param {string} key
 */
export function showPanel(panel, key) {
  live.set(panel, key);
  panel.show(gearAt(key)?.view ?? null);
}

/**
 * A GM who opens an NPC's sheet may be about to loot it or correct it.
 * @param {Bearer} document
 */
export function enroll(document) {
  if (game.user.isGM) broadcast("enroll", { uuid: (actorOf(document) ?? document).uuid });
}
