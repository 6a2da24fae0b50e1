/** The rules form, beside what its unsaved changes would do to an item's life. */

import { chart } from "../components/chart.js";
import { choices, KINDS } from "../components/choices.js";
import { div, fill, h, labelled, select } from "../components/dom.js";
import { RulesForm } from "../components/rules-form.js";
import { number, reason, t } from "../i18n/text.js";

const A_SOLID_HIT = 5;

/** The Rules tab. */
export class RulesScreen {
  element = div("gw-rules-screen");
  #context;
  #curve;
  /** The rules that the form was filled from. It is left alone while they stand, so as to keep a draft. */
  #shown = "";

  /** @param {Gearwear.ScreenContext} context */
  constructor(context) {
    this.#context = context;
    this.#curve = new Curve(context);
  }

  show() {
    const { host, cache, ruleSets, notify, showTab } = this.#context;
    const { world } = cache;
    if (!world || !ruleSets.length) return;
    const { ruleset, preset, options, supplies, environment, stock, party } = world;
    const rules = JSON.stringify([ruleset, preset, options, supplies, environment, stock, party]);
    if (rules === this.#shown || (this.#shown && this.element.matches(":focus-within"))) return;
    this.#shown = rules;
    const isFirst = !ruleset;
    const saved = () => {
      this.#shown = "";
      notify(t("Workshop.Saved"));
      showTab(isFirst ? "gear" : "rules");
    };
    const form = new RulesForm(host, ruleSets, world, saved, (draft) => this.#curve.show(draft));
    const heading = isFirst && h("h3", {}, t("Workshop.ChooseRules"));
    fill(this.element, h("section", { className: "gw-stack" }, heading, form.element), this.#curve.element);
  }
}

/** A chart of how long an item lasts, under the drafted rules and under the saved ones. */
class Curve {
  element = h("section", { className: "gw-curve gw-stack" });
  #context;
  /** @type {import("../components/rules-form.js").Draft | undefined} */
  #draft;
  #result = h("div", { className: "gw-stack", "aria-live": "polite" });
  #kind = select(choices("Kind", KINDS), KINDS[0], () => {});
  #inputs = {
    Rounds: h("input", { type: "number", min: 0, max: 10_000, value: 10 }),
    Km: h("input", { type: "number", min: 0, max: 10_000, value: 100 }),
    OffRoad: h("input", { type: "checkbox" }),
    Maintained: h("input", { type: "checkbox", checked: true }),
  };
  #turn = 0;

  /** @param {Gearwear.ScreenContext} context */
  constructor(context) {
    this.#context = context;
    const fields = Object.entries(this.#inputs).map(([name, input]) => labelled(t(`Curve.${name}`), input));
    const controls = h(
      "div",
      { className: "gw-fields", onchange: () => this.#draft && this.show(this.#draft) },
      labelled(t("Curve.Kind"), this.#kind),
      fields,
    );
    fill(this.element, h("h3", {}, t("Curve.Title")), controls, this.#result);
  }

  /** @param {import("../components/rules-form.js").Draft} draft */
  async show(draft) {
    this.#draft = draft;
    const { host, cache } = this.#context;
    const { rules, preset, options, environment } = draft;
    const turn = ++this.#turn;
    const kind = /** @type {Gearwear.Kind} */ (this.#kind.value);
    /** @type {Gearwear.Odds} */
    const asked = { type: "odds", kind, ...this.#trial(Boolean(rules.service_action)) };
    try {
      const drafted = await host.request({ ...asked, ruleset: rules.id, preset, options, environment });
      const saved = cache.world?.ruleset && turn === this.#turn ? await host.request(asked) : drafted;
      if (turn !== this.#turn) return;
      const differs = JSON.stringify(saved.survival) !== JSON.stringify(drafted.survival);
      const lines = [{ points: drafted.survival, faint: false }];
      if (differs) lines.unshift({ points: saved.survival, faint: true });
      const tick = (/** @type {number} */ count) => `${number(count)} ${t(`Curve.Unit.${drafted.unit}`)}`;
      fill(
        this.#result,
        lines.some(({ points }) => points.length > 1) && chart(t("Curve.Chart"), lines, tick),
        h("p", { className: "gw-key" }, life(t("Curve.Draft"), drafted)),
        differs && h("p", { className: "gw-key gw-faint" }, life(t("Curve.Saved"), saved)),
      );
    } catch (error) {
      if (turn === this.#turn) fill(this.#result, h("p", { className: "gw-error" }, reason(error)));
    }
  }

  /**
   * The part of an `odds` request that says what the item is put through. Fields that do not bear on it are
   * hidden.
   * @param {boolean} wearsWithTime
   */
  #trial(wearsWithTime) {
    const { Rounds, Km, OffRoad, Maintained } = this.#inputs;
    const kind = this.#kind.value;
    const [isDriven, isWorn] = [kind === "vehicle", ["armor", "shield"].includes(kind)];
    const isDaily = wearsWithTime && !isWorn;
    const shown = [
      isDaily && !isDriven && Rounds,
      isDriven && Km,
      isDriven && OffRoad,
      isDaily && Maintained,
    ];
    for (const input of Object.values(this.#inputs))
      Object.assign(input.closest("label") ?? {}, { hidden: !shown.includes(input) });
    if (isWorn) return { damage: A_SOLID_HIT };
    const maintained = Maintained.checked;
    if (isDriven) return { routine: { km: Number(Km.value), off_road: OffRoad.checked, maintained } };
    return isDaily ? { routine: { rounds: Number(Rounds.value), maintained } } : {};
  }
}

/**
 * An item's mean and median life, in words.
 * @param {string} which
 * @param {Gearwear.OddsReply} odds
 */
function life(which, odds) {
  const [mean, median] = [odds[`mean_${odds.unit}`], odds[`median_${odds.unit}`]];
  if (typeof mean !== "number") return t("Curve.Never", { which });
  const unit = t(`Curve.Unit.${odds.unit}`);
  return t("Curve.Life", { which, mean: number(mean), median: number(Number(median)), unit });
}
