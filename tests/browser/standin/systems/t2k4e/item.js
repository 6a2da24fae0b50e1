import { Item } from "../../documents/actor.js";
import { T2KRoller, tracksAmmo } from "./dice.js";

export class ItemT2K extends Item {
  /** A vehicle's sheet passes `null` and the gunner. */
  async rollAttack(options = {}, gunner = null) {
    const { system } = this;
    if (system.reliability?.max && system.reliability.value <= 0)
      return ui.notifications.warn("It has no reliability left.");
    const actor = gunner ?? this.actor;
    const check = {
      title: `Attack: ${this.name}`,
      attribute: actor.system.attributes?.[system.attribute].value,
      skill: actor.system.skills?.[system.skill].value,
      rof: system.rof,
      locate: true,
    };

    let ammo = null;
    if (tracksAmmo(this.actor) && system.ammo && system.mag.max) {
      ammo = this.actor.items.get(system.mag.target);
      if (!ammo?.system.ammo.value) return void ui.notifications.warn("It is not loaded.");
      check.rof = Math.min(check.rof, ammo.system.ammo.value - 1);
    }

    const message = await T2KRoller.taskCheck({ ...check, ...options, actor, item: this });
    if (!message) return undefined;
    if (ammo) {
      const ammoSpent = await ammo.updateAmmo(-Math.max(1, message.rolls[0].ammoSpent));
      await message.setFlag("t2k4e", "data", { ammoSpent, ammo: ammo.id });
    }
    return message;
  }

  /** Resolves with the change that the magazine allowed, which is negative for rounds spent. */
  async updateAmmo(change) {
    const { value, max } = this.system.ammo;
    const next = Math.min(max, Math.max(0, value + change));
    await this.update({ "system.ammo.value": next });
    return next - value;
  }
}
