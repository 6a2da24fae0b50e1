import { dnd5e } from "./dnd5e/index.js";
import { generic } from "./generic.js";
import { gurps } from "./gurps/index.js";
import { t2k4e } from "./t2k4e.js";

/** @type {Record<string, Partial<GameSystem>>} */
const SYSTEMS = { dnd5e, gurps, t2k4e };

/**
 * The driver for a Foundry game system.
 * @param {string} id
 */
export function systemFor(id) {
  return SYSTEMS[id] ?? generic;
}
