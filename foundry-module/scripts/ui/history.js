import { workings } from "./condition.js";
import { button, h } from "./dom.js";
import { t, words } from "./text.js";

const DAY = 86_400;

/**
 * An item's service history. Hidden rolls are in it only if the reply has them, which a player's does not.
 * @param {Loose} reply To a `history` request.
 * @param {((entry: string) => unknown) | null} undo
 */
export function historyList(reply, undo) {
  /** @type {Map<string, Loose>} */
  const hidden = new Map((reply.gm?.history ?? []).map((/** @type {Loose} */ row) => [row.entry, row]));
  /** @type {Loose[]} */
  const rows = reply.history;
  const open = new Set(rows.map((row) => row.entry));
  const onlyHidden = [...hidden.values()].filter((row) => !open.has(row.entry));
  /** @type {Loose[]} */
  const all = [...rows, ...onlyHidden.map((row) => ({ ...row, rolls: [], facts: [] }))];
  if (!all.length) return h("p", { className: "gw-hint" }, t("History.Empty"));
  all.sort((a, b) => b.at - a.at);
  return h(
    "ol",
    { className: "gw-history" },
    all.map((row) => line(row, hidden.get(row.entry), undo)),
  );
}

/**
 * @param {Loose} row
 * @param {Loose | undefined} secret
 * @param {((entry: string) => unknown) | null} undo
 */
function line(row, secret, undo) {
  const told = (/** @type {Loose} */ { facts, rolls, spent, gained }) =>
    [...facts.map((/** @type {Gearwear.Fact} */ fact) => fact.text), workings({ rolls, spent, gained })].join(
      " ",
    );
  const reversible = undo && !row.undone && !["undo", "retrace"].includes(row.cause);
  const when = t("History.Day", { day: Math.floor(row.clock / DAY) + 1 });
  return h(
    "li",
    { className: row.undone ? "gw-undone" : "" },
    h(
      "div",
      {},
      h("strong", {}, words(row.action ?? row.cause)),
      h(
        "span",
        { className: "gw-hint" },
        ` ${[when, row.worker ?? row.owner, row.label].filter(Boolean).join(" · ")}`,
      ),
      h("div", {}, told(row)),
      secret &&
        h(
          "div",
          { className: "gw-secret" },
          t("Secret"),
          " ",
          told({ facts: secret.facts, rolls: secret.rolls }),
        ),
    ),
    reversible && button(t("Undo.Button"), () => undo(row.entry), { "data-part": `undo.${row.entry}` }),
  );
}
