import { escapeHTML, getProperty } from "../../core/utils.js";
import { ActorSheet, ItemSheet } from "../../ui/application-v1.js";
import { activateTab, fromHTML } from "../../ui/frame.js";
import { ActorSheetV2, DocumentSheetV2, field } from "../../ui/sheets.js";

/** Inputs show stored values, so that saving a sheet never stores a prepared one. */
function fields(document, labels) {
  return Object.entries(labels)
    .map(([path, label]) => [label, path, getProperty(document._source, path)])
    .filter(([, , value]) => value !== undefined && value !== null)
    .map((each) => field(...each))
    .join("");
}

function header({ name }, summary) {
  return `<header class="sheet-header">
    <input class="document-name" type="text" name="name" aria-label="Name" value="${escapeHTML(name)}">
    <p class="subtitle">${summary}</p></header>`;
}

function itemParts(item) {
  const link = (name) => `<a data-group="primary" data-tab="${name.toLowerCase()}">${name}</a>`;
  const tab = (name, html) =>
    `<section class="${name} tab" data-group="primary" data-tab="${name}">${html}</section>`;
  return {
    header: header(item, item.type),
    tabs: `<nav class="sheet-tabs tabs">${link("Description")}${link("Details")}</nav>`,
    description: tab(
      "description",
      fields(item, { "system.quantity": "Quantity", "system.price.value": "Price" }),
    ),
    details: tab(
      "details",
      fields(item, {
        "system.equipped": "Equipped",
        "system.armor.value": "Armor",
        "system.armor.dex": "Max. Dexterity",
        "system.damage.base.denomination": "Damage Die",
      }),
    ),
  };
}

function actorParts(actor, body = 'class="sheet-body"') {
  const { ac, movement } = actor.system.attributes;
  const row = ({ id, name }) => `<li class="item" data-item-id="${id}">${escapeHTML(name)}</li>`;
  const gear = actor.items.filter((item) => "quantity" in item.system);
  const editable = { "system.attributes.hp.value": "Hit Points", "system.attributes.movement.walk": "Speed" };
  return {
    header: header(actor, `${actor.type} · AC ${ac.value} · ${movement.max} ${movement.units}`),
    body: `<section ${body}>${fields(actor, editable)}
      <ol class="item-list">${gear.map(row).join("")}</ol></section>`,
  };
}

/** Only the open tab is displayed, and it stays open across renders. */
function wireTabs(sheet, root) {
  activateTab(root, sheet.activeTab ?? "description");
  for (const link of root.querySelectorAll(".sheet-tabs a")) {
    link.onclick = () => {
      sheet.activeTab = link.dataset.tab;
      activateTab(root, sheet.activeTab);
    };
  }
}

const OPTIONS = { classes: ["dnd5e2"], form: { submitOnChange: true } };
const asForm = (parts) => fromHTML(`<form autocomplete="off">${Object.values(parts).join("")}</form>`);

// It builds on DocumentSheetV2 directly, so `renderItemSheetV2` never fires.
class ItemSheet5e extends DocumentSheetV2 {
  static DEFAULT_OPTIONS = OPTIONS;

  get item() {
    return this.document;
  }

  async _renderHTML() {
    return itemParts(this.document);
  }

  async _onRender() {
    await super._onRender();
    wireTabs(this, this.element);
  }
}

class BaseActorSheet extends ActorSheetV2 {
  static DEFAULT_OPTIONS = OPTIONS;

  async _renderHTML() {
    return actorParts(this.document);
  }
}

// It has no `.sheet-body`, and opens on its inventory.
class VehicleActorSheet extends BaseActorSheet {
  static DEFAULT_OPTIONS = { classes: ["vehicle"] };

  async _renderHTML() {
    return actorParts(this.document, 'class="tab active" data-tab="inventory"');
  }
}

class ItemSheet5e2 extends ItemSheet {
  _renderInner() {
    const form = asForm(itemParts(this.document));
    wireTabs(this, form);
    return form;
  }
}

class ActorSheet5e extends ActorSheet {
  _renderInner() {
    return asForm(actorParts(this.document));
  }
}

class ActorSheet5eVehicle extends ActorSheet5e {}

export const SHEETS = {
  V1: { item: ItemSheet5e2, actor: ActorSheet5e, vehicle: ActorSheet5eVehicle },
  V2: { item: ItemSheet5e, actor: BaseActorSheet, vehicle: VehicleActorSheet },
};
