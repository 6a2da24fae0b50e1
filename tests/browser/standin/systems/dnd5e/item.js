import { Collection } from "../../core/collection.js";
import { Item } from "../../documents/actor.js";
import { AttackActivity } from "./attack.js";
import { migrateItem } from "./source.js";

class Activities extends Collection {
  getByType(type) {
    return this.filter((activity) => activity.type === type);
  }
}

/** A live item's `system` holds sets and collections, which JSON loses. `toObject()` has the stored data. */
export class Item5e extends Item {
  static migrateData(source) {
    return migrateItem(source);
  }

  prepareDerivedData() {
    const { identified, unidentified } = this.system;
    if (identified === false && unidentified?.name) this.name = unidentified.name;
  }

  async rollToolCheck() {
    const { ability, type } = this.system;
    return this.actor.rollToolCheck({ ability, item: this, tool: type.baseItem });
  }

  /** What an NPC gives up. dnd5e clones the compendium's item, which has none of this one's flags. */
  asGear() {
    if (!this.system.properties.has("gear")) return this;
    const fresh = new Item5e({ ...this.toObject(), flags: {} });
    Hooks.callAll("dnd5e.getAsGear", this, fresh);
    return fresh;
  }

  _adopt(data) {
    super._adopt(data);
    const { system } = this;
    if (Array.isArray(system.properties)) system.properties = new Set(system.properties);
    if (!system.activities) return this;
    const activities = Object.entries(system.activities).map(([id, activity]) => [
      id,
      activity.type === "attack" ? new AttackActivity(id, activity, this) : { ...activity, id, item: this },
    ]);
    system.activities = new Activities(activities);
    return this;
  }
}
