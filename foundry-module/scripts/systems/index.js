import { dnd5e } from "./dnd5e/index.js";

/** @type {Record<string, Partial<GameSystem>>} */
export const SYSTEMS = { dnd5e };
