import { Roll } from "../../core/roll.js";
import { Actor } from "../../documents/actor.js";
import { LOCATIONS } from "./dice.js";

const DIE_SIZES = { A: 12, B: 10, C: 8, D: 6 };

const d6 = async () => (await new Roll("1d6").evaluate()).total;

/** What gets through a rating, and whether it ablates. */
async function penetrate(rating, amount, { damage, armorModifier = 0 }) {
  const level = rating > 0 ? Math.max(0, rating + armorModifier) : 0;
  const left = damage > level - 2 ? Math.max(0, amount - level) : 0;
  return { left, ablates: left > 0 && (await d6()) === 1 && rating > 0 };
}

export class ActorT2K extends Actor {
  /** As in the system, this comes after `prepareDerivedData`. */
  prepareData() {
    super.prepareData();
    if (!["character", "npc"].includes(this.type)) return;
    const { attributes, skills } = this.system;
    for (const each of Object.values({ ...attributes, ...skills })) each.value = DIE_SIZES[each.score] ?? 0;
    this._prepareArmorRating(this.system, this.itemTypes.armor);
  }

  _prepareArmorRating(system, armors) {
    system.armorRating = {};
    for (const { system: armor } of armors.filter((each) => each.system.equipped)) {
      for (const [part, isCovered] of Object.entries(armor.location))
        system.armorRating[part] = Math.max(
          system.armorRating[part] ?? 0,
          isCovered ? armor.rating.value : 0,
        );
    }
    return system;
  }

  /** It resolves before the damage is done. */
  async applyDamage(amount, attack) {
    if (this.type === "vehicle") ui.notifications.warn("Damage to vehicles is not automatic.");
    else this.applyDamageToCharacter(amount, attack);
  }

  async applyDamageToCharacter(amount, attack) {
    attack.location ||= LOCATIONS[(await d6()) - 1];
    let reaching = amount;
    for (const rating of attack.barriers.map(Number).filter(Boolean))
      reaching = (await penetrate(rating, reaching, attack)).left;
    const { left, ablates } = await penetrate(
      this.system.armorRating[attack.location] ?? 0,
      reaching,
      attack,
    );
    if (ablates) {
      const covering = this.itemTypes.armor.filter(({ system }) => system.location[attack.location]);
      const [best] = covering.sort((a, b) => b.system.rating.value - a.system.rating.value);
      best.update({ "system.rating.value": Math.max(0, best.system.rating.value - 1) });
    }
    const change = -Math.min(left, this.system.health.value);
    if (change) await this.update({ "system.health.value": this.system.health.value + change });
    return change;
  }
}
