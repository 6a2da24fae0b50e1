/** Chooses a world's rule set and starting stock. */

import { choices, ENVIRONMENTS } from "./corrections.js";
import { button, fill, h, labelled, select } from "./dom.js";
import { reason, t, words } from "./text.js";

export class RulesForm {
  element = h("div", { className: "gw-rules" });
  #desk;
  #ruleSets;
  #saved;
  #draft;
  #done;
  #problem = h("p", { className: "gw-error", role: "alert" });

  /**
   * @param {Pick<Gearwear.Desk, "request">} desk
   * @param {Gearwear.RuleSet[]} ruleSets
   * @param {Gearwear.World} world
   * @param {() => unknown} done
   */
  constructor(desk, ruleSets, world, done) {
    this.#desk = desk;
    this.#ruleSets = ruleSets;
    this.#saved = world;
    this.#done = done;
    const { supplies, environment } = world;
    this.#draft = { supplies, environment, ...this.#start(world.ruleset ?? ruleSets[0].id) };
    this.#draw();
  }

  /**
   * What a rule set was left at, or its suggestions if it is new to this world.
   * @param {string} ruleset
   */
  #start(ruleset) {
    const rules = this.#ruleSets.find(({ id }) => id === ruleset) ?? this.#ruleSets[0];
    const { preset, options } = this.#saved.house_rules[ruleset] ?? { preset: "as_written", options: {} };
    const stock = rules.stock.map(({ key, suggested }) => [key, this.#saved.held[key] ?? suggested]);
    return { rules, preset, options, stock: Object.fromEntries(stock) };
  }

  #draw() {
    const draft = this.#draft;
    const change = (/** @type {Loose} */ changes) => {
      Object.assign(draft, changes);
      this.#draw();
    };
    const { rules } = draft;
    const ruleSets = select(
      this.#ruleSets.map(({ id, title }) => [id, title]),
      rules.id,
      (id) => change(this.#start(id)),
    );
    const presets = select(
      Object.keys(rules.presets).map((name) => [name, words(name)]),
      draft.preset,
      (preset) => change({ preset, options: {} }),
    );
    const environments = select(choices("Environment", ENVIRONMENTS), draft.environment, (environment) =>
      change({ environment }),
    );
    const supplies = select(choices("Supplies", ["tracked", "unlimited"]), draft.supplies, (supplies) =>
      change({ supplies }),
    );
    fill(
      this.element,
      h(
        "div",
        { className: "gw-fields" },
        labelled(t("Rules.RuleSet"), ruleSets),
        labelled(t("Rules.Preset"), presets),
      ),
      h("p", { className: "gw-hint" }, rules.summary),
      h(
        "div",
        { className: "gw-fields" },
        labelled(t("Correct.Environment"), environments),
        rules.stock.length > 0 && labelled(t("Rules.Supplies"), supplies),
      ),
      draft.supplies === "tracked" && rules.stock.length > 0 && this.#stock(),
      this.#problem,
      button(t("Rules.Save"), () => this.#save(), { className: "gw-act" }),
    );
  }

  #stock() {
    const { rules, stock } = this.#draft;
    const lines = rules.stock.map(({ key, label }) => {
      const input = h("input", { type: "number", min: 0, step: "any", value: stock[key] });
      input.addEventListener("change", () => Object.assign(stock, { [key]: Number(input.value) }));
      return labelled(label, input);
    });
    return h("fieldset", {}, h("legend", {}, t("Rules.Stock")), h("div", { className: "gw-fields" }, lines));
  }

  async #save() {
    const { rules, preset, options, supplies, environment, stock } = this.#draft;
    // Parts may have been spent while the form was open, so only what the GM changed is set.
    const edited = Object.entries(stock).filter(([line, amount]) => amount !== this.#saved.held[line]);
    try {
      await this.#desk.request({
        type: "configure",
        ruleset: rules.id,
        preset,
        options,
        supplies,
        environment,
      });
      if (supplies === "tracked")
        await this.#desk.request({ type: "stock", set: Object.fromEntries(edited) });
      this.#done();
    } catch (error) {
      fill(this.#problem, reason(error));
    }
  }
}
