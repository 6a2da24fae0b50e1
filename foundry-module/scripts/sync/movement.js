/** A vehicle token's moves become distance. The lead tab turns the scene's units into kilometres. */

import { flagsOf } from "../documents/flags.js";
import { gearOn } from "../documents/mirror.js";
import { isVehicle } from "../documents/owners.js";
import { surroundings } from "../documents/places.js";
import { mayUse, reportEvent } from "./play.js";

const NOT_DRIVEN = ["paste", "config"];

/** Report the moves that this tab's user makes with a vehicle's token. */
export function watchMovement() {
  Hooks.on("moveToken", (token, movement, _, user) => {
    const { actor, parent: scene } = token;
    if (!user.isSelf || !actor || !scene || !isVehicle(actor)) return;
    const gear = gearOn(actor);
    const place = (/** @type {{x: number, y: number}} */ { x, y }) => `${token.uuid} ${x},${y}`;
    const [from, to] = [place(movement.origin), place(movement.destination)];
    const move = {
      item: gear.key,
      id: `move:${token.uuid}:${movement.id}`,
      unit: scene.grid.units.trim() || scene.uuid,
    };
    if (movement.method === "undo") {
      reportEvent(gear, { ...move, type: "retrace", start: to, end: from, environment: undefined });
      return;
    }
    const distance = NOT_DRIVEN.includes(movement.method) ? 0 : driven(token, movement);
    const leg = { trip: movement.chain[0] ?? movement.id, start: from, end: to };
    const travel = /** @type {const} */ ({ ...move, type: "travel", happened: true, leg });
    if (!(distance > 0 && Number.isFinite(distance))) {
      // It counts nothing, but undoing it must not be taken for undoing a drive between the same places.
      const hasRecord = flagsOf(actor).key === actor.uuid;
      if (hasRecord && from !== to) reportEvent(gear, { ...travel, distance: 0 });
      return;
    }
    // It may be being towed, so it moves all the same.
    if (!movement.chain.length) mayUse(gear);
    const { environment, offRoad } = surroundings(token);
    reportEvent(gear, {
      ...travel,
      distance,
      environment,
      off_road: offRoad,
      combat_turn: combatTurn(scene),
    });
  });
}

/**
 * The distance of a move without its teleports, some of which Foundry counts.
 * @param {TokenDocument.Implementation} token
 * @param {TokenDocument.MovementOperation} movement
 */
function driven(token, { origin, passed: { waypoints, distance } }) {
  const jumps = waypoints.map(({ action }) => CONFIG.Token.movement.actions[action]?.teleport);
  if (!jumps.includes(true)) return distance;
  const { segments } = token.measureMovementPath([{ ...waypoints[0], ...origin }, ...waypoints]);
  return segments.reduce((sum, segment, index) => sum + (jumps[index] ? 0 : segment.distance), 0);
}

/**
 * An id for the current turn of a scene's combat, if it has one.
 * @param {Scene.Implementation} scene
 */
function combatTurn(scene) {
  const combat = game.combats.find(
    ({ started, combatants }) => started && combatants.some(({ sceneId }) => sceneId === scene.id),
  );
  return combat && `${combat.id}:${combat.round}:${combat.turn}`;
}
