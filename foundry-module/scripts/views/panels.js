/** Gear panels, kept up to date for as long as they are on the screen. */

import { logControls } from "#web/components/log.js";
import { GearPanel } from "#web/components/panel.js";
import { t } from "#web/i18n/text.js";
import { onHook } from "../documents/hooks.js";
import { actorOf, uuidOf } from "../documents/keys.js";
import { gearAt } from "../documents/mirror.js";
import { system } from "../documents/system.js";
import { broadcast } from "../sync/channel.js";
import { connection } from "../sync/connection.js";
import { usesDeck } from "../sync/deck.js";
import { isIntact } from "../sync/health.js";
import { host } from "../sync/host.js";
import { mayUse, reportEvent } from "../sync/play.js";
import { relay } from "../sync/relay.js";

/** @type {Map<GearPanel, string>} */
const live = new Map();

/** Update the panels on screen as their gear changes. */
export function watchPanels() {
  const update = (/** @type {(key: string) => boolean} */ concerned) => {
    for (const [panel, key] of live) {
      if (!panel.element.isConnected) live.delete(panel);
      else if (concerned(key)) showPanel(panel, key);
    }
  };
  for (const hook of ["updateItem", "updateActor"]) {
    onHook(hook, (document, changed) => {
      if (changed.flags) update((key) => uuidOf(key) === document.uuid);
    });
  }
  // A secret or a correction may change no mirror.
  Hooks.on("gearwear.changed", ({ items }) => update((key) => items.some(({ item }) => item === key)));
  Hooks.on("gearwear.refresh", () => update(() => true));
}

/**
 * A panel for one piece of gear, with buttons for whatever the game system does not report.
 * @param {string} key
 * @param {{named?: boolean}} [options]
 */
export function makePanel(key, options = {}) {
  const log = logControls({
    record: (event) => record(key, panel.complete(event)),
    isOnline: () => relay.isOpen || Boolean(connection.client?.isOpen),
  });
  const extras = (/** @type {Gearwear.View} */ view) => {
    const document = gearAt(key)?.document;
    if (!(document?.isOwner ?? host.isGM)) return null;
    return log(view, document && isIntact() ? system.reports : []);
  };
  const panel = new GearPanel(host, key, { ...options, extras });
  return panel;
}

/**
 * Report an event from a panel's buttons. Throws to say why it cannot.
 * @param {string} key
 * @param {Gearwear.ItemRequest<"use" | "hit" | "travel">} event
 */
function record(key, event) {
  const gear = gearAt(key);
  // Gear that was added in the Workshop has no document.
  if (!gear) return host.request({ ...event, item: key });
  if (!gear.view) throw new Error(t("Log.Ignored"));
  const { status, name } = gear.view;
  if (event.type !== "hit" && !mayUse(gear)) throw new Error(t(`Unusable.${status}`, { name }));
  // Whoever draws from the table's deck wants to see the hand.
  if (!reportEvent(gear, { ...event, announce: event.type === "use" && usesDeck() }))
    throw new Error(t("Log.Ignored"));
}

/**
 * Fill a panel, and keep it up to date while it is on screen.
 * @param {GearPanel} panel
 * @param {string} key
 */
export function showPanel(panel, key) {
  live.set(panel, key);
  panel.show(gearAt(key)?.view ?? null);
}

/**
 * Have the lead tab sync a document. A GM who opens an NPC's sheet may be about to loot it or correct it.
 * @param {GearDocument} document
 */
export function enroll(document) {
  if (game.user.isGM) broadcast("enroll", { uuid: (actorOf(document) ?? document).uuid });
}
