/** Puts the panel in item and vehicle sheets of both frameworks, and a way to all an actor's gear. */

import { h } from "#web/components/dom.js";
import { t } from "#web/i18n/text.js";
import { onHook } from "../documents/hooks.js";
import { gearOf, gearOn } from "../documents/mirror.js";
import { isSetUp } from "../documents/settings.js";
import { system } from "../documents/system.js";
import { openGearWindow } from "./gear-window.js";
import { enroll, makePanel, showPanel, watchPanels } from "./panels.js";

/** @typedef {{document: GearDocument}} Sheet Of either framework. Its document must be checked to be of those kinds. */

const ICON = "fa-solid fa-screwdriver-wrench";

/** @type {WeakMap<object, import("#web/components/panel.js").GearPanel>} */
const panels = new WeakMap();

/** Add panels, header buttons and the token HUD's button as they are rendered. */
export function installSheets() {
  watchPanels();
  onHook("renderDocumentSheetV2", (sheet) => mount(sheet, sheet.element));
  for (const hook of ["renderItemSheet", "renderActorSheet"]) {
    onHook(hook, (sheet) => mount(sheet, sheet.element[0]));
  }

  const entry = (/** @type {Sheet} */ sheet) => {
    const { document } = sheet;
    if (document?.documentName !== "Actor" || !isMainSheet(sheet) || !hasWindow(document)) return [];
    const open = () => openGearWindow(document);
    const control = { label: "GEARWEAR.Gear.Open", icon: ICON, class: "gearwear-open", action: "gearwear" };
    // The two frameworks spell the handler differently.
    return [{ ...control, onclick: open, onClick: open }];
  };
  onHook("getActorSheetHeaderButtons", (sheet, buttons) => void buttons.unshift(...entry(sheet)));
  onHook("getHeaderControlsDocumentSheetV2", (sheet, controls) => {
    controls.push(...entry(sheet));
  });
  Hooks.on("renderTokenHUD", ({ object }, element) => {
    const actor = object?.actor;
    if (!actor || !hasWindow(actor)) return;
    const label = t("Gear.Open");
    const properties = { type: "button", className: "control-icon", title: label, "aria-label": label };
    const icon = h("i", { className: ICON, inert: true });
    const open = h("button", { ...properties, onclick: () => openGearWindow(actor) }, icon);
    (element.querySelector(".col.left") ?? element).append(open);
  });
}

/**
 * Whether this is its document's own sheet. Dialogs such as Configure Ownership are document sheets too.
 * @param {Sheet} sheet
 */
function isMainSheet(sheet) {
  return Object.is(sheet.document.sheet, sheet);
}

/**
 * Whether this user is offered the actor's Gear window.
 * @param {Actor.Implementation} actor
 */
function hasWindow(actor) {
  if (!isSetUp() || actor.pack) return false;
  return game.user.isGM || (actor.testUserPermission(game.user, "OBSERVER") && gearOf(actor).length > 0);
}

/**
 * Put a panel in a sheet, if its document is gear that this user may see.
 * @param {Sheet} sheet
 * @param {HTMLElement} root
 */
function mount(sheet, root) {
  const { document } = sheet;
  if (!["Actor", "Item"].includes(document?.documentName) || document.pack || !isSetUp()) return;
  if (!isMainSheet(sheet)) return;
  if (document.documentName === "Item" && !system.isPhysical(document)) return;
  if (!document.testUserPermission(game.user, "OBSERVER")) return;

  const { key } = gearOn(document);
  const panel = panels.get(sheet) ?? makePanel(key);
  if (!panels.has(sheet)) enroll(document);
  panels.set(sheet, panel);
  // A GM's panel shows itself if the server thinks that the actor could be a vehicle.
  if (document.documentName === "Actor" && !game.user.isGM && !gearOn(document).view)
    return panel.element.remove();
  const anchors = [...system.anchors, ".window-content > form", ".window-content"];
  anchors
    .map((selector) => root.querySelector(selector))
    .find(Boolean)
    ?.prepend(panel.element);
  showPanel(panel, key);
}
