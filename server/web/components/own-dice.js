import { t, words } from "../i18n/text.js";
import { div, h, hint, labelled } from "./dom.js";

/** The dice that a player rolls in the open. Any other is for the GM or the server. */
export const OWN_ROLLS = ["use", "check"];

/** Physical dice or cards, typed in for the next request. */
export class OwnDice {
  /** @type {Map<string, HTMLInputElement>} */
  #inputs = new Map();

  /**
   * A field for each roll that the user may type in.
   * @param {Gearwear.RuleSetInfo} rules
   * @param {Gearwear.Quote[]} quotes They know how many dice this worker rolls.
   * @param {boolean} isGM
   */
  controls(rules, quotes, isGM) {
    const names = Object.keys(rules.rolls).filter((name) => isGM || OWN_ROLLS.includes(name));
    const fields = names.map((name) => {
      const dice = quotes[0]?.rolls.find((roll) => roll.name === name)?.dice ?? rules.rolls[name];
      const input = this.#inputs.get(name) ?? h("input", { type: "text", autocomplete: "off" });
      this.#inputs.set(name, input);
      return labelled(t("Dice.Label", { name: words(name), dice }), input);
    });
    return [hint(t("Dice.Hint")), div("gw-fields", fields)];
  }

  /**
   * Empty the fields.
   * @returns {Gearwear.Act["rolls"]} The `rolls` of a request. Each serves once.
   */
  take() {
    const rolls = [...this.#inputs].flatMap(([name, input]) => {
      const typed = input.value.split(/[\s,;]+/).filter(Boolean);
      const faces = typed.map((face) => (/^[-+]?\d+$/.test(face) ? Number(face) : face));
      input.value = "";
      return faces.length ? [[name, faces.length > 1 ? faces : faces[0]]] : [];
    });
    return Object.fromEntries(rolls);
  }
}
