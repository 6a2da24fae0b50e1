/** A map that iterates over its values. Like Foundry's, it has no `length`, `flatMap` or `at`. */
export class Collection extends Map {
  [Symbol.iterator]() {
    return this.values();
  }

  get contents() {
    return [...this.values()];
  }

  get(id, { strict = false } = {}) {
    if (strict && !this.has(id)) throw new Error(`The key ${id} does not exist in the collection`);
    return super.get(id);
  }

  getName(name, { strict = false } = {}) {
    const found = this.find((each) => each.name === name);
    if (strict && !found) throw new Error(`An entry with name ${name} does not exist in the collection`);
    return found;
  }

  find(test) {
    return this.contents.find(test);
  }

  filter(test) {
    return this.contents.filter(test);
  }

  some(test) {
    return this.contents.some(test);
  }

  map(transform) {
    return this.contents.map(transform);
  }

  reduce(reducer, initial) {
    return this.contents.reduce(reducer, initial);
  }

  forEach(visit) {
    for (const each of this) visit(each);
  }

  toJSON() {
    return this.contents;
  }
}
