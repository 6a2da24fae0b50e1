/** Beside the list: one item's panel, or the form for a new one. */

import { freshId } from "../client/ids.js";
import { isTracked } from "../client/items.js";
import { choices, GRADES, KINDS } from "../components/choices.js";
import { button, deferredRedraw, div, fill, h, labelled, select, span } from "../components/dom.js";
import { t } from "../i18n/text.js";

const SIZES = ["small", "medium", "large", "very_large"];

/** The pane beside the list of gear. */
export class Detail {
  element = h("aside", { className: "gw-detail", tabIndex: -1 });
  /** @type {string | null} */
  key = null;
  isOpen = false;
  #context;
  #changed;
  /** @type {import("../components/panel.js").GearPanel | null} */
  #panel = null;
  #heading = div("gw-stack");
  #drawHeading = deferredRedraw(this.#heading, () => this.#redrawHeading());

  /**
   * @param {Gearwear.ScreenContext} context
   * @param {() => unknown} changed
   */
  constructor(context, changed) {
    this.#context = context;
    this.#changed = changed;
    this.#prompt();
    this.element.addEventListener("keydown", (event) => {
      if (event.key !== "Escape" || !this.isOpen) return;
      event.stopPropagation(); // Or a tabletop would close the whole window.
      this.#close();
    });
  }

  /**
   * Show an item's panel.
   * @param {string} key
   */
  open(key) {
    this.#panel = this.#context.panel(key);
    this.#present(key, [this.#heading, this.#panel.element]);
    this.update(null);
    this.element.focus();
  }

  /**
   * Redraw, if the open item is among those that changed.
   * @param {string[] | null} keys
   */
  update(keys) {
    if (!this.key || (keys?.length && !keys.includes(this.key))) return;
    const item = this.#context.cache.items.get(this.key);
    if (!item) return this.#close();
    this.#drawHeading();
    this.#panel?.show(isTracked(item) ? item : null);
  }

  /** Show the form for a new item. */
  add() {
    const { perform, cache } = this.#context;
    const name = h("input", { type: "text", required: true, maxLength: 500 });
    const owner = this.#ownerInput(cache.items.get(this.key ?? "")?.owner ?? "");
    const size = select(choices("Size", SIZES), "medium", () => {});
    const sizeField = Object.assign(labelled(t("Party.Size"), size), { hidden: true });
    const kind = select(choices("Kind", KINDS), KINDS[0], (chosen) =>
      Object.assign(sizeField, { hidden: chosen !== "vehicle" }),
    );
    const grade = select(choices("Grade", GRADES), GRADES[0], () => {});
    const onsubmit = async (/** @type {SubmitEvent} */ event) => {
      event.preventDefault();
      const traits = kind.value === "vehicle" ? { size: size.value } : {};
      const entered = {
        name: name.value.trim(),
        owner: owner.value.trim() || undefined,
        kind: /** @type {Gearwear.Kind} */ (kind.value),
        traits,
      };
      const entry = await perform(
        { type: "track", item, ...entered, scavenged: /** @type {Gearwear.Grade} */ (grade.value) },
        t("Party.Added", entered),
      );
      if (!entry) return;
      cache.apply(entry);
      this.open(item);
    };
    const item = freshId(); // The key belongs to the form, so a double click adds only one item.
    const fields = [
      labelled(t("Party.Name"), name),
      this.#ownerField(owner),
      labelled(t("Party.Kind"), kind),
      sizeField,
      labelled(t("Party.Condition"), grade),
    ];
    const submit = h("button", { type: "submit", className: "gw-primary" }, t("Party.Submit"));
    this.#present(
      null,
      h("form", { className: "gw-stack", onsubmit }, h("h3", {}, t("Party.Add")), fields, submit),
    );
    name.focus();
  }

  /**
   * @param {string | null} key
   * @param {Child} content
   */
  #present(key, content) {
    Object.assign(this, { key, isOpen: true });
    fill(
      this.element,
      button(t("Party.Back"), () => this.#close(), { className: "gw-back" }),
      content,
    );
    this.#changed();
  }

  #close() {
    const { key } = this;
    Object.assign(this, { key: null, isOpen: false });
    this.#prompt();
    this.#changed();
    const rows = /** @type {NodeListOf<HTMLElement>} */ (
      this.element.parentElement?.querySelectorAll(".gw-item")
    );
    [...(rows ?? [])].find((row) => row.dataset.part === key)?.focus();
  }

  #prompt() {
    fill(this.element, h("p", { className: "gw-empty" }, t("Party.Pick")));
  }

  #redrawHeading() {
    const { host, cache, perform, isEditable } = this.#context;
    const item = cache.items.get(this.key ?? "");
    if (!item) return;
    if (!host.isGM || !isEditable(item) || !isTracked(item)) {
      fill(this.#heading, h("h3", {}, item.name), item.owner !== item.name && span("gw-hint", item.owner));
      return;
    }
    const name = h("input", {
      type: "text",
      className: "gw-title",
      value: item.name,
      maxLength: 500,
      "aria-label": t("Party.Name"),
      "data-part": "name",
    });
    const owner = this.#ownerInput(item.owner ?? "");
    const save = () => {
      const typed = owner.value.trim();
      // Naming the same owner again would swap their key for their name.
      const newOwner = typed && typed !== item.owner ? typed : undefined;
      const kind = /** @type {Gearwear.Kind} */ (item.kind);
      perform({
        type: "track",
        item: item.item,
        kind,
        name: name.value.trim() || item.name,
        owner: newOwner,
      });
    };
    for (const input of [name, owner]) input.addEventListener("change", save);
    const remove = async () => {
      if (await host.confirm(t("Party.RemoveQuestion", item)))
        perform({ type: "archive", items: [item.item] }, t("Party.Removed", item));
    };
    fill(this.#heading, name, div("gw-pairing", this.#ownerField(owner), button(t("Party.Remove"), remove)));
  }

  /** @param {string} value */
  #ownerInput(value) {
    const input = h("input", { type: "text", value, maxLength: 500 });
    input.setAttribute("list", "gw-owners");
    return input;
  }

  /** @param {HTMLInputElement} input */
  #ownerField(input) {
    const field = labelled(t("Party.Owner"), input);
    const options = this.#context.cache.owners.map((value) => h("option", { value }));
    field.append(h("datalist", { id: "gw-owners" }, options));
    return field;
  }
}
