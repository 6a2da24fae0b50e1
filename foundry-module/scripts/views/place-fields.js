/** Ground and environment, in a scene's and a region's own settings. Foundry saves them as flags. */

import { choices, ENVIRONMENTS } from "#web/components/choices.js";
import { div, h, labelled, select } from "#web/components/dom.js";
import { t } from "#web/i18n/text.js";
import { flagsOf } from "../documents/flags.js";
import { GROUNDS } from "../documents/places.js";

/** Add the two fields to scene and region settings as they are rendered. */
export function installPlaceFields() {
  for (const hook of /** @type {const} */ (["renderSceneConfig", "renderRegionConfig"])) {
    Hooks.on(
      hook,
      (/** @type {{document: {flags: object}}} */ { document }, /** @type {HTMLElement} */ element) => {
        if (element.querySelector(".gw-place")) return;
        const field = (/** @type {string} */ name, /** @type {[string, string][]} */ values) => {
          const all = /** @type {[string, string][]} */ ([["", t("Place.Usual")], ...values]);
          const control = select(all, String(flagsOf(document)[name] ?? ""), () => {}, {
            name: `flags.gearwear.${name}`,
          });
          return labelled(t(`Place.${name}`), control);
        };
        const fields = div(
          "gw-fields",
          field("ground", choices("Ground", GROUNDS)),
          field("environment", choices("Environment", ENVIRONMENTS)),
        );
        const group = h("fieldset", { className: "gearwear gw-place" }, h("legend", {}, t("Title")), fields);
        (element.querySelector("div.tab[data-tab], section.tab[data-tab]") ?? element).append(group);
      },
    );
  }
}
