/** All of one actor's gear. It is the only way to gear that has no sheet of its own. */

import { headline } from "#web/components/condition.js";
import { div, fill, h, hint } from "#web/components/dom.js";
import { worstFirst } from "#web/components/glyph.js";
import { t } from "#web/i18n/text.js";
import { GEAR_HOOKS } from "../documents/hooks.js";
import { gearOf } from "../documents/mirror.js";
import { connection } from "../sync/connection.js";
import { enroll, makePanel, showPanel } from "./panels.js";
import { PlainWindow, showWindow } from "./window.js";

/**
 * Open the window with an actor's gear.
 * @param {Actor.Implementation} actor
 */
export function openGearWindow(actor) {
  enroll(actor);
  return showWindow(`gearwear-${actor.uuid.replaceAll(".", "-")}`, (id) => new GearWindow(id, actor));
}

class GearWindow extends PlainWindow {
  #actor;
  /** @type {Map<string, HTMLDetailsElement>} Rows keep their place, so that none moves under the mouse. */
  #rows = new Map();
  #tracked = div("gw-list");
  #untracked = div("gw-list");
  #empty = hint(t("Gear.Empty"));
  #others = h("details", {}, h("summary", {}, t("Gear.Untracked")), this.#untracked);

  /**
   * @param {string} id
   * @param {Actor.Implementation} actor
   */
  constructor(id, actor) {
    super({ id });
    this.#actor = actor;
    fill(this.body, this.#tracked, this.#empty, this.#others);
  }

  /** @override */
  get title() {
    return t("Gear.Title", { name: this.#actor.name });
  }

  /** @override */
  get hooks() {
    return [...GEAR_HOOKS, "gearwear.changed"];
  }

  /** @override */
  draw() {
    const actor = this.#actor;
    const tracked = gearOf(actor).sort((a, b) => worstFirst(a.view, b.view));
    const records = [actor, ...actor.items].flatMap(({ uuid }) => connection.records?.on(uuid) ?? []);
    const untracked = records.filter(({ item }) => !tracked.some(({ key }) => key === item));
    const keys = new Set([...tracked.map(({ key }) => key), ...untracked.map(({ item }) => item)]);
    for (const [key, row] of this.#rows) if (!keys.has(key)) row.remove();
    for (const { key, view } of tracked) this.#place(key, headline(view, { named: true }), this.#tracked);
    for (const { item, name } of untracked) this.#place(item, name, this.#untracked);
    this.#empty.hidden = tracked.length > 0;
    this.#others.hidden = !untracked.length;
  }

  /**
   * Give an item its row in one of the two lists.
   * @param {string} key
   * @param {Node | string} title
   * @param {HTMLElement} list
   */
  #place(key, title, list) {
    let row = this.#rows.get(key);
    if (!row) {
      const panel = makePanel(key);
      const isFirst = list === this.#tracked && !this.#rows.size;
      const fold = h("details", { open: isFirst }, h("summary"), panel.element);
      // A quote costs a request, so a panel is filled only once it is opened.
      fold.addEventListener("toggle", () => fold.open && showPanel(panel, key));
      this.#rows.set(key, fold);
      row = fold;
    }
    fill(row.children[0], title);
    if (row.parentElement !== list) list.append(row);
  }
}
