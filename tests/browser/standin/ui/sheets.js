// biome-ignore-all lint/complexity/noThisInStatic: a form handler is called on the application.

import { escapeHTML } from "../core/utils.js";
import { ApplicationV2 } from "./application-v2.js";
import { disableControls, fromHTML } from "./frame.js";

/** A labelled input, named by the path that it edits. */
export function field(label, name, value) {
  const type = { number: "number", boolean: "checkbox" }[typeof value] ?? "text";
  const state = type === "checkbox" ? (value ? "checked" : "") : `value="${escapeHTML(value ?? "")}"`;
  return `<div class="form-group"><label>${label}</label>
    <div class="form-fields"><input type="${type}" name="${name}" aria-label="${label}" ${state}></div></div>`;
}

/** Subclasses return `{part: html}` from `_renderHTML`. */
export class DocumentSheetV2 extends ApplicationV2 {
  static DEFAULT_OPTIONS = {
    classes: ["sheet"],
    tag: "form",
    position: { width: 480 },
    form: { handler: DocumentSheetV2.#save },
  };

  static async #save(_event, _form, { object }) {
    if (this.isEditable) await this.document.update(object);
  }

  get document() {
    return this.options.document;
  }

  get id() {
    return `${this.constructor.name}-${this.document.uuid.replaceAll(".", "-")}`;
  }

  get title() {
    return this.document.name;
  }

  get isEditable() {
    return this.document.isOwner;
  }

  async _prepareContext() {
    return { document: this.document, editable: this.isEditable };
  }

  /** Parts are replaced one by one: what was injected inside one vanishes, and what lies between survives. */
  _replaceHTML(parts, content, options) {
    for (const [name, html] of Object.entries(parts)) {
      const previous = content.querySelector(`[data-application-part="${name}"]`);
      if (previous && options.parts && !options.parts.includes(name)) continue;
      const part = fromHTML(html);
      part.dataset.applicationPart = name;
      if (previous) previous.replaceWith(part);
      else content.append(part);
    }
  }

  async _onFirstRender() {
    this.document.apps[this.id] = this;
  }

  async _onRender() {
    if (!this.isEditable) disableControls(this.window.content);
  }

  _onClose() {
    delete this.document.apps[this.id];
  }
}

export class ItemSheetV2 extends DocumentSheetV2 {
  get item() {
    return this.document;
  }

  get actor() {
    return this.document.actor;
  }
}

export class ActorSheetV2 extends DocumentSheetV2 {
  get actor() {
    return this.document;
  }
}

const CONFIG_OPTIONS = { window: { contentClasses: ["standard-form"] }, form: { closeOnSubmit: true } };
export const FOOTER = `<footer class="form-footer"><button type="submit">Save Changes</button></footer>`;

/** A dialog that edits one part of an actor or item, such as its ownership. It is a document sheet too. */
export class DocumentOwnershipConfig extends DocumentSheetV2 {
  static DEFAULT_OPTIONS = CONFIG_OPTIONS;

  async _renderHTML({ document: { ownership } }) {
    return {
      form: `<div>${field("All Players", "ownership.default", ownership.default)}</div>`,
      footer: FOOTER,
    };
  }
}

export class SceneConfig extends DocumentSheetV2 {
  static DEFAULT_OPTIONS = CONFIG_OPTIONS;

  async _renderHTML({ document: { name, grid } }) {
    return {
      basics: `<div class="tab active" data-tab="basics">${field("Scene Name", "name", name)}</div>`,
      grid: `<div class="tab active" data-tab="grid">${field("Distance", "grid.distance", grid.distance)}
        ${field("Units", "grid.units", grid.units)}</div>`,
      footer: FOOTER,
    };
  }
}

export class RegionConfig extends DocumentSheetV2 {
  static DEFAULT_OPTIONS = CONFIG_OPTIONS;

  async _renderHTML({ document: { name } }) {
    return {
      identity: `<section class="tab active" data-tab="identity">${field("Name", "name", name)}</section>`,
      footer: FOOTER,
    };
  }
}
