/** How a plan looks, before and after it is run. */

import { isTracked } from "../client/items.js";
import { button, div, h, select, span } from "../components/dom.js";
import { icon } from "../components/glyph.js";
import { costs, counted, dotted, number, percent, t, words } from "../i18n/text.js";

const MOST_TRIES = 20;
const ROUNDING = 1e-6;

/**
 * One job of a plan, with its controls and forecast.
 * @param {Gearwear.Forecast} job
 * @param {number} index
 * @param {Gearwear.TrackedItem} item
 * @param {Gearwear.RuleSetInfo} rules
 * @param {Gearwear.DowntimeWorker[]} workers
 * @param {(changes: Partial<Gearwear.Job> | null) => unknown} change Null removes it.
 */
export function jobRow(job, index, item, rules, workers, change) {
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
  const workerChoice = select(
    workers.map(({ name }, place) => [String(place), name]),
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
    span("gw-controls", actions, workerChoice, h("label", { title: t("Downtime.Tries") }, "≤", tries)),
    h(
      "small",
      { className: job.why_not ? "gw-figures gw-error" : "gw-figures" },
      job.why_not ?? figures(job, rules),
    ),
    button("×", () => change(null), { "aria-label": t("Downtime.Drop", item), "data-part": `drop.${index}` }),
  );
}

/** @param {Gearwear.TrackedItem} item */
function title({ name, owner, label }) {
  const details = dotted(owner !== name && owner, label);
  return span("gw-cell", h("strong", {}, name), h("small", {}, details));
}

/**
 * A job's odds and costs, in one line.
 * @param {Gearwear.Forecast} job
 * @param {Gearwear.RuleSetInfo} rules
 */
function figures({ with: parameters, success, harm, hours, spent, gained }, rules) {
  const byResource = (/** @type {Record<string, number>} */ lines) => {
    /** @type {Record<string, number>} */
    const sums = {};
    for (const { key, resource } of rules.stock) sums[resource] = (sums[resource] ?? 0) + (lines[key] ?? 0);
    return sums;
  };
  const switches = Object.keys(parameters).filter((name) => parameters[name] === true);
  return dotted(
    ...switches.map(words),
    t("Quote.Success", { chance: percent(success) }),
    harm > 0 && t("Quote.Harm", { chance: percent(harm) }),
    ...costs({ ...byResource(spent), hours }, byResource(gained)),
  );
}

/**
 * The hours and stock that a plan would use, marked where there is not enough.
 * @param {Gearwear.Forecast[]} all
 * @param {Gearwear.DowntimeWorker[]} workers
 * @param {Gearwear.RuleSetInfo} rules
 * @param {Gearwear.WorldSummary} world
 */
export function totals(all, workers, rules, world) {
  const jobs = all.filter((job) => !job.if_time);
  const sum = (/** @type {(job: Gearwear.Forecast) => number} */ part) =>
    jobs.reduce((total, job) => total + part(job), 0);
  const tag = (/** @type {string} */ text, /** @type {boolean} */ isOver) =>
    span(isOver ? "gw-tag gw-bad" : "gw-tag", text);
  const time = workers.map(({ name, hours }, place) => {
    const used = sum((job) => (job.worker === place ? job.hours : 0));
    return tag(
      t("Downtime.Load", { name, used: number(used), hours: number(hours) }),
      used > hours + ROUNDING,
    );
  });
  const isCounted = world.supplies === "tracked";
  const stock = rules.stock.map(({ key, label }) => {
    const used = sum((job) => job.spent[key] ?? 0);
    if (!(used > 0)) return null;
    const held = world.stock[key] + sum((job) => job.gained[key] ?? 0);
    const values = { label, used: number(used), held: number(held) };
    if (!isCounted) return tag(t("Downtime.UsesFreely", values), false);
    return tag(t("Downtime.Uses", values), used > held + ROUNDING);
  });
  return div("gw-row", time, stock);
}

/**
 * What came of running a plan.
 * @param {Gearwear.ChangeReply} entry The reply to `work`.
 * @param {Gearwear.RuleSetInfo} rules
 * @param {Child} buttons
 */
export function summary({ jobs: results = [], items, spent, gained }, rules, buttons) {
  const wentWrong = (/** @type {Gearwear.JobResult} */ { tries, successes }) =>
    Number(tries > 0 && !successes);
  const failuresFirst = results.toSorted((a, b) => wentWrong(b) - wentWrong(a));
  const rows = failuresFirst.map(({ item: key, action, worker, tries, successes, stopped }) => {
    const item = items.filter(isTracked).find((each) => each.item === key);
    if (!item) return null;
    const how = tries
      ? [counted("Downtime.Went", tries), !successes && t("Downtime.Failed"), stopped]
      : [stopped ?? t("Downtime.NotNeeded")];
    const description = dotted(rules.actions[action].label, worker, ...how);
    return div(
      "gw-job gw-result",
      icon(item),
      title(item),
      span(successes ? "gw-good" : "gw-hint", successes ? "✓ " : "", description),
    );
  });
  const tried = results.filter(({ tries }) => tries);
  const done = tried.filter(({ successes }) => successes).length;
  return [
    div(
      "gw-row gw-summary",
      h("h3", { role: "status" }, t("Downtime.Summary", { done, count: tried.length })),
      buttons,
    ),
    h("p", {}, dotted(...costs(spent, gained))),
    div("gw-jobs", rows),
  ];
}
