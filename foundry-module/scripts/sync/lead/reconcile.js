/** After a backup is restored on either side, the GM chooses whose word stands. */

import { h } from "#web/components/dom.js";
import { counted, t } from "#web/i18n/text.js";
import { flagsOf } from "../../documents/flags.js";
import { everyBearer, gearOn, rowsOn } from "../../documents/mirror.js";
import { checkpoint } from "../../documents/settings.js";
import { serverTime } from "../clock.js";
import { choose } from "../dialogs.js";
import { eraseFlags } from "./erase.js";

/**
 * @typedef {object} Agreement
 * @property {string} ledger
 * @property {Gearwear.Entry[]} news What the table has not been told yet.
 * @property {Gearwear.Entry} anchor An entry later than all that the mirrors are about to show.
 */

/**
 * @param {import("#web/client/websocket.js").Link} link
 * @param {import("../records.js").Records} records
 * @param {AbortSignal} signal
 * @returns {Promise<Agreement | null>} Null if the GM put it off.
 */
export async function reconcile(link, records, signal) {
  const { ledger: known, entry, world } = checkpoint();
  const { ledger, news, disagreement } = await link.request({
    type: "catch_up",
    checkpoint: known && world?.ruleset ? { ledger: known, entry } : null,
  });
  const adopt = async (/** @type {Loose[]} */ mirrors) =>
    /** @type {Gearwear.Entry} */ (await link.request({ type: "adopt", mirrors }));
  if (known === ledger && !disagreement) return { ledger, news, anchor: await adopt([]) };

  const documents = [...everyBearer()].filter((each) => flagsOf(each).key === each.uuid);
  const mirrored = documents.flatMap((each) => [gearOn(each), ...rowsOn(each)]).filter(({ view }) => view);
  const orphans = documents.filter((each) => !records.on(each.uuid).length);
  const quarrel = disagreement ?? (orphans.length && mirrored.length ? "other_server" : null);
  const answer = quarrel ? await ask(quarrel, mirrored.length, signal) : "none";
  if (!answer) return null;

  if (answer === "server") await eraseFlags(orphans);
  if (answer === "foundry") await adoptRules(link, world, mirrored[0]?.view?.ruleset);
  if (quarrel && records.world.ruleset) await link.request({ type: "advance", to: serverTime(), skip: true });
  const mirrors = answer === "foundry" ? /** @type {Tracked[]} */ (mirrored).map(toMirror) : [];
  return { ledger, news: [], anchor: await adopt(mirrors) };
}

/**
 * @param {string} quarrel
 * @param {number} count
 * @param {AbortSignal} signal
 */
async function ask(quarrel, count, signal) {
  const [server, foundry] = [{ server: t("Disagree.Server") }, { foundry: t("Disagree.Foundry") }];
  const content = [
    h("p", {}, t(`Disagree.${quarrel}`)),
    h("p", { className: "gw-hint" }, counted("Disagree.Hint", count)),
  ];
  const newerFirst = quarrel === "tabletop_older" ? { ...server, ...foundry } : { ...foundry, ...server };
  return (await choose(content, newerFirst, signal)).answer;
}

/**
 * @param {import("#web/client/websocket.js").Link} link
 * @param {Gearwear.World | undefined} world
 * @param {string | undefined} mirroredRuleSet
 */
async function adoptRules(link, world, mirroredRuleSet) {
  if (!world?.ruleset) {
    if (mirroredRuleSet) await link.request({ type: "configure", ruleset: mirroredRuleSet });
    return;
  }
  const { ruleset, preset, options, supplies, environment, stock } = world;
  await link.request({ type: "configure", ruleset, preset, options, supplies, environment });
  await link.request({ type: "stock", set: stock });
}

/** @param {Tracked} gear */
function toMirror({ key, view: { name, kind, ruleset, traits, state, meters } }) {
  return { item: key, name, kind, ruleset, traits, state, meters };
}
