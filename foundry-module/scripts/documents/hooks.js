/** Helpers for Foundry's hooks. */

/** The hooks after which an actor's gear may be different. */
export const GEAR_HOOKS = ["createItem", "updateItem", "deleteItem", "updateActor"];

/**
 * Listen to a hook that Foundry's published types do not have, or whose name is not known until run time.
 * @param {string} hook
 * @param {(...given: any[]) => unknown} listener
 * @returns {() => void} Stops listening.
 */
export function onHook(hook, listener) {
  const name = /** @type {"ready"} */ (hook);
  const id = Hooks.on(name, listener);
  return () => Hooks.off(name, id);
}
