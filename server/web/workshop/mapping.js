/** Where a Roll20 sheet that Gearwear does not know keeps its gear. */

import { button, fill, h, labelled } from "../components/dom.js";
import { t } from "../i18n/text.js";

export class MappingForm {
  element = h("details", { className: "gw-stack" });
  #bench;
  #saved;
  #shown = "";

  /**
   * @param {import("./workshop.js").Bench} bench
   * @param {() => unknown} saved
   */
  constructor(bench, saved) {
    this.#bench = bench;
    this.#saved = saved;
  }

  draw() {
    const mapping = { ...this.#bench.shelf.world?.roll20_mapping };
    if (JSON.stringify(mapping) === this.#shown) return; // What is being typed stays.
    this.#shown = JSON.stringify(mapping);
    const fields = Object.entries(mapping).map(([key, value]) => {
      const input = h("input", { type: "text", value, maxLength: 100, spellcheck: false });
      input.addEventListener("input", () => Object.assign(mapping, { [key]: input.value }));
      return labelled(t(`Mapping.${key}`), input);
    });
    const save = async () => {
      const request = { type: "configure", roll20_mapping: mapping };
      if (await this.#bench.perform(request, t("Mapping.Saved"))) this.#saved();
    };
    fill(
      this.element,
      h("summary", {}, t("Mapping.Title")),
      h("p", { className: "gw-hint" }, t("Mapping.How")),
      h("div", { className: "gw-fields" }, fields),
      h("p", {}, button(t("Mapping.Save"), save)),
    );
  }
}
