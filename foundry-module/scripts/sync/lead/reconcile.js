/** After a backup is restored on either side, the GM chooses whether Foundry or the server is right. */

import { h, hint } from "#web/components/dom.js";
import { counted, t } from "#web/i18n/text.js";
import { flagsOf } from "../../documents/flags.js";
import { flaggedDocuments, gearOn, rowsOn } from "../../documents/mirror.js";
import { checkpoint } from "../../documents/settings.js";
import { serverTime } from "../clock.js";
import { choose } from "../dialogs.js";
import { eraseFlags } from "./erase.js";

/**
 * @typedef {object} Agreement
 * @property {string} ledger
 * @property {Gearwear.ChangeReply[]} news What the table has not been told yet.
 * @property {Gearwear.ChangeReply} anchor An entry later than all that the mirrors are about to show.
 */

/**
 * Compare Foundry's checkpoint with the server's journal, and settle any disagreement.
 * @param {Gearwear.Client} client
 * @param {import("../records.js").Records} records
 * @param {AbortSignal} signal
 * @returns {Promise<Agreement | null>} Null if the GM put it off.
 */
export async function reconcile(client, records, signal) {
  const { ledger: known, entry, world } = checkpoint();
  const { ledger, news, disagreement } = await client.request({
    type: "catch_up",
    checkpoint: known && entry && world?.ruleset ? { ledger: known, entry } : null,
  });
  const adopt = (/** @type {Gearwear.Mirror[]} */ mirrors) => client.request({ type: "adopt", mirrors });
  if (known === ledger && !disagreement) return { ledger, news, anchor: await adopt([]) };

  const documents = [...flaggedDocuments()].filter((each) => flagsOf(each).key === each.uuid);
  const mirrored = documents.flatMap((each) => [gearOn(each), ...rowsOn(each)]).filter(({ view }) => view);
  const orphans = documents.filter((each) => !records.on(each.uuid).length);
  const isFromElsewhere = orphans.length > 0 && mirrored.length > 0;
  const conflict = disagreement ?? (isFromElsewhere && "other_server");
  const answer = conflict ? await ask(conflict, mirrored.length, signal) : "none";
  if (!answer) return null;

  if (answer === "server") await eraseFlags(orphans);
  if (answer === "foundry") await adoptRules(client, world, mirrored[0]?.view?.ruleset);
  if (conflict && records.world.ruleset)
    await client.request({ type: "advance", to: serverTime(), skip: true });
  const mirrors = answer === "foundry" ? /** @type {Tracked[]} */ (mirrored).map(toMirror) : [];
  return { ledger, news: [], anchor: await adopt(mirrors) };
}

/**
 * Ask which side is right. The side that is likely to be newer is offered first.
 * @param {string} conflict
 * @param {number} count
 * @param {AbortSignal} signal
 */
async function ask(conflict, count, signal) {
  const [server, foundry] = [{ server: t("Disagree.Server") }, { foundry: t("Disagree.Foundry") }];
  const content = [h("p", {}, t(`Disagree.${conflict}`)), hint(counted("Disagree.Hint", count))];
  const newerFirst = conflict === "tabletop_older" ? { ...server, ...foundry } : { ...foundry, ...server };
  return (await choose(content, newerFirst, signal)).answer;
}

/**
 * Give the server the rules and stock that Foundry remembers.
 * @param {Gearwear.Client} client
 * @param {Checkpoint["world"] | undefined} world
 * @param {string | undefined} mirroredRuleSet
 */
async function adoptRules(client, world, mirroredRuleSet) {
  if (!world?.ruleset) {
    if (mirroredRuleSet) await client.request({ type: "configure", ruleset: mirroredRuleSet });
    return;
  }
  const { ruleset, preset, options, supplies, environment, stock } = world;
  await client.request({ type: "configure", ruleset, preset, options, supplies, environment });
  await client.request({ type: "stock", set: stock });
}

/** @param {Tracked} gear */
function toMirror({ key, view: { name, kind, ruleset, traits, state, meters } }) {
  return { item: key, name, kind: /** @type {Gearwear.Kind} */ (kind), ruleset, traits, state, meters };
}
