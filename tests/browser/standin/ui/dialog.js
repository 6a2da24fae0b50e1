// biome-ignore-all lint/complexity/noThisInStatic: static methods serve subclasses, as in Foundry.

import { ApplicationV2 } from "./application-v2.js";
import { fromHTML, readForm } from "./frame.js";

export class DialogV2 extends ApplicationV2 {
  static DEFAULT_OPTIONS = {
    id: "dialog-{id}",
    classes: ["dialog"],
    tag: "dialog",
    position: { width: 420 },
  };

  /** Resolves with what the button's callback returns, or else its action; `null` when dismissed. */
  static wait({ rejectClose = false, render, close, ...options }) {
    return new Promise((resolve, reject) => {
      const submit = async (result, dialog) => {
        await options.submit?.(result, dialog);
        resolve(result);
      };
      const dialog = new this({ ...options, submit });
      dialog.addEventListener("render", (event) => render?.(event, dialog));
      dialog.addEventListener("close", (event) => {
        const result = close?.(event, dialog);
        if (rejectClose) reject(new Error("Dialog was dismissed without pressing a button."));
        else resolve(result ?? null);
      });
      dialog.render({ force: true });
    });
  }

  static confirm({ yes, no, buttons = [], ...options }) {
    const answers = [
      { action: "yes", label: "Yes", callback: () => true, ...yes },
      { action: "no", label: "No", default: true, callback: () => false, ...no },
    ];
    return this.wait({ ...options, buttons: [...answers, ...buttons] });
  }

  static prompt({ ok, buttons = [], ...options }) {
    return this.wait({ ...options, buttons: [{ action: "ok", label: "Confirm", ...ok }, ...buttons] });
  }

  static input({ ok, ...options }) {
    return this.prompt({ ...options, ok: { callback: (_event, button) => readForm(button.form), ...ok } });
  }

  constructor(options) {
    super(options);
    if (!options.buttons?.length) throw new Error("You must define at least one entry in config.buttons");
  }

  async _renderHTML() {
    const { content = "", buttons } = this.options;
    // An element given as content is serialized, so its listeners are lost.
    const form = fromHTML(`<form class="dialog-form standard-form">
      <div class="dialog-content standard-form">${content.innerHTML ?? content}</div>
      <footer class="form-footer"></footer></form>`);
    for (const { action, label, icon, disabled = false } of buttons) {
      const button = fromHTML(
        `<button type="submit" data-action="${action}"><i class="${icon}"></i></button>`,
      );
      button.append(game.i18n.localize(label));
      form.lastElementChild.append(Object.assign(button, { disabled }));
    }
    form.addEventListener("submit", (event) => this.#answer(event));
    return form;
  }

  _replaceHTML(form, content) {
    content.replaceChildren(form);
  }

  async #answer(event) {
    event.preventDefault();
    const { action, callback } = this.options.buttons.find(
      (each) => each.action === event.submitter.dataset.action,
    );
    const result = (await callback?.(event, event.submitter, this)) ?? action;
    await this.options.submit?.(result, this);
    await this.close();
  }
}
