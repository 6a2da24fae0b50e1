/** Chooses a world's rule set, house rules and stock. */

import { reason, t, words } from "../i18n/text.js";
import { choices, ENVIRONMENTS } from "./choices.js";
import { button, div, fill, h, hint, labelled, select } from "./dom.js";
import { fields } from "./fields.js";
import { download, fileButton, readText } from "./files.js";

/** @typedef {{rules: Gearwear.RuleSetInfo, preset: string, options: Loose, environment: Gearwear.Environment}} Draft */

/** The form. Its changes are a draft until the GM saves them. */
export class RulesForm {
  element = div("gw-rules");
  #host;
  #ruleSets;
  #saved;
  #draft;
  #done;
  #drafted;
  #isUnfolded = false;
  #problem = h("p", { className: "gw-error", role: "alert" });

  /**
   * @param {Gearwear.Requester} host
   * @param {Gearwear.RuleSetInfo[]} ruleSets
   * @param {Gearwear.WorldSummary} world
   * @param {() => unknown} done
   * @param {(draft: Draft) => unknown} [drafted] Is told of each change that is not saved yet.
   */
  constructor(host, ruleSets, world, done, drafted = () => {}) {
    this.#host = host;
    this.#ruleSets = ruleSets;
    this.#saved = world;
    this.#done = done;
    this.#drafted = drafted;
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
    const change = (/** @type {Partial<Draft> & {supplies?: string}} */ changes) => {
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
      div("gw-fields", labelled(t("Rules.RuleSet"), ruleSets), labelled(t("Rules.Preset"), presets)),
      hint(rules.summary),
      div(
        "gw-fields",
        labelled(t("Correct.Environment"), environments),
        rules.stock.length > 0 && labelled(t("Rules.Supplies"), supplies),
      ),
      draft.supplies === "tracked" && rules.stock.length > 0 && this.#stock(),
      rules.id === this.#saved.ruleset && this.#party(),
      this.#houseRules(),
      this.#problem,
      button(t("Rules.Save"), () => this.#attempt(() => this.#save()), { className: "gw-act" }),
    );
  }

  #stock() {
    const { rules, stock } = this.#draft;
    const lines = rules.stock.map(({ key, label }) => {
      const input = h("input", { type: "number", min: 0, step: "any", value: stock[key] });
      input.addEventListener("change", () => Object.assign(stock, { [key]: Number(input.value) }));
      return labelled(label, input);
    });
    return h("fieldset", {}, h("legend", {}, t("Rules.Stock")), div("gw-fields", lines));
  }

  #party() {
    const notes = this.#saved.party_notes;
    const clear = () =>
      this.#attempt(async () => {
        const { world } = await this.#host.request({ type: "set_party", state: {} });
        this.#saved = world ?? this.#saved;
        this.#draw();
      });
    const lines = notes.map((note) => h("li", {}, note));
    return (
      lines.length > 0 &&
      div("gw-row", h("ul", { className: "gw-notes" }, lines), button(t("Rules.ClearParty"), clear))
    );
  }

  #houseRules() {
    const draft = this.#draft;
    const { rules } = draft;
    const usual = { ...rules.defaults, ...rules.presets[draft.preset] };
    const properties = Object.entries(rules.options.properties).map(([name, property]) => [
      name,
      { ...property, default: usual[name] },
    ]);
    const summary = h("summary", { "data-part": "house" });
    const count = () => {
      fill(summary, t("Rules.House", { count: Object.keys(draft.options).length }));
      this.#drafted(draft);
    };
    const change = (/** @type {string} */ name, /** @type {unknown} */ value) => {
      const { [name]: _, ...others } = draft.options;
      const isUsual = value === undefined || JSON.stringify(value) === JSON.stringify(usual[name]);
      draft.options = isUsual ? others : { ...others, [name]: value };
      count();
    };
    count();
    const schema = { ...rules.options, properties: Object.fromEntries(properties) };
    return h(
      "details",
      {
        open: this.#isUnfolded,
        ontoggle: (/** @type {ToggleEvent} */ { newState }) => {
          this.#isUnfolded = newState === "open";
        },
      },
      summary,
      div(
        "gw-row",
        fileButton(t("Rules.Load"), ".toml", ([file]) => this.#attempt(() => this.#load(file))),
        button(t("Rules.Download"), () => this.#attempt(() => this.#download())),
      ),
      fields(schema, draft.options, change, { part: "options", described: true }),
    );
  }

  /** @param {File} file */
  async #load(file) {
    const { ruleset, preset, options } = await this.#host.request({
      type: "parse_rules",
      toml: await readText(file),
    });
    Object.assign(this.#draft, ruleset !== this.#draft.rules.id && this.#start(ruleset), { preset, options });
    this.#draw();
  }

  async #download() {
    const { rules, preset, options } = this.#draft;
    const { toml } = await this.#host.request({ type: "render_rules", ruleset: rules.id, preset, options });
    download(`${rules.id}-house-rules.toml`, toml);
  }

  /** @param {() => Promise<unknown>} work */
  async #attempt(work) {
    fill(this.#problem);
    await work().catch((error) => fill(this.#problem, reason(error)));
  }

  async #save() {
    const { rules, preset, options, supplies, environment, stock } = this.#draft;
    // Parts may have been spent while the form was open, so only what the GM changed is set.
    const edited = Object.entries(stock).filter(([line, amount]) => amount !== this.#saved.held[line]);
    const ruleset = rules.id;
    await this.#host.request({ type: "configure", ruleset, preset, options, supplies, environment });
    if (supplies === "tracked") await this.#host.request({ type: "stock", set: Object.fromEntries(edited) });
    this.#done();
  }
}
