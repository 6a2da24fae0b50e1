/** Imitates Simple Worldbuilding 0.8: one type of actor, one of item, free-form attributes and V1 sheets. */

import { ActorSheet, ItemSheet } from "../../ui/application-v1.js";
import { fromHTML } from "../../ui/frame.js";
import { field } from "../../ui/sheets.js";

export const manifest = {
  id: "worldbuilding",
  title: "Simple Worldbuilding (stand-in)",
  version: "0.8.2",
  documentTypes: { Actor: { character: {} }, Item: { item: {} } },
};

/** It has no attacks and no damage, so its players do nothing that others cannot. */
export const player = {};

function form({ name, system }, headerFields) {
  const attributes = Object.entries(system.attributes).map(([key, { value }]) =>
    field(key, `system.attributes.${key}.value`, value),
  );
  return fromHTML(`<form autocomplete="off">
    <header class="sheet-header">${field("Name", "name", name)}${headerFields.join("")}</header>
    <section class="sheet-body"><div class="attributes">${attributes.join("")}</div></section></form>`);
}

class SimpleItemSheet extends ItemSheet {
  _renderInner() {
    const { quantity, weight } = this.item.system;
    return form(this.item, [
      field("Quantity", "system.quantity", quantity),
      field("Weight", "system.weight", weight),
    ]);
  }
}

class SimpleActorSheet extends ActorSheet {
  _renderInner() {
    return form(this.actor, [field("Health", "system.health.value", this.actor.system.health.value)]);
  }
}

export function install() {
  Hooks.once("init", () => {
    CONFIG.Actor.sheetClass = SimpleActorSheet;
    CONFIG.Item.sheetClass = SimpleItemSheet;
  });
}
