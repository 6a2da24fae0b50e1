/** Tidy 5e's sheets. Svelte draws them once, so later renders replace nothing, and they have no `.tab`. */

import { ActorSheetV2, ItemSheetV2 } from "../../ui/sheets.js";

/** The classes of each sheet's tabs. The first is open. */
const TABS = {
  classic: { item: ["description flexrow", "details"], vehicle: ["attributes", "cargo", "biography"] },
  quadrone: { item: ["description", "details"], vehicle: ["statblock", "inventory", "description"] },
};

const tidy = (Base, layout, tabs, body) =>
  class Tidy5eSheet extends Base {
    static DEFAULT_OPTIONS = { classes: ["tidy5e-sheet", layout] };

    async _renderHTML() {
      const tab = (classes, index) => `<div class="tidy-tab ${classes}" ${index ? "hidden" : ""}></div>`;
      return `<section class="${body}">${tabs.map(tab).join("")}</section>`;
    }

    _replaceHTML(html, content) {
      if (!content.childElementCount) content.innerHTML = html;
    }
  };

/** For sheets that this tab has not opened yet. */
export function useTidy(layout) {
  const { item, vehicle } = TABS[layout];
  const bodies =
    layout === "classic" ? ["tidy-sheet-body", "tidy-sheet-body"] : ["item-content", "sheet-body"];
  CONFIG.Item.sheetClass = tidy(ItemSheetV2, layout, item, bodies[0]);
  CONFIG.Actor.sheetClasses.vehicle = tidy(ActorSheetV2, layout, vehicle, bodies[1]);
}
