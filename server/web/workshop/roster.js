/** Who works in downtime, for how long and where, and what they may strip. It is remembered. */

import { button, div, fill, h, labelled, select } from "../components/dom.js";
import { fields } from "../components/fields.js";
import { dotted, t } from "../i18n/text.js";

export const USUAL_HOURS = 8;
const MOST_OFFERED = 300;

/** The form beside the plan. */
export class Roster {
  element = h("section", { className: "gw-roster gw-stack" });
  #context;
  #rules;
  #changed;

  /**
   * @param {Gearwear.ScreenContext} context
   * @param {Gearwear.RuleSetInfo} rules
   * @param {() => unknown} changed
   */
  constructor(context, rules, changed) {
    this.#context = context;
    this.#rules = rules;
    this.#changed = changed;
    const kept = context.host.recall(`downtime:${rules.id}`);
    this.workers = kept.hands ?? context.workers(rules);
    if (!this.workers.length) this.#addWorker();
    this.workplace = kept.workplace ?? {};
    this.spare = kept.spare ?? [];
    this.#draw();
  }

  #addWorker() {
    this.workers.push({
      name: t("Downtime.Someone", { number: this.workers.length + 1 }),
      hours: USUAL_HOURS,
      by: {},
    });
  }

  #save() {
    const { workers, workplace, spare } = this;
    // Browsers have the workers stored as `hands`.
    this.#context.host.remember(`downtime:${this.#rules.id}`, { hands: workers, workplace, spare });
    this.#changed();
  }

  /**
   * Make a change, and then redraw and save.
   * @param {() => unknown} change One that adds or removes controls.
   */
  #rearrange(change) {
    change();
    this.#draw();
    this.#save();
  }

  #draw() {
    const { workplace: names, actions } = this.#rules;
    const workplace = names.map((name) => {
      const action = /** @type {Gearwear.ActionInfo} */ (
        Object.values(actions).find((each) => name in each.with.properties)
      );
      const change = (/** @type {string} */ _, /** @type {unknown} */ value) => {
        this.workplace[name] = value;
        this.#save();
      };
      return [...fields(action.with, this.workplace, change, { names: [name] }).children];
    });
    fill(
      this.element,
      h("h3", {}, t("Downtime.Workers")),
      this.workers.map((worker) => this.#worker(worker)),
      button(t("Downtime.AddWorker"), () => this.#rearrange(() => this.#addWorker())),
      div("gw-fields", workplace),
      this.#rules.strip_action && this.#spares(),
    );
  }

  /** @param {Gearwear.DowntimeWorker} worker */
  #worker(worker) {
    const name = h("input", { type: "text", value: worker.name, maxLength: 500 });
    const hours = h("input", { type: "number", min: 0, step: "any", value: worker.hours });
    for (const input of [name, hours]) {
      input.addEventListener("change", () => {
        Object.assign(worker, { name: name.value.trim() || worker.name, hours: Number(hours.value) });
        this.#save();
      });
    }
    const rate = (/** @type {string} */ rating, /** @type {unknown} */ value) => {
      worker.by = { ...worker.by, [rating]: value };
      this.#save();
    };
    const names = Object.keys(this.#rules.by.properties).filter((each) => each !== "name");
    const remove = () => this.#rearrange(() => this.workers.splice(this.workers.indexOf(worker), 1));
    return h(
      "div",
      { className: "gw-worker", role: "group", "aria-label": worker.name },
      labelled(t("Downtime.Name"), name),
      labelled(t("Downtime.Hours"), hours),
      button("×", remove, { "aria-label": t("Downtime.Drop", worker), disabled: this.workers.length === 1 }),
      fields(this.#rules.by, worker.by ?? {}, rate, { names, blank: t("Worker.Usual") }),
    );
  }

  #spares() {
    const { items, tracked } = this.#context.cache;
    const others = tracked.filter(
      ({ item, party, status }) => party && status !== "destroyed" && !this.spare.includes(item),
    );
    const offered = others.sort((a, b) => a.gauge - b.gauge).slice(0, MOST_OFFERED);
    const add = select([["", t("Downtime.SpareNone")], ...offered.map(choiceOf)], "", (key) =>
      this.#rearrange(() => this.spare.push(key)),
    );
    const listed = this.spare.flatMap((key) => {
      const item = items.get(key);
      const keep = () => this.#rearrange(() => this.spare.splice(this.spare.indexOf(key), 1));
      return item ? button(`${item.name} ×`, keep, { "aria-label": t("Downtime.Keep", item) }) : [];
    });
    return [labelled(t("Downtime.Spare"), add), div("gw-row", listed)];
  }
}

/**
 * An item as an entry of a drop-down list.
 * @param {Gearwear.TrackedItem} item
 * @returns {[string, string]}
 */
export function choiceOf({ item, name, owner, label }) {
  return [item, dotted(name, owner !== name && owner, label)];
}
