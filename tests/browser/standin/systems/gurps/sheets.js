import { escapeHTML } from "../../core/utils.js";
import { ActorSheet, ItemSheet } from "../../ui/application-v1.js";
import { fromHTML } from "../../ui/frame.js";
import { everyRow } from "./actor.js";

export class GurpsActorSheet extends ActorSheet {
  _renderInner() {
    const rows = everyRow(this.actor.system.equipment.carried).map(
      ({ name }) => `<li>${escapeHTML(name)}</li>`,
    );
    return fromHTML(`<form class="gurpsactorsheet"><ul id="equipmentcarried">${rows.join("")}</ul></form>`);
  }
}

export class GurpsItemSheet extends ItemSheet {
  _renderInner() {
    return fromHTML(
      `<form class="item-editor"><div id="config-tabs">${escapeHTML(this.item.name)}</div></form>`,
    );
  }
}
