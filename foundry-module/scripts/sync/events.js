/**
 * Carries events to the keeper. The tab that saw one holds it, as does every GM's tab,
 * until the keeper says that the server has it.
 */

import { freshId } from "#web/client/ids.js";
import { t } from "#web/i18n/text.js";
import { markTyped, objection } from "../documents/permissions.js";
import { isSetUp } from "../documents/settings.js";
import { broadcast, broadcastSoon, flush, listen, listenToGM } from "./channel.js";
import { warnOnce } from "./dialogs.js";
import { EventQueue, MOST_EVENTS } from "./event-queue.js";
import { noteTime, now } from "./time.js";

const EVENTS_A_MESSAGE = 100;

export const outbox = new EventQueue();

export const post = {
  /** The server was not there when the page loaded, and has not been since. */
  isCold: false,
};

export async function openPost() {
  listen("events", ({ letters }, sender) => {
    if (!Array.isArray(letters)) return;
    const sound = letters.filter((letter) => typeof letter?.event?.id === "string");
    const timed = sound.map(({ event, at, cold }) => ({ event, at: noteTime(at), cold: cold === true }));
    if (game.user.isGM) accept(timed, sender);
  });
  listenToGM("settled", ({ ids }) => {
    outbox.remove(ids);
    Hooks.callAll("gearwear.status");
  });
  // A throw must be counted before it lowers its stack's quantity.
  Hooks.on("preUpdateItem", (_, changed) => void ("system" in changed && flush()));
  await outbox.load(`gearwear:${game.world.id}:${game.user.id}`);
  resend();
}

/**
 * @param {Gearwear.Request} details With an `id`, if other tabs may report the same event.
 * @param {number} [at]
 * @returns {boolean} Whether it is on its way.
 */
export function report(details, at = now()) {
  const event = { ...details, id: details.id ?? freshId() };
  if (!isSetUp() || Hooks.call("gearwear.preReport", event) === false) return false;
  if (!hold({ event, at, cold: false })) return false;
  // Other events must reach the keeper before the change to a document that goes with them.
  const send = event.type === "use" ? broadcastSoon : broadcast;
  send("events", { letters: [{ event, at }] });
  Hooks.callAll("gearwear.status");
  return true;
}

/** Send all that this tab holds, for a keeper who may have missed it. */
export function resend() {
  const letters = outbox.all;
  while (letters.length) broadcast("events", { letters: letters.splice(0, EVENTS_A_MESSAGE) });
  if (outbox.isLoaded) broadcast("resent");
}

/** @param {string[]} ids */
export function settle(ids) {
  broadcast("settled", { ids });
}

/**
 * @param {import("./event-queue.js").QueuedEvent[]} letters
 * @param {User.Implementation} sender
 */
function accept(letters, sender) {
  const refused = [];
  for (const letter of letters.filter(({ event }) => !outbox.get(event.id))) {
    const event = markTyped(sender, letter.event);
    // An action needs an answer, and perhaps consent, so it never travels as an event.
    if (event.type === "act" || objection(sender, event)) refused.push(event.id);
    else hold({ ...letter, event });
  }
  if (refused.length) settle(refused);
  Hooks.callAll("gearwear.status");
}

/** @param {import("./event-queue.js").QueuedEvent} letter */
function hold(letter) {
  const held = outbox.add({ ...letter, cold: letter.cold || post.isCold });
  if (!held) warnOnce(t("Backlog.Full", { count: MOST_EVENTS }));
  return held;
}
