/** Where a Roll20 sheet that Gearwear does not know keeps its gear. */

import { button, div, fill, h, hint, labelled } from "../components/dom.js";
import { t } from "../i18n/text.js";

/** The form for the names of such a sheet's attributes. */
export class MappingForm {
  element = h("details", { className: "gw-stack" });
  #context;
  #saved;
  #shown = "";

  /**
   * @param {Gearwear.ScreenContext} context
   * @param {() => unknown} saved
   */
  constructor(context, saved) {
    this.#context = context;
    this.#saved = saved;
  }

  draw() {
    const mapping = { ...this.#context.cache.world?.roll20_mapping };
    if (JSON.stringify(mapping) === this.#shown) return; // What is being typed stays.
    this.#shown = JSON.stringify(mapping);
    const fields = Object.entries(mapping).map(([key, value]) => {
      const input = h("input", { type: "text", value, maxLength: 100, spellcheck: false });
      input.addEventListener("input", () => Object.assign(mapping, { [key]: input.value }));
      return labelled(t(`Mapping.${key}`), input);
    });
    const save = async () => {
      const { perform } = this.#context;
      if (await perform({ type: "configure", roll20_mapping: mapping }, t("Mapping.Saved"))) this.#saved();
    };
    fill(
      this.element,
      h("summary", {}, t("Mapping.Title")),
      hint(t("Mapping.How")),
      div("gw-fields", fields),
      h("p", {}, button(t("Mapping.Save"), save)),
    );
  }
}
