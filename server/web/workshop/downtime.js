/** A proposed plan, which the GM edits and runs with one click. */

import { isTracked } from "../client/items.js";
import { button, deferredRedraw, div, fill, h, hint, select } from "../components/dom.js";
import { undo } from "../components/undo.js";
import { reason, t } from "../i18n/text.js";
import { jobRow, summary, totals } from "./plan-rows.js";
import { choiceOf, Roster } from "./roster.js";
import { neediestFirst } from "./world-cache.js";

const MOST_OFFERED = 300;

/** The Downtime tab: the roster beside the plan, or beside the result of running it. */
export class Downtime {
  element = div("gw-downtime");
  #context;
  #plan = h("section", { className: "gw-plan gw-stack" });
  /** @type {Roster | null} */
  #roster = null;
  #ruleset = "";
  /** @type {Gearwear.Forecast[] | null} */
  #jobs = null;
  /** @type {Gearwear.Forecast[]} */
  #shown = [];
  /** @type {Record<string, number>} */
  #revisions = {};
  /** Whether the GM has changed the plan. If so, the server only forecasts it, and proposes no other. */
  #isEdited = false;
  /** @type {Gearwear.ChangeReply | null} The entry of a plan that has been run. */
  #done = null;
  #problem = "";
  /** @type {Promise<void> | null} */
  #planning = null;
  #isStale = false;
  #isRunning = false;
  #draw = deferredRedraw(this.#plan, () => this.#redraw());

  /** @param {Gearwear.ScreenContext} context */
  constructor(context) {
    this.#context = context;
  }

  show() {
    const rules = this.#context.rules();
    if (!rules) return;
    // Until the GM has touched it, the roster follows whoever has gear.
    const isUntouched =
      !this.#context.host.recall(`downtime:${rules.id}`).hands && !this.element.matches(":focus-within");
    if (rules.id !== this.#ruleset || isUntouched) {
      if (rules.id !== this.#ruleset) this.#forget();
      this.#ruleset = rules.id;
      this.#roster = new Roster(this.#context, rules, () => this.#startOver());
      fill(this.element, this.#roster.element, this.#plan);
    }
    if (this.#done) this.#draw();
    else if (!this.#isRunning) this.#replan();
  }

  #forget() {
    this.#isEdited = false;
    this.#jobs = this.#done = null;
  }

  #startOver() {
    this.#isEdited = false;
    this.#done = null;
    this.#replan();
  }

  /**
   * Change the jobs, and ask for their forecast. The edit is of the jobs on show, even if a newer forecast is
   * waiting to be drawn.
   * @param {(jobs: Gearwear.Job[]) => unknown} change
   */
  #edit(change) {
    change(this.#shown);
    this.#jobs = this.#shown;
    this.#isEdited = true;
    this.#replan();
  }

  /** Ask for the plan again. One request goes at a time, since each may take a second. */
  #replan() {
    this.#isStale = true;
    this.#planning ??= (async () => {
      if (!this.#jobs) this.#draw();
      while (this.#isStale) await this.#ask();
      this.#planning = null;
      this.#draw();
    })();
  }

  async #ask() {
    this.#isStale = false;
    const { host, cache } = this.#context;
    const { workers, spare, workplace } = /** @type {Roster} */ (this.#roster);
    const edited = this.#isEdited
      ? this.#bareJobs().filter(({ item }) => isTracked(cache.items.get(item)))
      : undefined;
    try {
      const plan = await host.request({ type: "plan", workers, spare, with: workplace, jobs: edited });
      if (this.#isStale) return;
      this.#jobs = plan.jobs;
      this.#revisions = plan.revisions;
      this.#problem = "";
    } catch (error) {
      this.#problem = reason(error);
    }
  }

  /**
   * The jobs without their forecasts, as a request takes them.
   * @returns {Gearwear.Job[]}
   */
  #bareJobs() {
    return (this.#jobs ?? []).map(({ success, harm, hours, spent, gained, why_not, ...job }) => job);
  }

  #redraw() {
    const { cache } = this.#context;
    const [rules, workers, done] = [this.#context.rules(), this.#roster?.workers ?? [], this.#done];
    if (!rules || !cache.world) return;
    const problem = this.#problem && h("p", { className: "gw-error", role: "alert" }, this.#problem);
    if (done) {
      const reverse = () => this.#attempt(() => this.#undo(done.entry));
      const buttons = [
        button(t("Downtime.UndoAll"), reverse),
        button(t("Downtime.Next"), () => this.#startOver()),
      ];
      fill(this.#plan, summary(done, rules, buttons), problem);
      return;
    }
    this.#shown = this.#jobs ?? [];
    const jobs = this.#shown;
    const rows = jobs.flatMap((job, index) => {
      const item = cache.items.get(job.item);
      const change = (/** @type {Partial<Gearwear.Job> | null} */ changes) =>
        this.#edit((all) => {
          if (changes) Object.assign(job, changes);
          else if (all.includes(job)) all.splice(all.indexOf(job), 1);
        });
      const heading = job.if_time && !jobs[index - 1]?.if_time && h("h4", {}, t("Downtime.IfTime"));
      return isTracked(item) ? [heading, jobRow(job, index, item, rules, workers, change)] : [];
    });
    const run = () => this.#attempt(() => this.#run(rules));
    fill(
      this.#plan,
      div(
        "gw-row gw-summary",
        h("h3", {}, t("Downtime.Plan")),
        this.#isEdited && button(t("Downtime.Again"), () => this.#startOver()),
        button(t("Downtime.Run"), run, {
          className: "gw-primary",
          disabled: !jobs.length || this.#isRunning,
        }),
      ),
      problem,
      jobs.length > 0 && totals(jobs, workers, rules, cache.world),
      div("gw-jobs", rows),
      !jobs.length &&
        !problem &&
        h("p", { className: "gw-empty" }, t(this.#jobs ? "Downtime.Nothing" : "Downtime.Planning")),
      this.#jobs && this.#addition(),
      jobs.length > 0 && hint(t("Downtime.Caveat")),
    );
  }

  /** The list from which the GM adds a job. */
  #addition() {
    const { cache } = this.#context;
    const offered = cache.tracked.filter(({ party, actions }) => party && actions.length).sort(neediestFirst);
    const add = (/** @type {string} */ item) => {
      const action = String(offered.find((each) => each.item === item)?.actions[0].action);
      this.#edit((jobs) =>
        jobs.unshift({ item, action, worker: 0, with: {}, tries: 1, insist: true, if_time: false }),
      );
    };
    const label = t("Downtime.AddJob");
    return select([["", label], ...offered.slice(0, MOST_OFFERED).map(choiceOf)], "", add, {
      "aria-label": label,
      "data-part": "add",
    });
  }

  /** @param {Gearwear.RuleSetInfo} rules */
  async #run(rules) {
    const { host, cache } = this.#context;
    await this.#planning; // The click may have ended the typing of a number.
    const [jobs, revisions] = [this.#bareJobs(), this.#revisions];
    const risky = jobs.filter(({ action }) => rules.actions[action].destructive);
    const lines = risky.map(
      ({ action, item }) =>
        `${rules.actions[action].label}: ${choiceOf(/** @type {Gearwear.TrackedItem} */ (cache.items.get(item)))[1]}`,
    );
    if (this.#problem) return;
    if (risky.length && !(await host.confirm(t("Downtime.Destructive"), lines))) return;
    this.#done = await host
      .request({ type: "work", workers: this.#roster?.workers ?? [], jobs, revisions })
      .catch((error) => {
        this.#replan();
        this.#context.notify(reason(error));
        return null;
      });
  }

  /** @param {string} entry */
  async #undo(entry) {
    if (!(await undo(this.#context.host, entry))) return;
    this.#context.notify(t("Downtime.Undone"));
    this.#done = null;
    this.#replan();
  }

  /** @param {() => Promise<unknown>} work */
  async #attempt(work) {
    if (this.#isRunning) return;
    this.#isRunning = true;
    await work().catch((error) => this.#context.notify(reason(error)));
    this.#isRunning = false;
    this.#draw();
  }
}
