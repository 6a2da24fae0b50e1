/**
 * Tracks the hooks and functions that automatic wear needs. If a game system drops one, play goes on by the
 * panel's buttons.
 */

import { t } from "#web/i18n/text.js";
import { warn } from "./dialogs.js";

/** @type {Map<string, boolean | null>} Each hook or function, and whether it was found. Null is not yet known. */
export const requirements = new Map();

/**
 * Name something that automatic wear depends on, and later say whether it is there.
 * @param {string} name
 * @param {boolean | null} [isThere]
 */
export function noteRequirement(name, isThere = null) {
  const wasIntact = isIntact();
  requirements.set(name, isThere);
  if (wasIntact === isIntact()) return;
  const tell = () => {
    if (!isIntact()) warn(t("Health.Missing", { name }));
    Hooks.callAll("gearwear.refresh");
  };
  if (game.ready) tell();
  else Hooks.once("ready", tell);
}

/** Whether no required hook or function is known to be missing. */
export function isIntact() {
  return ![...requirements.values()].includes(false);
}

/**
 * Wrap a system's function so that no fault of ours can break it.
 * @param {string} name As the report should show it. Its last part is the method.
 * @param {Loose | undefined} owner
 * @param {object} steps
 * @param {(given: Loose[], self: Loose) => Loose[] | false | undefined} [steps.before] May return other arguments, or false to veto.
 * @param {(given: Loose[], self: Loose, result: unknown) => unknown} [steps.after] Runs once a promised result is in.
 * @param {unknown} [steps.vetoed] What a vetoed call returns.
 */
export function wrap(name, owner, { before, after, vetoed }) {
  const method = String(name.split(".").at(-1));
  const original = owner?.[method];
  noteRequirement(name, typeof original === "function");
  if (!owner || typeof original !== "function") return;
  /** @this {Loose} */
  function wrapped(/** @type {Loose[]} */ ...asked) {
    const given = safely(name, () => before?.(asked, this)) ?? asked;
    if (given === false) return vetoed;
    const result = original.apply(this, given);
    const finish = (/** @type {unknown} */ value) => {
      safely(name, () => after?.(given, this, value));
      return value;
    };
    return result instanceof Promise ? result.then(finish) : finish(result);
  }
  /** @this {Loose} */
  async function wrappedAsync(/** @type {Loose[]} */ ...asked) {
    return wrapped.apply(this, asked);
  }
  // A system may await only what is declared `async`.
  owner[method] = original.constructor.name === "AsyncFunction" ? wrappedAsync : wrapped;
}

/**
 * Run our part of a wrapped function. An error marks that function as missing, and goes no further.
 * @template Result
 * @param {string} name
 * @param {() => Result} work
 */
function safely(name, work) {
  try {
    return work();
  } catch (error) {
    console.warn(`Gearwear | ${name}`, error);
    noteRequirement(name, false);
    return undefined;
  }
}
