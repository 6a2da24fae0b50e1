/**
 * Listens to the system's hooks. Where one has a `V2` name, use that: 5.x fires both, and the plain one
 * differs in 4.x.
 */

import { onHook } from "../../documents/hooks.js";
import { noteRequirement, requirements } from "../../sync/health.js";

/** @typedef {(...args: Loose[]) => unknown} Listener */

/**
 * Listen to a hook that wear can do without.
 * @type {(hook: string, listener: Listener) => void}
 */
export const on = onHook;

/**
 * Listen to a hook of the system that wear depends on.
 * @param {string} name
 * @param {Listener} listener
 */
export function follow(name, listener) {
  const hook = `dnd5e.${name}`;
  noteRequirement(hook);
  on(hook, (...args) => {
    if (!requirements.get(hook)) noteRequirement(hook, true);
    return listener(...args);
  });
}

/**
 * Mark hooks as missing if they should have fired by now and never have. One that fires late is unmarked.
 * @param {string[]} names
 */
export function expectHeard(names) {
  for (const name of names)
    if (requirements.get(`dnd5e.${name}`) === null) noteRequirement(`dnd5e.${name}`, false);
}
