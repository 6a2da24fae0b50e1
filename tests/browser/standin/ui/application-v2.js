import { isPlainObject } from "../core/utils.js";
import { callForEachClass, fromHTML, lineage, place, raise, readForm } from "./frame.js";

export const instances = new Map();
let lastId = 0;

/** Objects merge and arrays add up along the inheritance chain. */
function mergeOptions(target, options) {
  for (const [key, value] of Object.entries(options)) {
    if (Array.isArray(value)) target[key] = [...(target[key] ?? []), ...value];
    else target[key] = isPlainObject(value) ? mergeOptions(target[key] ?? {}, value) : value;
  }
  return target;
}

export class ApplicationV2 extends EventTarget {
  static DEFAULT_OPTIONS = {
    id: "app-{id}",
    classes: [],
    tag: "div",
    window: { frame: true, positioned: true, title: "", icon: "", controls: [], contentClasses: [] },
    actions: {},
    form: { submitOnChange: false, closeOnSubmit: false },
    position: {},
  };

  #element = null;
  #content = null;
  #rendered = false;
  #queue = Promise.resolve();

  constructor(options = {}) {
    super();
    const defaults = lineage(this).filter((each) => Object.hasOwn(each, "DEFAULT_OPTIONS"));
    const layers = [...defaults.reverse().map((each) => each.DEFAULT_OPTIONS), options];
    this.options = Object.freeze(layers.reduce(mergeOptions, { uniqueId: String(++lastId) }));
    this.position = { ...this.options.position };
  }

  get id() {
    return this.options.id.replace("{id}", this.options.uniqueId);
  }

  get title() {
    return game.i18n.localize(this.options.window.title);
  }

  get element() {
    return this.#element;
  }

  get form() {
    return this.options.tag === "form" ? this.#element : null;
  }

  get window() {
    const part = (name) => this.#element?.querySelector(`.window-${name}`);
    return { header: part("header"), title: part("title"), content: this.#content };
  }

  get rendered() {
    return this.#rendered;
  }

  render(options = {}, legacyOptions = {}) {
    const given = typeof options === "boolean" ? { ...legacyOptions, force: options } : { ...options };
    return this.#inTurn(() => this.#render(given));
  }

  close(options = {}) {
    return this.#inTurn(async () => {
      if (!this.#element) return this;
      await this._preClose(options);
      this.#element.remove();
      this.#element = null;
      this.#rendered = false;
      instances.delete(this.id);
      this._onClose(options);
      this.dispatchEvent(new Event("close"));
      callForEachClass(this, (name) => `close${name}`);
      return this;
    });
  }

  setPosition(position = {}) {
    Object.assign(this.position, position);
    if (this.options.window.positioned) place(this.#element, this.position);
    return this.position;
  }

  bringToFront() {
    raise(this.#element);
  }

  async _prepareContext() {
    return {};
  }

  async _renderHTML() {
    throw new Error(`${this.constructor.name} is not renderable: it needs _renderHTML and _replaceHTML`);
  }

  _getHeaderControls() {
    return [...this.options.window.controls];
  }

  _insertElement(element) {
    const twin = document.getElementById(element.id);
    if (twin) twin.replaceWith(element);
    else document.body.append(element);
  }

  async _onFirstRender() {}

  async _onRender() {}

  async _preClose() {}

  _onClose() {}

  #inTurn(task) {
    const result = this.#queue.then(task);
    // The caller gets a promise of its own, so a failure that it ignores still counts as unhandled.
    this.#queue = result.catch(() => {});
    return result.then();
  }

  async #render(options) {
    options.isFirstRender = !this.#element;
    if (options.isFirstRender && !options.force) return this;
    const context = await this._prepareContext(options);
    const result = await this._renderHTML(context, options);
    if (options.isFirstRender) this.#createFrame();
    this._replaceHTML(result, this.#content, options);
    if (options.isFirstRender) {
      instances.set(this.id, this);
      this._insertElement(this.#element);
      this.setPosition(options.position);
    }
    if (options.force) this.bringToFront();
    this.#rendered = true;
    if (options.isFirstRender) await this._onFirstRender(context, options);
    await this._onRender(context, options);
    this.dispatchEvent(new Event("render"));
    callForEachClass(this, (name) => `render${name}`, this.#element, context, options);
    return this;
  }

  #createFrame() {
    const { tag, classes, window } = this.options;
    const element = Object.assign(document.createElement(tag), { id: this.id, className: classes.join(" ") });
    this.#element = this.#content = element;
    if (tag === "dialog") element.open = true;
    if (window.frame) {
      element.classList.add("application");
      element.innerHTML = `<header class="window-header">
          <i class="window-icon ${window.icon || "hidden"}"></i><h1 class="window-title"></h1>
          <button type="button" class="header-control" data-action="toggleControls" aria-label="Toggle Controls">⋮</button>
          <button type="button" class="header-control" data-action="close" aria-label="Close Window">×</button>
        </header>
        <menu class="controls-dropdown"></menu>
        <section class="window-content ${window.contentClasses.join(" ")}"></section>`;
      this.#content = element.querySelector(".window-content");
      this.window.title.textContent = this.title;
      element.querySelector("menu").append(...this.#headerControls());
      element.addEventListener("pointerdown", () => raise(element));
    }
    element.addEventListener("click", (event) => this.#onClick(event));
    if (tag !== "form") return;
    element.addEventListener("submit", (event) => this.#onSubmit(event));
    element.addEventListener("change", (event) => this.options.form.submitOnChange && this.#onSubmit(event));
  }

  #headerControls() {
    const controls = this._getHeaderControls();
    callForEachClass(this, (name) => `getHeaderControls${name}`, controls);
    const shown = ({ visible = true }) => (typeof visible === "function" ? visible.call(this) : visible);
    return controls.filter(shown).map(({ action, icon, label, onClick }) => {
      const entry = fromHTML(`<li class="header-control" data-action="${action}">
        <button type="button" class="control"><i class="${icon}"></i> ${game.i18n.localize(label)}</button></li>`);
      if (onClick) entry.addEventListener("click", onClick);
      return entry;
    });
  }

  /** Any `data-action` inside the window reaches it, even one that a module injected. */
  #onClick(event) {
    const target = event.target.closest("[data-action]");
    const action = target?.dataset.action;
    if (action === "close") this.close();
    else if (action === "toggleControls") this.#element.querySelector("menu").classList.toggle("expanded");
    else if (action) {
      const handler = this.options.actions[action];
      (handler?.handler ?? handler)?.call(this, event, target);
    }
  }

  async #onSubmit(event) {
    event.preventDefault();
    const { handler, closeOnSubmit } = this.options.form;
    await handler?.call(this, event, this.#element, { object: readForm(this.#element) });
    if (closeOnSubmit) await this.close();
  }
}
