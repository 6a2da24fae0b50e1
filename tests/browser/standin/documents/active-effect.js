import { getProperty, setProperty } from "../core/utils.js";
import { Document } from "./document.js";

/** In the order of v13's numeric modes, which is also their default priority. */
const TYPES = ["custom", "multiply", "add", "downgrade", "upgrade", "override"];

const ON_NUMBERS = {
  multiply: (current, value) => current * value,
  add: (current, value) => current + value,
  subtract: (current, value) => current - value,
  downgrade: Math.min,
  upgrade: Math.max,
  override: (_, value) => value,
};

const ON_FORMULAS = {
  multiply: (current, value) => current && `(${current}) * ${value}`,
  add: (current, value) => (current ? `${current} + ${value}` : `${value}`),
  subtract: (current, value) => `${current || 0} - ${value}`,
  override: (_, value) => value,
};

const named = ({ mode, ...change }) => ({ type: TYPES[mode], phase: "initial", ...change });

export class ActiveEffect extends Document {
  static documentName = "ActiveEffect";

  static migrateData(source) {
    if (game.release.generation < 14) return source;
    const { changes, ...rest } = source;
    rest.system.changes = (changes.length ? changes : (rest.system.changes ?? [])).map(named);
    return rest;
  }

  get active() {
    return !this.disabled;
  }

  _applyTo(actor, phase) {
    const changes = game.release.generation < 14 ? this.changes.map(named) : this.system.changes;
    for (const { key, type, value } of changes.filter((change) => change.phase === phase)) {
      const current = getProperty(actor, key) ?? 0;
      const result =
        typeof current === "number"
          ? ON_NUMBERS[type]?.(current, Number(value))
          : ON_FORMULAS[type]?.(current, value);
      if (result !== undefined) setProperty(actor, key, result);
    }
  }
}
