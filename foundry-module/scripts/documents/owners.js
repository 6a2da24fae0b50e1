/** Whose gear wears, and how it starts. */

import { actorOf } from "./keys.js";
import { gearOn } from "./mirror.js";
import { ID } from "./settings.js";
import { system } from "./system.js";

/** @param {Actor.Implementation} actor */
export function isVehicle(actor) {
  return system.isVehicle(actor) || gearOn(actor).view?.kind === "vehicle";
}

/**
 * The party's car often has no owner but the GM, so a vehicle is never an NPC.
 * @param {Actor.Implementation | null} actor
 */
function isNPC(actor) {
  return Boolean(actor && !actor.hasPlayerOwner && !isVehicle(actor));
}

/** @param {Bearer} document */
export function isThePartys(document) {
  const actor = actorOf(document);
  return Boolean(actor) && !isNPC(actor);
}

/** @param {Bearer} document */
export function wears(document) {
  return game.settings.get(ID, "npcWear") || !isNPC(actorOf(document));
}

/**
 * A base actor's gear stays new, so that each of its unlinked tokens rolls its own.
 * @param {Bearer} document
 * @returns {string | undefined} The `scavenged` of a request.
 */
export function startingGrade(document) {
  const actor = actorOf(document);
  const grade = game.settings.get(ID, "npcCondition");
  const isSomeone = actor?.isToken || actor?.prototypeToken.actorLink;
  return grade !== "new" && isSomeone && isNPC(actor) ? grade : undefined;
}
