/**
 * Carries events to the keeper. The tab that saw one holds it, as does every GM's tab,
 * until the keeper says that the server has it.
 */

import { freshId } from "../net/ids.js";
import { MOST_EVENTS, Outbox } from "../net/outbox.js";
import { t } from "../ui/text.js";
import { objection } from "./authority.js";
import { broadcast, broadcastSoon, listen, listenToGM } from "./channel.js";
import { warnOnce } from "./dialogs.js";
import { isSetUp } from "./settings.js";

/** An event that has waited longer is part of a backlog, and the GM is asked about it. */
export const PATIENCE = 2 * 60 * 1000;
const EVENTS_A_MESSAGE = 100;

export const outbox = new Outbox();

export const post = {
  /** The server was not there when the page loaded, and has not been since. */
  isCold: false,
};

export async function openPost() {
  listen("events", ({ letters }, sender) => {
    if (game.user.isGM && Array.isArray(letters)) accept(letters, sender);
  });
  listenToGM("settled", ({ ids }) => {
    outbox.remove(ids);
    Hooks.callAll("gearwear.status");
  });
  await outbox.load(`gearwear:${game.world.id}:${game.user.id}`);
  resend();
}

/**
 * @param {Gearwear.Request} details With an `id`, if other tabs may report the same event.
 * @returns {boolean} Whether it is on its way.
 */
export function report(details) {
  const event = { ...details, id: details.id ?? freshId() };
  if (!isSetUp() || Hooks.call("gearwear.preReport", event) === false || !hold(event, false)) return false;
  // Other events must reach the keeper before the change to a document that goes with them.
  const send = event.type === "use" ? broadcastSoon : broadcast;
  send("events", { letters: [{ event }] });
  Hooks.callAll("gearwear.status");
  return true;
}

/** A keeper has appeared, who may have missed what this tab holds. */
export function resend() {
  const letters = outbox.letters.map(({ event, at, cold }) => ({
    event,
    cold: cold || Date.now() - at > PATIENCE,
  }));
  while (letters.length) broadcast("events", { letters: letters.splice(0, EVENTS_A_MESSAGE) });
}

/** @param {string[]} ids */
export function settle(ids) {
  broadcast("settled", { ids });
}

/**
 * @param {Loose[]} letters
 * @param {User.Implementation} sender
 */
function accept(letters, sender) {
  const refused = [];
  for (const { event, cold } of letters.filter((letter) => typeof letter?.event?.id === "string")) {
    if (outbox.has(event.id)) continue;
    // An action needs an answer, and perhaps consent, so it never travels as an event.
    if (event.type === "act" || objection(sender, event)) refused.push(event.id);
    else hold(event, cold === true);
  }
  if (refused.length) settle(refused);
  Hooks.callAll("gearwear.status");
}

/**
 * @param {Gearwear.Request & {id: string}} event
 * @param {boolean} cold
 */
function hold(event, cold) {
  const held = outbox.add(event, cold || post.isCold);
  if (!held) warnOnce(t("Backlog.Full", { count: MOST_EVENTS }));
  return held;
}
