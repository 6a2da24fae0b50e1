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
