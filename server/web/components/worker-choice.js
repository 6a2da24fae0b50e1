import { t } from "../i18n/text.js";
import { div, labelled, select } from "./dom.js";
import { fields } from "./fields.js";

/** The choice of worker and skill for one kind of gear. It is remembered. */
export class WorkerChoice {
  #host;
  #rules;
  #workers;
  #topics;
  #choice;

  /**
   * @param {Gearwear.Host} host
   * @param {string} key
   * @param {Gearwear.View} view
   * @param {Gearwear.RuleSetInfo} [rules] Unknown while the server is away. What was typed is still remembered.
   */
  constructor(host, key, view, rules) {
    this.#host = host;
    this.#rules = rules;
    this.#workers = [
      ...host.workers(key, view, rules),
      /** @type {Gearwear.Worker} */ ({ id: "", name: t("Worker.Anyone"), skills: [] }),
    ];
    const { id } = host.recall(`worker:${key}`);
    this.worker = this.#workers.find((worker) => worker.id === id) ?? this.#workers[0];
    this.#topics = { worker: `worker:${key}`, skill: `skill:${view.ruleset}:${this.worker.id}:${view.kind}` };
    this.#choice = host.recall(this.#topics.skill);
    const { skill } = this.#choice;
    const by = host.mayType ? this.#choice.by : {};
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

  /**
   * The fields for the worker, the skill and any typed ratings.
   * @param {() => unknown} changed
   */
  controls(changed) {
    const remember = (/** @type {string} */ topic, /** @type {Gearwear.Remembered} */ choice) => {
      this.#host.remember(topic, choice);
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
      (name) => this.#host.mayType && !(name in { name, ...skill?.by }),
    );
    const rate = (/** @type {string} */ name, /** @type {unknown} */ value) =>
      remember(this.#topics.skill, { ...this.#choice, by: { ...this.#choice.by, [name]: value } });
    return div(
      "gw-fields",
      labelled(t("Worker.Label"), workers),
      skills && labelled(t("Worker.Skill"), skills),
      [...fields(schema, by, rate, { names, part: "by", blank: t("Worker.Usual") }).children],
    );
  }
}
