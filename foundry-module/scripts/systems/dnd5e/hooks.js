/** Where a hook has a `V2` name, only that is heard: 5.x fires both, and the plain one differs in 4.x. */

import { reliances, rely } from "../../sync/health.js";

/** @typedef {(...args: Loose[]) => unknown} Listener */

/** @type {(hook: string, listener: Listener) => void} */
export const on = (hook, listener) => /** @type {Loose} */ (Hooks).on(hook, listener);

/**
 * Listen to a hook of the system that wear depends on.
 * @param {string} name
 * @param {Listener} listener
 */
export function follow(name, listener) {
  const hook = `dnd5e.${name}`;
  rely(hook);
  on(hook, (...args) => {
    if (!reliances.get(hook)) rely(hook, true);
    return listener(...args);
  });
}

/**
 * Hooks that should have fired by now are missing if they never have. A late one takes that back.
 * @param {string[]} names
 */
export function expectHeard(names) {
  for (const name of names) if (reliances.get(`dnd5e.${name}`) === null) rely(`dnd5e.${name}`, false);
}
