import { Actor } from "../../documents/actor.js";

export function everyRow(table) {
  return Object.values(table ?? {}).flatMap((row) => [
    row,
    ...everyRow(row.contains),
    ...everyRow(row.collapsed),
  ]);
}

export class GurpsActor extends Actor {
  prepareDerivedData() {
    const { skills, melee, ranged } = this.system;
    for (const row of [skills, melee, ranged].flatMap(everyRow)) {
      if (row.import) row.level = Number.parseInt(row.import, 10);
    }
  }

  /** Since updates merge, the system changes a table by deleting it and writing it again. */
  async rewrite(path, rows) {
    const deletion =
      game.release.generation >= 14 ? { [path]: globalThis._del } : { [path.replace(/\w+$/, "-=$&")]: null };
    await this.update(deletion);
    const table = Object.fromEntries(rows.map((row, index) => [String(index).padStart(5, "0"), row]));
    await this.update({ [path]: table }, { diff: false });
  }

  get carried() {
    return structuredClone(Object.values(this._source.system.equipment.carried));
  }

  async deleteEntry(name) {
    await this.items.get(this.carried.find((row) => row.name === name).itemid)?.delete();
    await this.rewrite(
      "system.equipment.carried",
      this.carried.filter((row) => row.name !== name),
    );
  }

  /** A gift joins any stack of its name. Otherwise its Item is copied, and its row gets a new id. */
  async handleEquipmentDrop(giver, name) {
    const row = giver.carried.find((each) => each.name === name);
    if (!row.itemid || giver.isToken)
      throw new Error("Only Items can be dragged, and only from linked actors");
    const [key, stack] =
      Object.entries(this.system.equipment.carried).find(([, each]) => each.name === name) ?? [];
    if (stack) await this.update({ [`system.equipment.carried.${key}.count`]: +stack.count + +row.count });
    else {
      const [item] = await this.createEmbeddedDocuments("Item", [giver.items.get(row.itemid).toObject()]);
      await item.update({ "system.eqt.uuid": foundry.utils.randomID() });
      await this.rewrite("system.equipment.carried", [
        ...this.carried,
        { ...item.system.eqt, itemid: item.id },
      ]);
    }
    await giver.deleteEntry(name);
  }
}
