import { getProperty } from "../../core/utils.js";
import { ActorSheet, ItemSheet } from "../../ui/application-v1.js";
import { fromHTML } from "../../ui/frame.js";
import { field } from "../../ui/sheets.js";

/** One tab of the real sheet. Its inputs show prepared values, so saving it stores them. */
function form(document, tab, labels) {
  const inputs = Object.entries(labels).map(([path, label]) =>
    field(label, path, getProperty(document, path)),
  );
  return fromHTML(`<form autocomplete="off">${field("Name", "name", document.name)}
    <section class="sheet-body"><div class="tab tab-${tab} active">${inputs.join("")}</div></section></form>`);
}

export class ItemSheetT2K extends ItemSheet {
  _renderInner() {
    return form(this.document, "features", { "system.qty": "Quantity" });
  }
}

export class ActorSheetT2KCharacter extends ActorSheet {
  _renderInner() {
    return form(this.document, "combat", { "system.health.value": "Health" });
  }
}

export class ActorSheetT2KVehicle extends ActorSheet {
  _renderInner() {
    return form(this.document, "components", { "system.reliability.value": "Reliability" });
  }
}
