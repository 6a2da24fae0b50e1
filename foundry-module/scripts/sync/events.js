/**
 * Carries events to the lead tab. The tab that saw one keeps it queued, as does every GM's tab, until the
 * lead tab says that the server has it.
 */

import { freshId } from "#web/client/ids.js";
import { t } from "#web/i18n/text.js";
import { markTyped, whyRefused } from "../documents/permissions.js";
import { isSetUp } from "../documents/settings.js";
import { broadcast, broadcastSoon, flush, listen, listenToGM } from "./channel.js";
import { warnOnce } from "./dialogs.js";
import { EventQueue, MOST_EVENTS } from "./event-queue.js";
import { noteTime, now } from "./time.js";

const EVENTS_A_MESSAGE = 100;

export const queue = new EventQueue();

export const serverState = {
  /** The server was not there when the page loaded, and has not been since. */
  isCold: false,
};

/** Listen for other tabs' events, and send those that this browser had stored. */
export async function openEventQueue() {
  listen("events", ({ events }, sender) => {
    if (!Array.isArray(events)) return;
    const wellFormed = events.filter((queued) => typeof queued?.event?.id === "string");
    const timed = wellFormed.map(({ event, at, cold }) => ({ event, at: noteTime(at), cold: cold === true }));
    if (game.user.isGM) accept(timed, sender);
  });
  listenToGM("acknowledged", ({ ids }) => {
    queue.remove(ids);
    Hooks.callAll("gearwear.status");
  });
  // A throw must be counted before it lowers its stack's quantity.
  Hooks.on("preUpdateItem", (_, changed) => {
    if ("system" in changed) flush();
  });
  await queue.load(`gearwear:${game.world.id}:${game.user.id}`);
  resend();
}

/**
 * Queue an event and send it to the lead tab.
 * @param {TableEvent} details With an `id`, if other tabs may report the same event.
 * @param {number} [at]
 * @returns {boolean} Whether it is on its way.
 */
export function report(details, at = now()) {
  const event = { ...details, id: details.id ?? freshId() };
  if (!isSetUp() || Hooks.call("gearwear.preReport", event) === false) return false;
  if (!enqueue({ event, at, cold: false })) return false;
  // Other events must reach the lead tab before the change to a document that goes with them.
  const send = event.type === "use" ? broadcastSoon : broadcast;
  send("events", { events: [{ event, at }] });
  Hooks.callAll("gearwear.status");
  return true;
}

/** Send every queued event again, for a lead tab that may have missed them. */
export function resend() {
  const events = queue.all;
  while (events.length) broadcast("events", { events: events.splice(0, EVENTS_A_MESSAGE) });
  if (queue.isLoaded) broadcast("resent", {});
}

/**
 * Tell every tab to drop these events from its queue.
 * @param {string[]} ids
 */
export function acknowledge(ids) {
  broadcast("acknowledged", { ids });
}

/**
 * Queue another tab's events in a GM's tab. Those that the sender has no right to are dropped everywhere.
 * @param {import("./event-queue.js").QueuedEvent[]} events
 * @param {User.Implementation} sender
 */
function accept(events, sender) {
  const refused = [];
  for (const queued of events.filter(({ event }) => !queue.get(event.id))) {
    const event = markTyped(sender, queued.event);
    // An action needs an answer, and perhaps consent, so it never travels as an event.
    if (event.type === "act" || whyRefused(sender, event)) refused.push(event.id);
    else enqueue({ ...queued, event });
  }
  if (refused.length) acknowledge(refused);
  Hooks.callAll("gearwear.status");
}

/**
 * Queue an event. Returns false, with a warning, if the queue is full.
 * @param {import("./event-queue.js").QueuedEvent} queued
 */
function enqueue(queued) {
  const isQueued = queue.add({ ...queued, cold: queued.cold || serverState.isCold });
  if (!isQueued) warnOnce(t("Backlog.Full", { count: MOST_EVENTS }));
  return isQueued;
}
