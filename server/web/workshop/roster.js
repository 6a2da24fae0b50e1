/** Who works in downtime, for how long and where, and what they may strip. It is remembered. */

import { button, fill, h, labelled, select } from "../components/dom.js";
import { fields } from "../components/fields.js";
import { t } from "../i18n/text.js";

export const USUAL_HOURS = 8;
const MOST_OFFERED = 300;

export class Roster {
  element = h("section", { className: "gw-roster gw-stack" });
  #bench;
  #rules;
  #changed;

  /**
   * @param {import("./workshop.js").Bench} bench
   * @param {Gearwear.RuleSet} rules
   * @param {() => unknown} changed
   */
  constructor(bench, rules, changed) {
    this.#bench = bench;
    this.#rules = rules;
    this.#changed = changed;
    const kept = bench.desk.recall(`downtime:${rules.id}`);
    /** @type {Gearwear.Hand[]} */
    this.hands = kept.hands ?? bench.hands(rules);
    if (!this.hands.length) this.#hire();
    /** @type {Loose} */
    this.workplace = kept.workplace ?? {};
    /** @type {string[]} */
    this.spare = kept.spare ?? [];
    this.#draw();
  }

  #hire() {
    this.hands.push({
      name: t("Downtime.Someone", { number: this.hands.length + 1 }),
      hours: USUAL_HOURS,
      by: {},
    });
  }

  #save() {
    const { hands, workplace, spare } = this;
    this.#bench.desk.remember(`downtime:${this.#rules.id}`, { hands, workplace, spare });
    this.#changed();
  }

  /** @param {() => unknown} change One that adds or removes controls. */
  #rearrange(change) {
    change();
    this.#draw();
    this.#save();
  }

  #draw() {
    const { workplace: names, actions } = this.#rules;
    const workplace = names.map((name) => {
      const action = /** @type {Gearwear.Action} */ (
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
      this.hands.map((hand) => this.#hand(hand)),
      button(t("Downtime.AddWorker"), () => this.#rearrange(() => this.#hire())),
      h("div", { className: "gw-fields" }, workplace),
      this.#rules.strip_action && this.#spares(),
    );
  }

  /** @param {Gearwear.Hand} hand */
  #hand(hand) {
    const name = h("input", { type: "text", value: hand.name, maxLength: 500 });
    const hours = h("input", { type: "number", min: 0, step: "any", value: hand.hours });
    for (const input of [name, hours]) {
      input.addEventListener("change", () => {
        Object.assign(hand, { name: name.value.trim() || hand.name, hours: Number(hours.value) });
        this.#save();
      });
    }
    const rate = (/** @type {string} */ rating, /** @type {unknown} */ value) => {
      hand.by[rating] = value;
      this.#save();
    };
    const names = Object.keys(this.#rules.by.properties).filter((each) => each !== "name");
    const dismiss = () => this.#rearrange(() => this.hands.splice(this.hands.indexOf(hand), 1));
    return h(
      "div",
      { className: "gw-hand", role: "group", "aria-label": hand.name },
      labelled(t("Downtime.Name"), name),
      labelled(t("Downtime.Hours"), hours),
      button("×", dismiss, { "aria-label": t("Downtime.Drop", hand), disabled: this.hands.length === 1 }),
      fields(this.#rules.by, hand.by, rate, { names, blank: t("Crew.Usual") }),
    );
  }

  #spares() {
    const { items, tracked } = this.#bench.shelf;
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
    return [labelled(t("Downtime.Spare"), add), h("div", { className: "gw-row" }, listed)];
  }
}

/**
 * @param {Gearwear.Item} item
 * @returns {[string, string]}
 */
export function choiceOf({ item, name, owner, label }) {
  return [item, [name, owner !== name && owner, label].filter(Boolean).join(" · ")];
}
