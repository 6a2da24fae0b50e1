/** The ground and the weather where a token stands. A region's flags outrank its scene's. */

import { ENVIRONMENTS } from "#web/components/choices.js";
import { flagsOf } from "./flags.js";

export const GROUNDS = ["road", "off_road"];

/**
 * An actor's token: its own, or else one on the scene in view or on the active scene.
 * @param {Actor.Implementation | null} actor
 * @returns {TokenDocument.Implementation | undefined}
 */
export function tokenOf(actor) {
  const linked = (/** @type {Scene.Implementation | undefined} */ scene) =>
    scene?.tokens.find((token) => token.actorLink && token.actorId === actor?.id);
  return actor?.token ?? linked(game.scenes.viewed) ?? linked(game.scenes.active);
}

/**
 * The environment and ground at a token.
 * @param {TokenDocument.Implementation} [token] Without one, it is the active scene that counts.
 */
export function surroundings(token) {
  const places = [...(token?.regions ?? []), token?.parent ?? game.scenes.active ?? {}].map(flagsOf);
  /**
   * The harshest value that a region names, or else the scene's. `values` run from mild to harsh.
   * @type {<Value>(name: string, values: Value[]) => Value | undefined}
   */
  const harshest = (name, values) => {
    const among = (/** @type {GearFlags[]} */ some) =>
      values.findLast((value) => some.some((at) => at[name] === value));
    return among(places.slice(0, -1)) ?? among(places.slice(-1));
  };
  return {
    environment: harshest("environment", ENVIRONMENTS),
    offRoad: harshest("ground", GROUNDS) === "off_road",
  };
}
