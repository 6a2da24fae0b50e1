import { link } from "./link.js";

/** `game.settings`. Client settings live in localStorage; the hub holds the rest and tells them to everyone. */
export class ClientSettings {
  settings = new Map();
  menus = new Map();
  #stored;

  constructor(stored) {
    this.#stored = stored;
    link.handle("setting", (news) => this.#receive(news));
  }

  register(namespace, key, data) {
    const scope = ["world", "user"].includes(data.scope) ? data.scope : "client";
    const id = `${namespace}.${key}`;
    this.settings.set(id, { default: null, ...data, id, namespace, key, scope });
  }

  registerMenu(namespace, key, data) {
    const bases = [foundry.applications.api.ApplicationV2, foundry.appv1.api.FormApplication];
    if (!bases.some((base) => data.type?.prototype instanceof base)) {
      throw new Error("A menu's type must be a subclass of FormApplication or ApplicationV2");
    }
    this.menus.set(`${namespace}.${key}`, { ...data, namespace, key: `${namespace}.${key}` });
  }

  get(namespace, key) {
    const setting = this.#registered(namespace, key);
    const json =
      setting.scope === "client"
        ? localStorage.getItem(setting.id)
        : JSON.stringify(this.#stored[slot(setting)]);
    const value = JSON.parse(json ?? JSON.stringify(setting.default));
    return value !== null && [String, Number, Boolean].includes(setting.type) ? setting.type(value) : value;
  }

  async set(namespace, key, value, options = {}) {
    const setting = this.#registered(namespace, key);
    const json = JSON.stringify(value);
    if (setting.scope === "client") {
      if (localStorage.getItem(setting.id) === json) return value;
      localStorage.setItem(setting.id, json);
      setting.onChange?.(this.get(namespace, key), options);
      Hooks.callAll("clientSettingChanged", setting.id, value, options);
    } else {
      if (!game.ready) throw new Error("You may not set a World-level Setting before the Game is ready.");
      if (JSON.stringify(this.#stored[slot(setting)]) === json) return value;
      await link.request({ type: "setting", key: setting.id, value, scope: setting.scope });
    }
    return value;
  }

  #registered(namespace, key) {
    const setting = this.settings.get(`${namespace}.${key}`);
    if (!setting) throw new Error(`"${namespace}.${key}" is not a registered game setting`);
    return setting;
  }

  #receive({ key, value, userId, slot: changed }) {
    const isNew = !(changed in this.#stored);
    this.#stored[changed] = value;
    const setting = this.settings.get(key);
    if (setting && slot(setting) === changed) {
      setting.onChange?.(this.get(setting.namespace, setting.key), {}, userId);
    }
    if (isNew) Hooks.callAll("createSetting", { key, value }, {}, userId);
    else Hooks.callAll("updateSetting", { key, value }, { value: JSON.stringify(value) }, {}, userId);
  }
}

function slot({ scope, id }) {
  return scope === "user" ? `${game.userId}:${id}` : id;
}
