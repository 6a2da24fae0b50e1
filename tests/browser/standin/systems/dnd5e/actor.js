import { mergeObject } from "../../core/utils.js";
import { Actor } from "../../documents/actor.js";
import { ActorData } from "./actor-data.js";
import { DND5E } from "./config.js";
import { addBonuses, D20Roll } from "./dice.js";
import { migrateActor } from "./source.js";

export class Actor5e extends Actor {
  static migrateData(source) {
    return migrateActor(source);
  }

  getRollData() {
    return { ...this.system, prof: this.system.attributes.prof };
  }

  /** Also runs for previews, which change nothing. */
  calculateDamage(given, options = {}) {
    const damages = given.map((damage) => ({ ...damage }));
    if (!Hooks.call("dnd5e.preCalculateDamage", this, damages, options)) return false;
    const { di, dr } = this.system.traits;
    for (const damage of damages) {
      damage.active ??= {};
      damage.value *= options.multiplier ?? 1;
      if (damage.type === "healing") damage.value *= -1;
      else if (options.ignore === true) continue;
      else if (di.value.has(damage.type)) damage.value = 0;
      else if (dr.value.has(damage.type)) damage.value = Math.trunc(damage.value / 2);
    }
    damages.amount = Math.trunc(damages.reduce((sum, { value }) => sum + value, 0));
    return Hooks.call("dnd5e.calculateDamage", this, damages, options) && damages;
  }

  async applyDamage(given, options = {}) {
    if (typeof given === "number") options.ignore ??= true;
    const damages = this.calculateDamage(typeof given === "number" ? [{ value: given }] : given, options);
    if (!damages) return this;
    const { amount } = damages;
    const { value, max } = this.system.attributes.hp;
    const updates = { "system.attributes.hp.value": Math.min(max, Math.max(0, value - amount)) };
    if (!Hooks.call("dnd5e.preApplyDamage", this, amount, updates, options)) return this;
    await this.update(updates, { dnd5e: { hp: { value } } });
    Hooks.callAll("dnd5e.applyDamage", this, amount, options);
    return this;
  }

  async rollAbilityCheck(config = {}, dialog = {}, message = {}) {
    const { ability } = config;
    const flavor = `${DND5E.abilities[ability]?.label ?? ""} Ability Check`;
    const rolls = await this.#rollCheck({ ...config, hookNames: [] }, dialog, message, flavor, {});
    if (rolls) Hooks.callAll("dnd5e.rollAbilityCheck", rolls, { ability, subject: this });
    return rolls;
  }

  async rollSkill(config = {}, dialog = {}, message = {}) {
    return this.system.skills ? this.#rollTrained("skill", "Skill", config, dialog, message) : null;
  }

  async rollToolCheck(config = {}, dialog = {}, message = {}) {
    return this.#rollTrained("tool", "ToolCheck", config, dialog, message);
  }

  getInitiativeRollConfig() {
    const config = { parts: [], options: {}, subject: this };
    Hooks.callAll("dnd5e.preConfigureInitiative", this, config);
    return config;
  }

  async shortRest(config = {}) {
    return this.#rest({ ...config, type: "short", duration: 60 });
  }

  async longRest(config = {}) {
    return this.#rest({ ...config, type: "long", duration: 480 });
  }

  async #rest(config) {
    const result = { type: config.type, longRest: config.type === "long" };
    Hooks.callAll("dnd5e.restCompleted", this, result, config);
    return result;
  }

  async #rollTrained(type, hook, config, dialog, message) {
    const key = config[type];
    const known = DND5E[`${type}s`][key] ?? (type === "tool" && DND5E.vehicleTypes[key]);
    // An unknown key silently becomes a plain ability check.
    if (!known) return this.rollAbilityCheck(config, dialog, message);
    const training = this.system[`${type}s`]?.[key];
    const ability = config.ability ?? training?.ability ?? known.ability;
    const bonuses = {
      prof: Math.floor((training?.value ?? 0) * this.system.attributes.prof) || null,
      [`${key}Bonus`]: training?.bonuses?.check,
      extraBonus: config.bonus,
    };
    const flavor = `${known.label ?? `${key[0].toUpperCase()}${key.slice(1)}'s Tools`} Check`;
    const rolls = await this.#rollCheck(
      { ...config, ability, hookNames: [type] },
      dialog,
      message,
      flavor,
      bonuses,
    );
    if (!rolls) return null;
    for (const name of [hook, `${hook}V2`]) {
      Hooks.callAll(`dnd5e.roll${name}`, rolls, { ability, [type]: key, subject: this });
    }
    return rolls;
  }

  async #rollCheck(given, dialog, message, flavor, bonuses) {
    const ability = this.system.abilities[given.ability];
    const mode = ability?.check?.roll?.mode ?? 0;
    const config = {
      advantage: mode > 0,
      disadvantage: mode < 0,
      ...given,
      hookNames: [...given.hookNames, "abilityCheck", "d20Test"],
      rolls: [{ options: {}, ...given.rolls?.[0] }],
      subject: this,
    };
    const posted = mergeObject(
      { data: { flavor, speaker: ChatMessage.getSpeaker({ actor: this }) } },
      message,
    );
    const rolls = await D20Roll.build(config, { ...dialog }, posted, (roll) =>
      addBonuses(roll, { mod: ability?.mod, ...bonuses }, this.getRollData()),
    );
    return rolls.length ? rolls : null;
  }

  _adopt(data) {
    super._adopt(data);
    this.system = new ActorData(this.system, this);
    return this;
  }

  _onUpdate(changed, options, userId) {
    const before = options.dnd5e?.hp?.value;
    const hp = this.system.attributes.hp.value - before;
    if (!hp) return;
    Hooks.callAll(
      `dnd5e.${hp < 0 ? "damage" : "heal"}Actor`,
      this,
      { hp, temp: 0, total: hp },
      changed,
      userId,
    );
  }
}
