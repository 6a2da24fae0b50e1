import { DND5E } from "./config.js";
import { simplify } from "./dice.js";

/**
 * An actor's prepared `system`. In dnd5e's order: base data here, the document's `prepareBaseData`, items,
 * active effects, derived data here (AC, then speeds), and last the document's `prepareDerivedData`.
 */
export class ActorData {
  constructor(data, parent) {
    Object.assign(this, data);
    Object.defineProperties(this, { parent: { value: parent }, _source: { value: parent._source.system } });
    for (const trait of [this.traits.di, this.traits.dr]) trait.value = new Set(trait.value);
  }

  prepareBaseData() {
    // `bonus` is a formula until derived data makes a number of it, so adding to it joins strings.
    Object.assign(this.attributes.ac, { armor: 10, shield: 0, cover: 0, min: "", bonus: "" });
    const levels = this.parent.itemTypes.class.reduce((sum, item) => sum + item.system.levels, 0);
    const rank = Math.max(1, this.details.cr ?? levels);
    this.attributes.prof = this.parent.type === "vehicle" ? 0 : Math.floor((rank + 7) / 4);
  }

  prepareDerivedData() {
    for (const ability of Object.values(this.abilities)) ability.mod = Math.floor((ability.value - 10) / 2);
    for (const [key, tool] of Object.entries(this.tools ?? {}))
      tool.ability ||= DND5E.tools[key]?.ability ?? "int";
    for (const each of [...Object.values(this.skills ?? {}), ...Object.values(this.tools ?? {})]) {
      each.mod = this.abilities[each.ability].mod;
      each.bonus = simplify(each.bonuses?.check, this);
      each.total = each.mod + each.bonus + Math.floor(each.value * this.attributes.prof);
    }
    this.attributes.hp.max ??= this.attributes.hp.value;
    this.#prepareArmorClass();
    this.#prepareSpeeds();
  }

  /** Stored data in the shape of 6.0, with `calcs` or `speeds`, is prepared as 6.0 does. */
  #prepareArmorClass() {
    const { ac } = this.attributes;
    if (ac.calc === "flat" && !ac.calcs) {
      ac.value = Number(ac.flat);
      return;
    }
    const worn = (...kinds) =>
      this.parent.itemTypes.equipment.find(
        ({ system }) => system.equipped && kinds.includes(system.type.value),
      );
    if (ac.calc !== "natural" || ac.calcs) {
      ac.equippedArmor = worn("light", "medium", "heavy");
      const { armor, type } = ac.equippedArmor?.system ?? {};
      ac.armor = armor?.value ?? ac.armor;
      ac.dex = type?.value === "heavy" ? 0 : Math.min(armor?.dex ?? Infinity, this.abilities.dex.mod);
    }
    const baseBy = (calc) => simplify(DND5E.armorClasses[calc].formula ?? ac.formula, this);
    if (ac.calcs) {
      ac.clamped = { dex: ac.dex };
      [ac.calc] = ac.calcs.toSorted((a, b) => baseBy(b) - baseBy(a));
    }
    ac.base = baseBy(ac.calc);
    ac.equippedShield = worn("shield");
    ac.shield = ac.equippedShield?.system.armor.value ?? 0;
    ac.min = simplify(ac.min, this);
    ac.bonus = simplify(ac.bonus, this);
    ac.value = ac.override ?? Math.max(ac.min, ac.base + ac.shield + ac.bonus + ac.cover);
  }

  #prepareSpeeds() {
    const { movement, travel } = this.attributes;
    const types = Object.keys(DND5E.movementTypes);
    const speeds = movement.speeds ?? movement;
    for (const type of types) speeds[type] = Math.max(0, simplify(speeds[type], this));
    movement.units ??= "ft";
    movement.speed = speeds.walk;
    movement.max = Math.max(...types.map((type) => speeds[type]));
    movement.jump = this.abilities.str.value / 2;
    if (!travel) return;
    for (const [way, type] of Object.entries({ land: "walk", water: "swim", air: "fly" })) {
      const pace = simplify(travel.paces[way], this);
      const speed = simplify(travel.speeds[way], this) || Math.floor(pace / travel.time) || speeds[type] / 10;
      if (!speed && !pace) continue;
      travel.speeds[way] = speed;
      travel.paces[way] = pace || speed * travel.time;
    }
  }
}
