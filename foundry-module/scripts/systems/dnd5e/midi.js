/**
 * Midi-QOL rolls through the system, so its attacks need no hooks of their own. But it can repeat one click
 * for each target. A repeat that spends something is a shot of its own, and the rest are the same swing.
 */

/** @type {Map<string, {hasRolled: boolean, repeats: number}>} By UUID, since each repeat is a clone. */
const clicks = new Map();

/**
 * @param {Loose} activity
 * @param {Loose} usage
 */
export function noteUse({ uuid }, { midiOptions }) {
  const click = clicks.get(uuid);
  if (click && isRepeat(midiOptions)) click.repeats += 1;
  else if (midiOptions) clicks.set(uuid, { hasRolled: false, repeats: 0 });
  else clicks.delete(uuid);
}

/**
 * Ask once for each attack roll. Where rolling is not automatic, all the repeats come before the first.
 * @param {Loose} activity
 * @param {Loose | null} ammoUpdate
 */
export function isSameSwing({ uuid, consumption }, ammoUpdate) {
  const click = clicks.get(uuid);
  if (!click) return false;
  const isLater = click.hasRolled && click.repeats > 0;
  click.hasRolled = true;
  if (isLater) click.repeats -= 1;
  return isLater && !ammoUpdate && !consumption?.targets?.length;
}

/**
 * Only the first target is charged the action. A triggered attack never is, so each of those counts.
 * @param {Loose | undefined} options
 */
function isRepeat({ proceedChecks, workflowOptions, isTriggered } = {}) {
  const isFree = proceedChecks?.checkReaction === false && proceedChecks.checkBonusAction === false;
  return isFree && workflowOptions?.targetConfirmation === "never" && !isTriggered;
}
