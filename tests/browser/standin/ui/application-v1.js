/** The old framework, for sheets that systems still build on it. */

import { escapeHTML } from "../core/utils.js";
import { callForEachClass, disableControls, fromHTML, place, raise, readForm } from "./frame.js";

let lastId = 0;

/** Enough of jQuery to be told from an element, and unwrapped. */
function wrap(...elements) {
  const find = (selector) => wrap(...elements.flatMap((each) => [...each.querySelectorAll(selector)]));
  return { ...elements, jquery: "3.7.1", length: elements.length, get: (index) => elements[index], find };
}

export class Application {
  appId = ++lastId;
  position = { width: 520 };
  #frame = null;

  get id() {
    return `app-${this.appId}`;
  }

  get element() {
    return this.#frame ? wrap(this.#frame) : wrap();
  }

  get rendered() {
    return this.#frame !== null;
  }

  render(force = false) {
    this._render(force);
    return this;
  }

  setPosition(position) {
    place(this.#frame, Object.assign(this.position, position));
  }

  async close() {
    if (!this.#frame) return;
    callForEachClass(this, (name) => `close${name}`, this.element);
    this.#frame.remove();
    this.#frame = null;
    delete ui.windows[this.appId];
  }

  activateListeners() {}

  /** The hook gets the whole window the first time, and only the new content afterwards. */
  async _render(force) {
    const data = await this.getData();
    const isFirst = !this.#frame;
    if (isFirst && !force) return;
    const inner = this._renderInner(data);
    if (isFirst) this.#createFrame();
    this.#frame.querySelector(".window-content").replaceChildren(inner);
    this.activateListeners(wrap(inner));
    if (isFirst) this.setPosition({});
    if (force) raise(this.#frame);
    callForEachClass(this, (name) => `render${name}`, isFirst ? this.element : wrap(inner), data);
  }

  #createFrame() {
    const buttons = [{ label: "Close", class: "close", icon: "fas fa-times", onclick: () => this.close() }];
    callForEachClass(this, (name) => `get${name}HeaderButtons`, buttons);
    this.#frame = fromHTML(`<div id="${this.id}" class="app window-app sheet" data-appid="${this.appId}">
      <header class="window-header"><h4 class="window-title">${escapeHTML(this.title)}</h4></header>
      <section class="window-content"></section></div>`);
    for (const button of buttons) {
      const link = fromHTML(`<a class="header-button control ${button.class}">
        <i class="${button.icon}"></i> ${game.i18n.localize(button.label)}</a>`);
      link.addEventListener("click", button.onclick);
      this.#frame.firstElementChild.append(link);
    }
    document.body.append(this.#frame);
    ui.windows[this.appId] = this;
  }
}

export class FormApplication extends Application {
  constructor(object) {
    super();
    this.object = object;
  }

  activateListeners({ 0: form }) {
    const submit = (event) => {
      event.preventDefault();
      return this._updateObject(event, readForm(form));
    };
    form.addEventListener("submit", submit);
    form.addEventListener("change", submit);
  }
}

export class DocumentSheet extends FormApplication {
  get document() {
    return this.object;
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

  getData() {
    return { document: this.document, editable: this.isEditable };
  }

  activateListeners(html) {
    super.activateListeners(html);
    this.document.apps[this.appId] = this;
    if (!this.isEditable) disableControls(html[0]);
  }

  async close() {
    delete this.document.apps[this.appId];
    await super.close();
  }

  async _updateObject(_event, values) {
    if (this.isEditable) await this.document.update(values);
  }
}

export class ItemSheet extends DocumentSheet {
  get item() {
    return this.object;
  }

  get actor() {
    return this.item.actor;
  }
}

export class ActorSheet extends DocumentSheet {
  get actor() {
    return this.object;
  }
}
