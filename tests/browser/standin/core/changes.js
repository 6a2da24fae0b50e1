/** The language of updates. Inside the stand-in, both generations' operators are spelled `-=` and `==`. */

import { deprecated, problem } from "./problems.js";

export class ForcedDeletion {}

export class ForcedReplacement {
  constructor(value) {
    this.value = value;
  }

  static create(value) {
    return new ForcedReplacement(value);
  }
}

export function isPlainObject(value) {
  return typeof value === "object" && value !== null && [Object, undefined].includes(value.constructor);
}

/** Dots in keys are paths at every depth, inside arrays too. */
export function expandObject(value) {
  if (Array.isArray(value)) return value.map(expandObject);
  if (!isPlainObject(value)) return value;
  const expanded = {};
  for (const [path, each] of Object.entries(value)) {
    const nested = path.split(".").reduceRight((inner, key) => ({ [key]: inner }), expandObject(each));
    mergeInto(expanded, nested, { performDeletions: false });
  }
  return expanded;
}

export function mergeInto(target, changes, options = {}) {
  const { performDeletions = true, overwrite = true, insertKeys = true, recursive = true } = options;
  for (const [key, value] of Object.entries(changes)) {
    if (performDeletions && key.startsWith("-=")) delete target[key.slice(2)];
    else if (performDeletions && key.startsWith("==")) target[key.slice(2)] = value;
    else if (key in target ? !overwrite && !isPlainObject(target[key]) : !insertKeys) continue;
    else if (recursive && isPlainObject(value)) {
      const inner = isPlainObject(target[key]) ? target[key] : {};
      target[key] = mergeInto(inner, value, { ...options, insertKeys: options.insertValues ?? true });
    } else target[key] = value;
  }
  return target;
}

/** From the running generation's spelling to ours. */
export function encode(changes) {
  const entries = Object.entries(changes).map(([key, value]) => {
    if (value instanceof ForcedDeletion) return [`-=${key}`, null];
    if (value instanceof ForcedReplacement) return [`==${key}`, expandObject(value.value)];
    if (/^[-=]=/.test(key)) deprecated(`The update key "${key}"`, 14, "_del or _replace");
    if (key.startsWith("-=") && value !== null) problem(`The deletion key "${key}" needs the value null`);
    return [key, isPlainObject(value) ? encode(value) : value];
  });
  return Object.fromEntries(entries);
}

/** From our spelling to the running generation's. */
export function decode(changes) {
  if (game.release.generation < 14) return changes;
  const entries = Object.entries(changes).map(([key, value]) => {
    if (key.startsWith("-=")) return [key.slice(2), new ForcedDeletion()];
    if (key.startsWith("==")) return [key.slice(2), new ForcedReplacement(value)];
    return [key, isPlainObject(value) ? decode(value) : value];
  });
  return Object.fromEntries(entries);
}

/** The changes that would make a difference to `source`. */
export function difference(source, changes) {
  const entries = Object.entries(changes).flatMap(([key, value]) => {
    if (key.startsWith("-=")) return key.slice(2) in source ? [[key, null]] : [];
    if (isPlainObject(value) && isPlainObject(source[key])) {
      const inner = difference(source[key], value);
      return Object.keys(inner).length ? [[key, inner]] : [];
    }
    return value === undefined || JSON.stringify(value) === JSON.stringify(source[key]) ? [] : [[key, value]];
  });
  return Object.fromEntries(entries);
}
