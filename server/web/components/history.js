import { causeName, counted, dotted, t, words } from "../i18n/text.js";
import { chart } from "./chart.js";
import { rollsAndCosts } from "./condition.js";
import { button, div, h, hint, span } from "./dom.js";

const DAY = 86_400;
const LONGEST_PAGE = 1000;
const MEASURES = /** @type {const} */ (["rounds", "km", "damage"]);
const REVERSALS = ["undo", "retrace", "retract"];

/**
 * Fetch the latest rows of an item's history, a page at a time.
 * @param {Gearwear.Requester} host
 * @param {string} item
 * @param {number} length
 * @returns {Promise<Gearwear.HistoryReply>}
 */
export async function fetchHistory(host, item, length) {
  /** @type {Gearwear.HistoryReply} */
  const whole = { history: [], gm: { history: [] } };
  while (whole.history.length < length) {
    const limit = Math.min(LONGEST_PAGE, length - whole.history.length);
    const page = await host.request({ type: "history", item, limit, before: whole.history.at(-1)?.entry });
    whole.history = whole.history.concat(page.history);
    whole.gm.history = whole.gm.history.concat(page.gm?.history ?? []);
    if (page.history.length < limit) break;
  }
  return whole;
}

/**
 * An item's service history. Hidden rolls are in it only if the reply has them, which a player's does not.
 * @param {Gearwear.HistoryReply} reply To a `history` request.
 * @param {((entry: string) => unknown) | null} undo
 */
export function historyList(reply, undo) {
  const hidden = new Map((reply.gm?.history ?? []).map((row) => [row.entry, row]));
  const rows = reply.history;
  const open = new Set(rows.map((row) => row.entry));
  const onlyHidden = [...hidden.values()].filter((row) => !open.has(row.entry));
  const all = [...rows, ...onlyHidden.map((row) => ({ ...row, rolls: [], facts: [] }))];
  if (!all.length) return hint(t("History.Empty"));
  all.sort((a, b) => b.at - a.at);
  const lines = all.map((row) => line(row, hidden.get(row.entry), undo));
  return [conditionChart(rows), h("ol", { className: "gw-history", tabIndex: 0 }, lines)];
}

/**
 * A chart of an item's condition over time, if there is enough to draw.
 * @param {Gearwear.HistoryRow[]} rows Newest first.
 */
function conditionChart(rows) {
  const standing = rows
    .filter((row) => !row.undone && !REVERSALS.includes(row.cause) && row.gauge !== null)
    .reverse();
  if (standing.length < 2) return null;
  // Where the clock has not moved, as at many tables, the order of events is all the time there is.
  const isTimed = standing[0].clock !== standing.at(-1)?.clock;
  /** @type {[number, number][]} */
  const points = standing.map((row, index) => [isTimed ? row.clock / DAY + 1 : index + 1, Number(row.gauge)]);
  const tick = (/** @type {number} */ x) =>
    t(isTimed ? "History.Day" : "History.Nth", { day: Math.floor(x) });
  return chart(t("History.Chart"), [{ points }], tick);
}

/**
 * One entry of the history.
 * @param {Gearwear.HistoryRow} row
 * @param {Gearwear.HistoryRow | undefined} secret
 * @param {((entry: string) => unknown) | null} undo
 */
function line(row, secret, undo) {
  const describe = (/** @type {Pick<Gearwear.HistoryRow, "facts" | "rolls">} */ entry) =>
    [...entry.facts.map((fact) => fact.text), rollsAndCosts(entry)].join(" ");
  const reversible = undo && !row.undone && !REVERSALS.includes(row.cause);
  const measures = MEASURES.map((name) => row[name] && counted(`History.${name}`, row[name]));
  const when = t("History.Day", { day: Math.floor(row.clock / DAY) + 1 });
  const details = dotted(when, ...measures, row.owner, row.worker !== row.owner && row.worker, row.label);
  return h(
    "li",
    { className: row.undone ? "gw-undone" : "" },
    h(
      "div",
      {},
      h("strong", {}, row.action ? words(row.action) : causeName(row.cause)),
      span("gw-hint", ` ${details}`),
      h("div", {}, describe(row)),
      secret && div("gw-secret", t("Secret"), " ", describe({ facts: secret.facts, rolls: secret.rolls })),
    ),
    reversible && button(t("Undo.Button"), () => undo(row.entry), { "data-part": `undo.${row.entry}` }),
  );
}
