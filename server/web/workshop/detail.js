/** Beside the list: one item's panel, or the form for a new one. */

import { freshId } from "../client/ids.js";
import { choices, GRADES, KINDS } from "../components/choices.js";
import { button, fill, h, labelled, select, unobtrusively } from "../components/dom.js";
import { t } from "../i18n/text.js";

const SIZES = ["small", "medium", "large", "very_large"];

export class Detail {
  element = h("aside", { className: "gw-detail", tabIndex: -1 });
  /** @type {string | null} */
  key = null;
  isOpen = false;
  #bench;
  #changed;
  /** @type {import("../components/panel.js").GearPanel | null} */
  #panel = null;
  #heading = h("div", { className: "gw-stack" });
  #drawHeading = unobtrusively(this.#heading, () => this.#redrawHeading());

  /**
   * @param {import("./workshop.js").Bench} bench
   * @param {() => unknown} changed
   */
  constructor(bench, changed) {
    this.#bench = bench;
    this.#changed = changed;
    this.#prompt();
    this.element.addEventListener("keydown", (event) => {
      if (event.key !== "Escape" || !this.isOpen) return;
      event.stopPropagation(); // Or Foundry would close the whole window.
      this.#close();
    });
  }

  /** @param {string} key */
  open(key) {
    this.#panel = this.#bench.panel(key);
    this.#present(key, [this.#heading, this.#panel.element]);
    this.update(null);
    this.element.focus();
  }

  /** @param {string[] | null} keys */
  update(keys) {
    if (!this.key || (keys?.length && !keys.includes(this.key))) return;
    const item = this.#bench.shelf.items.get(this.key);
    if (!item) return this.#close();
    this.#drawHeading();
    this.#panel?.show(item.status ? item : null);
  }

  add() {
    const { perform, shelf } = this.#bench;
    const name = h("input", { type: "text", required: true, maxLength: 500 });
    const owner = this.#ownerInput(shelf.items.get(this.key ?? "")?.owner ?? "");
    const size = select(choices("Size", SIZES), "medium", () => {});
    const sizeField = Object.assign(labelled(t("Party.Size"), size), { hidden: true });
    const kind = select(choices("Kind", KINDS), KINDS[0], (chosen) =>
      Object.assign(sizeField, { hidden: chosen !== "vehicle" }),
    );
    const grade = select(choices("Grade", GRADES), GRADES[0], () => {});
    const onsubmit = async (/** @type {SubmitEvent} */ event) => {
      event.preventDefault();
      const traits = kind.value === "vehicle" ? { size: size.value } : {};
      const said = {
        name: name.value.trim(),
        owner: owner.value.trim() || undefined,
        kind: kind.value,
        traits,
      };
      const entry = await perform(
        { type: "track", item, ...said, scavenged: grade.value },
        t("Party.Added", said),
      );
      if (!entry) return;
      shelf.apply(entry);
      this.open(item);
    };
    const item = freshId(); // One for the form, so that a double click adds one.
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
    const { desk, shelf, perform, isOurs } = this.#bench;
    const item = shelf.items.get(this.key ?? "");
    if (!item) return;
    if (!desk.isGM || !isOurs(item) || !item.status) {
      fill(
        this.#heading,
        h("h3", {}, item.name),
        item.owner !== item.name && h("span", { className: "gw-hint" }, item.owner),
      );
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
    const save = () =>
      perform({
        type: "track",
        item: item.item,
        kind: item.kind,
        name: name.value.trim() || item.name,
        // Naming the same owner again would swap their key for their name.
        owner: (owner.value.trim() !== item.owner && owner.value.trim()) || undefined,
      });
    for (const input of [name, owner]) input.addEventListener("change", save);
    const remove = async () => {
      if (await desk.confirm(t("Party.RemoveQuestion", item)))
        perform({ type: "archive", items: [item.item] }, t("Party.Removed", item));
    };
    fill(
      this.#heading,
      name,
      h("div", { className: "gw-pairing" }, this.#ownerField(owner), button(t("Party.Remove"), remove)),
    );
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
    field.append(
      h(
        "datalist",
        { id: "gw-owners" },
        this.#bench.shelf.owners.map((value) => h("option", { value })),
      ),
    );
    return field;
  }
}
