/** How a plan looks, before and after it is run. */

import { button, h, select } from "../components/dom.js";
import { icon } from "../components/glyph.js";
import { amounts, counted, number, percent, t, words } from "../i18n/text.js";

const MOST_TRIES = 20;

/**
 * @param {Gearwear.Forecast} job
 * @param {number} index
 * @param {Gearwear.Item} item
 * @param {Gearwear.RuleSet} rules
 * @param {Gearwear.Hand[]} hands
 * @param {(changes: Loose | null) => unknown} change Null removes it.
 */
export function jobRow(job, index, item, rules, hands, change) {
  const named = (/** @type {string} */ name) => ({
    "aria-label": t(`Downtime.${name}`),
    "data-part": `${name}.${index}`,
  });
  const offered = new Set([job.action, ...item.actions.map(({ action }) => action)]);
  const actions = select(
    [...offered].map((action) => [action, rules.actions[action].label]),
    job.action,
    (action) => change({ action, with: {}, insist: true }),
    named("Action"),
  );
  const workers = select(
    hands.map(({ name }, place) => [String(place), name]),
    String(job.worker),
    (place) => change({ worker: Number(place) }),
    named("Worker"),
  );
  const tries = h("input", {
    type: "number",
    min: 1,
    max: MOST_TRIES,
    required: true,
    value: job.tries,
    ...named("Tries"),
  });
  tries.addEventListener("change", () => tries.reportValidity() && change({ tries: Number(tries.value) }));
  return h(
    "div",
    { className: "gw-job", role: "group", "aria-label": item.name },
    icon(item),
    title(item),
    h(
      "span",
      { className: "gw-controls" },
      actions,
      workers,
      h("label", { title: t("Downtime.Tries") }, "≤", tries),
    ),
    h(
      "small",
      { className: job.why_not ? "gw-figures gw-error" : "gw-figures" },
      job.why_not ?? figures(job, rules),
    ),
    button("×", () => change(null), { "aria-label": t("Downtime.Drop", item), "data-part": `drop.${index}` }),
  );
}

/** @param {Gearwear.Item} item */
function title({ name, owner, label }) {
  const details = [owner !== name && owner, label].filter(Boolean).join(" · ");
  return h("span", { className: "gw-cell" }, h("strong", {}, name), h("small", {}, details));
}

/**
 * @param {Gearwear.Forecast} job
 * @param {Gearwear.RuleSet} rules
 */
function figures({ with: parameters, success, harm, hours, spent, gained }, rules) {
  const byResource = (/** @type {Record<string, number>} */ lines) => {
    /** @type {Record<string, number>} */
    const sums = {};
    for (const { key, resource } of rules.stock) sums[resource] = (sums[resource] ?? 0) + (lines[key] ?? 0);
    return sums;
  };
  const switches = Object.keys(parameters).filter((name) => parameters[name] === true);
  return [
    ...switches.map(words),
    t("Quote.Success", { chance: percent(success) }),
    harm > 0 && t("Quote.Harm", { chance: percent(harm) }),
    ...amounts({ ...byResource(spent), hours }),
    ...amounts(byResource(gained)).map((amount) => t("Quote.Gain", { amount })),
  ]
    .filter(Boolean)
    .join(" · ");
}

/**
 * @param {Gearwear.Forecast[]} all
 * @param {Gearwear.Hand[]} hands
 * @param {Gearwear.RuleSet} rules
 * @param {Gearwear.World} world
 */
export function totals(all, hands, rules, world) {
  const jobs = all.filter((job) => !job.if_time);
  const sum = (/** @type {(job: Gearwear.Forecast) => number} */ part) =>
    jobs.reduce((total, job) => total + part(job), 0);
  const tag = (/** @type {string} */ text, /** @type {boolean} */ isOver) =>
    h("span", { className: isOver ? "gw-tag gw-bad" : "gw-tag" }, text);
  const time = hands.map(({ name, hours }, place) => {
    const used = sum((job) => (job.worker === place ? job.hours : 0));
    return tag(t("Downtime.Load", { name, used: number(used), hours: number(hours) }), used > hours + 1e-6);
  });
  const isCounted = world.supplies === "tracked";
  const stock = rules.stock.map(({ key, label }) => {
    const [used, held] = [
      sum((job) => job.spent[key] ?? 0),
      world.stock[key] + sum((job) => job.gained[key] ?? 0),
    ];
    const values = { label, used: number(used), held: number(held) };
    return (
      used > 0 &&
      tag(t(isCounted ? "Downtime.Uses" : "Downtime.UsesFreely", values), isCounted && used > held + 1e-6)
    );
  });
  return h("div", { className: "gw-row" }, time, stock);
}

/**
 * @param {Loose} entry The reply to `work`.
 * @param {Gearwear.RuleSet} rules
 * @param {Child} buttons
 */
export function summary({ jobs, items, spent, gained }, rules, buttons) {
  /** @type {Loose[]} */
  const results = jobs;
  const wentWrong = (/** @type {Loose} */ { tries, successes }) => Number(tries > 0 && !successes);
  const rows = results
    .toSorted((a, b) => wentWrong(b) - wentWrong(a))
    .map(({ item: key, action, worker, tries, successes, stopped }) => {
      const item = items.find((/** @type {Gearwear.Item} */ each) => each.item === key);
      const how = tries
        ? [counted("Downtime.Went", tries), !successes && t("Downtime.Failed"), stopped]
        : [stopped ?? t("Downtime.NotNeeded")];
      const told = [rules.actions[action].label, worker, ...how].filter(Boolean).join(" · ");
      return h(
        "div",
        { className: "gw-job gw-result" },
        icon(item),
        title(item),
        h("span", { className: successes ? "gw-good" : "gw-hint" }, successes ? "✓ " : "", told),
      );
    });
  const tried = results.filter(({ tries }) => tries);
  const costs = [...amounts(spent), ...amounts(gained).map((amount) => t("Quote.Gain", { amount }))];
  return [
    h(
      "div",
      { className: "gw-row gw-summary" },
      h(
        "h3",
        { role: "status" },
        t("Downtime.Summary", {
          done: tried.filter(({ successes }) => successes).length,
          count: tried.length,
        }),
      ),
      buttons,
    ),
    h("p", {}, costs.join(" · ")),
    h("div", { className: "gw-jobs" }, rows),
  ];
}
