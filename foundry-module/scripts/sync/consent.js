/**
 * Working on a friend's gear needs that friend's leave, or a GM's. The first to answer decides.
 *
 * Leave is kept in the item's flags. Only those who may give it can write there, and no reload forgets it.
 */

import { derivedId, freshId } from "#web/client/ids.js";
import { t, words } from "#web/i18n/text.js";
import { deletionOf, flagsOf, writeFlags } from "../documents/flags.js";
import { bearerOf } from "../documents/keys.js";
import { gearAt } from "../documents/mirror.js";
import { holds } from "../documents/permissions.js";
import { broadcast, listen } from "./channel.js";
import { confirm, inform } from "./dialogs.js";
import { now } from "./time.js";

const ANSWER_MILLISECONDS = 60 * 1000;
const LEAVE_MILLISECONDS = 10 * 60 * 1000;

/** @type {Map<string, (agreed: boolean) => void>} */
const open = new Map();

/**
 * Leave to repair is not leave to strip for parts, so it is given for one action.
 * @param {string | null} userId
 * @param {Loose} work
 */
const topic = (userId, { item, action }) => derivedId(`${userId} ${action} ${item}`);

export function listenForConsent() {
  listen("consent?", async ({ id, item, action }, worker) => {
    const name = typeof item === "string" && gearAt(item)?.view?.name;
    if (!name || worker.isSelf || !holds(game.user, item)) return;
    const answered = new AbortController();
    const signal = AbortSignal.any([answered.signal, AbortSignal.timeout(ANSWER_MILLISECONDS)]);
    open.set(id, () => answered.abort());
    const question = t("Consent.Question", { worker: worker.name, action: words(String(action)), name });
    const agreed = await confirm(question, [], signal);
    if (!signal.aborted) {
      if (agreed) await giveLeave(worker, { item, action });
      broadcast("consent", { id, item, agreed });
    }
    open.delete(id);
  });
  listen("consent", (answer, sender) => {
    if (holds(sender, answer.item)) open.get(answer.id)?.(answer.agreed);
  });
}

/**
 * @param {User.Implementation} worker
 * @param {Loose} work
 */
async function giveLeave(worker, work) {
  const document = bearerOf(work.item);
  if (!document) return;
  const given = topic(worker.id, work);
  const leaves = flagsOf(document).leaves ?? {};
  const expired = Object.keys(leaves).filter((each) => each !== given && leaves[each] < now());
  await writeFlags(document, { leaves: { ...deletionOf(expired), [given]: now() + LEAVE_MILLISECONDS } });
}

/**
 * @param {User.Implementation} user
 * @param {Loose} work
 */
export function hasConsent(user, work) {
  const document = typeof work.item === "string" && bearerOf(work.item);
  return Boolean(document && flagsOf(document).leaves?.[topic(user.id, work)] > now());
}

/**
 * @param {string} item
 * @param {string} action
 */
export async function seekConsent(item, action) {
  if (holds(game.user, item) || hasConsent(game.user, { item, action })) return true;
  const id = freshId();
  inform(t("Consent.Asking"));
  /** @type {boolean} */
  const agreed = await new Promise((resolve) => {
    open.set(id, resolve);
    setTimeout(() => resolve(false), ANSWER_MILLISECONDS);
    broadcast("consent?", { id, item, action });
  });
  open.delete(id);
  return agreed && hasConsent(game.user, { item, action });
}
