import { escapeHTML } from "../../core/utils.js";
import { addBonuses, D20Roll, DamageRoll } from "./dice.js";

export class AttackActivity {
  type = "attack";

  constructor(id, data, item) {
    Object.assign(this, { id, item, attack: data.attack ?? {}, damage: data.damage ?? {} });
  }

  get actor() {
    return this.item.actor;
  }

  get uuid() {
    return `${this.item.uuid}.Activity.${this.id}`;
  }

  get #isRanged() {
    return this.attack.type?.value === "ranged" || /R$/.test(this.item.system.type?.value);
  }

  get #modifier() {
    const { abilities } = this.actor.system;
    if (this.attack.ability in abilities) return abilities[this.attack.ability].mod;
    if (this.item.system.properties?.has("fin")) return Math.max(abilities.str.mod, abilities.dex.mod);
    return abilities[this.#isRanged ? "dex" : "str"].mod;
  }

  /** Posts the card, then attacks. As in dnd5e, the hooks see a clone of the item. Resolves with the rolls. */
  async use(usage = {}, dialog = {}, message = {}) {
    const activity = this.item.clone({}, { keepId: true }).system.activities.get(this.id);
    if (!Hooks.call("dnd5e.preUseActivity", activity, usage, dialog, message)) return null;
    const content = `<div class="chat-card activation-card">${escapeHTML(this.item.name)}</div>`;
    const results = {
      message: await ChatMessage.create({ ...this.#messageData(), ...message.data, content }),
    };
    if (!Hooks.call("dnd5e.postUseActivity", activity, usage, results)) return null;
    return activity._triggerSubsequentActions();
  }

  _triggerSubsequentActions() {
    return this.rollAttack();
  }

  async rollAttack(given = {}, dialog = {}, { create = true } = {}) {
    const { system } = this.item;
    const attackMode = given.attackMode ?? "oneHanded";
    const ammunition = system.properties?.has("amm") ? this.#findAmmunition()?.id : undefined;
    const config = {
      ...given,
      ammunition,
      attackMode,
      hookNames: ["attack", "d20Test"],
      rolls: [{ options: { ammunition, attackMode } }],
      subject: this,
    };
    const message = { create, data: this.#messageData("Attack Roll", { type: "attack", attackMode }) };
    const { prof } = this.actor.system.attributes;
    const bonuses = { mod: this.#modifier, prof, bonus: this.attack.bonus, weaponMagic: system.magicalBonus };
    const rolls = await D20Roll.build(config, dialog, message, (roll) =>
      addBonuses(roll, bonuses, this.actor.getRollData()),
    );
    if (!rolls.length) return null;

    const spent = this.actor.items.get(attackMode.startsWith("thrown") ? this.item.id : ammunition);
    const ammoUpdate = spent ? { id: spent.id, quantity: Math.max(0, spent.system.quantity - 1) } : null;
    Hooks.callAll("dnd5e.rollAttack", rolls, { subject: this, ammoUpdate });
    Hooks.callAll("dnd5e.rollAttackV2", rolls, { subject: this, ammoUpdate });
    if (spent) await spent.update({ "system.quantity": ammoUpdate.quantity });
    Hooks.callAll("dnd5e.postRollAttack", rolls, { subject: this });
    return rolls;
  }

  async rollDamage(given = {}, dialog = {}) {
    const part = ({ number, denomination, types: [type] = [] }, ...bonuses) => ({
      parts: [denomination ? `${number}d${denomination}` : "1", ...bonuses],
      data: { ...this.actor.getRollData(), mod: this.#modifier },
      options: { type, properties: [] },
    });
    const base = { ...part(this.item.system.damage.base, "@mod"), base: true };
    const extras = (this.damage.parts ?? []).map((each) => part(each));
    const config = { ...given, hookNames: ["damage"], rolls: [base, ...extras], subject: this };
    const message = { create: true, data: this.#messageData("Damage Roll", { type: "damage" }) };
    const rolls = await DamageRoll.build(config, dialog, message);
    if (!rolls.length) return null;
    Hooks.callAll("dnd5e.rollDamage", rolls, { subject: this });
    Hooks.callAll("dnd5e.rollDamageV2", rolls, { subject: this });
    return rolls;
  }

  #findAmmunition() {
    const fits = ({ system: { type, quantity } }) =>
      quantity > 0 && type.value === "ammo" && type.subtype === this.item.system.ammunition.type;
    return this.actor.itemTypes.consumable.find(fits);
  }

  #messageData(title, roll) {
    const reference = ({ id, uuid, type }) => ({ id, uuid, type });
    return {
      flavor: title ? `${escapeHTML(this.item.name)} - ${title}` : "",
      speaker: ChatMessage.getSpeaker({ actor: this.actor }),
      flags: { dnd5e: { item: reference(this.item), activity: reference(this), targets: [], roll } },
    };
  }
}
