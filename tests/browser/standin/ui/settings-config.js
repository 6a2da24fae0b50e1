import { ApplicationV2 } from "./application-v2.js";
import { FOOTER, field } from "./sheets.js";

const localize = (key) => game.i18n.localize(key ?? "");
const hinted = (group, hint) =>
  group.replace(/<\/div>$/, () => `<p class="hint">${localize(hint)}</p></div>`);

function menuGroup({ key, name, label, hint, icon }) {
  const group = `<div class="form-group"><label>${localize(name)}</label><div class="form-fields">
    <button type="button" data-action="openSubmenu" data-key="${key}"><i class="${icon}"></i> ${localize(label)}</button>
    </div></div>`;
  return hinted(group, hint);
}

function settingGroup({ id, namespace, key, name, hint, choices }) {
  const value = game.settings.get(namespace, key);
  if (!choices) return hinted(field(localize(name), id, value), hint);
  const options = Object.entries(choices).map(
    ([choice, label]) =>
      `<option value="${choice}" ${choice === `${value}` ? "selected" : ""}>${localize(label)}</option>`,
  );
  const group = `<div class="form-group"><label>${localize(name)}</label><div class="form-fields">
    <select name="${id}" aria-label="${localize(name)}">${options.join("")}</select></div></div>`;
  return hinted(group, hint);
}

export class SettingsConfig extends ApplicationV2 {
  static DEFAULT_OPTIONS = {
    id: "settings-config",
    tag: "form",
    window: { title: "Game Settings", contentClasses: ["standard-form"] },
    position: { width: 600 },
    form: { handler: SettingsConfig.#save, closeOnSubmit: true },
    actions: { openSubmenu: SettingsConfig.#openSubmenu },
  };

  static async #save(_event, _form, { object }) {
    for (const [id, value] of Object.entries(object)) {
      const setting = game.settings.settings.get(id);
      if (setting) await game.settings.set(setting.namespace, setting.key, value);
    }
  }

  static #openSubmenu(_event, button) {
    const { type: Menu } = game.settings.menus.get(button.dataset.key);
    new Menu().render(true);
  }

  async _renderHTML() {
    const { isGM } = game.user;
    const menus = [...game.settings.menus.values()].filter(({ restricted }) => isGM || !restricted);
    const settings = [...game.settings.settings.values()].filter(
      ({ config, scope }) => config && (isGM || scope !== "world"),
    );
    return [...menus.map(menuGroup), ...settings.map(settingGroup), FOOTER].join("");
  }

  _replaceHTML(html, content) {
    content.innerHTML = html;
  }
}
