import { t } from "../i18n/text.js";
import { h, labelled, select } from "./dom.js";
import { fields } from "./fields.js";

/** The choice of worker and skill for one kind of gear. It is remembered. */
export class Crew {
  #desk;
  #rules;
  #workers;
  #topics;
  #choice;

  /**
   * @param {Gearwear.Desk} desk
   * @param {string} key
   * @param {Gearwear.View} view
   * @param {Gearwear.RuleSet} [rules] Unknown while the server is away. What was typed is still remembered.
   */
  constructor(desk, key, view, rules) {
    this.#desk = desk;
    this.#rules = rules;
    this.#workers = [
      ...desk.workers(key, view, rules),
      /** @type {Gearwear.Worker} */ ({ id: "", name: t("Crew.Anyone"), skills: [] }),
    ];
    const { id } = desk.recall(`worker:${key}`);
    this.worker = this.#workers.find((worker) => worker.id === id) ?? this.#workers[0];
    this.#topics = { worker: `worker:${key}`, skill: `skill:${view.ruleset}:${this.worker.id}:${view.kind}` };
    this.#choice = desk.recall(this.#topics.skill);
    const { skill } = this.#choice;
    const by = desk.mayType ? this.#choice.by : {};
    /** @type {Gearwear.Skill | undefined} */
    this.skill = this.worker.skills.find((each) => each.id === skill) ?? this.worker.skills[0];
    /** @type {Loose} */
    this.by = {
      ...this.worker.by,
      ...by,
      ...this.skill?.by,
      name: this.worker.id ? this.worker.name : undefined,
    };
    /** The ratings in `by` that no character sheet gave. */
    this.typed = Object.keys(by ?? {}).filter((name) => !(name in { ...this.skill?.by }));
  }

  /** @param {() => unknown} changed */
  controls(changed) {
    const remember = (/** @type {string} */ topic, /** @type {Loose} */ choice) => {
      this.#desk.remember(topic, choice);
      changed();
    };
    const { worker, skill, by } = this;
    const workers = select(
      this.#workers.map(({ id, name }) => [id, name]),
      worker.id,
      (id) => remember(this.#topics.worker, { id }),
    );
    const skills =
      skill &&
      select(
        worker.skills.map(({ id, label }) => [id, label]),
        skill.id,
        (id) => remember(this.#topics.skill, { ...this.#choice, skill: id }),
      );
    // What the character sheet does not say is typed in.
    const schema = this.#rules?.by ?? { properties: {} };
    const names = Object.keys(schema.properties).filter(
      (name) => this.#desk.mayType && !(name in { name, ...skill?.by }),
    );
    const rate = (/** @type {string} */ name, /** @type {unknown} */ value) =>
      remember(this.#topics.skill, { ...this.#choice, by: { ...this.#choice.by, [name]: value } });
    return h(
      "div",
      { className: "gw-fields" },
      labelled(t("Crew.Worker"), workers),
      skills && labelled(t("Crew.Skill"), skills),
      [...fields(schema, by, rate, { names, part: "by", blank: t("Crew.Usual") }).children],
    );
  }
}
