import { problem } from "./problems.js";
import { escapeHTML, getProperty } from "./utils.js";

/** Faces that the next dice will show. */
export const queuedFaces = [];

const TERM = /\s*(?:(?:(\d*)d(\d+)(kh|kl|adv|dis)?|(\d+(?:\.\d+)?))(?:\[([^\]]*)\])?|([-+*/()]))\s*/gy;

class Die {
  results = [];

  constructor(number, faces, modifier, flavor) {
    Object.assign(this, { number, faces, flavor, modifiers: modifier ? [modifier] : [] });
  }

  get expression() {
    return `${this.number}d${this.faces}${this.modifiers.join("")}`;
  }

  get total() {
    return this.results.reduce((sum, { result, active }) => sum + (active ? result : 0), 0);
  }

  evaluate() {
    const [modifier] = this.modifiers;
    const length = ["adv", "dis"].includes(modifier) ? 2 : this.number;
    const faces = Array.from(
      { length },
      () => queuedFaces.shift() ?? 1 + Math.floor(Math.random() * this.faces),
    );
    if (faces.some((face) => face < 1 || face > this.faces))
      throw new Error(`No d${this.faces} shows ${faces}`);
    const kept = faces.indexOf(["kh", "adv"].includes(modifier) ? Math.max(...faces) : Math.min(...faces));
    this.results = faces.map((result, index) =>
      !modifier || index === kept ? { result, active: true } : { result, active: false, discarded: true },
    );
  }
}

class NumericTerm {
  constructor(number, flavor) {
    Object.assign(this, { number, flavor });
  }

  get expression() {
    return String(this.number);
  }

  get total() {
    return this.number;
  }
}

function parse(formula) {
  const signed = formula.replace(/\+\s*\+/g, "+").replace(/\+\s*-/g, "-");
  const matches = [...signed.matchAll(TERM)];
  if (!signed || matches.map(([text]) => text).join("") !== signed) {
    throw new Error(`Unable to parse the formula "${formula}"`);
  }
  return matches.map(([, count, faces, modifier, number, flavor = "", operator]) => {
    if (faces) return new Die(Number(count || 1), Number(faces), modifier, flavor);
    if (operator) return { operator, expression: operator, total: operator };
    return new NumericTerm(Number(number), flavor);
  });
}

/** Arithmetic on numbers and dice, with `@data`, `[flavor]` and keeping the best or worst die. */
export class Roll {
  constructor(formula, data = {}, options = {}) {
    Object.assign(this, { data, options, terms: parse(Roll.replaceFormulaData(formula, data)) });
    this.resetFormula();
  }

  /** As in Foundry, a roll is saved with the formula and total that it had, whatever its terms say now. */
  resetFormula() {
    this._formula = this.formula;
    return this._formula;
  }

  static replaceFormulaData(formula, data) {
    return formula.replace(/@([\w.-]+)/g, (reference, path) => {
      const value = getProperty(data, path);
      if (value === undefined) problem(`The formula "${formula}" has no data for ${reference}`);
      return String(value ?? 0).trim();
    });
  }

  static fromData({ formula, options, total, results }) {
    const roll = new Roll(formula, {}, options);
    for (const [index, die] of roll.dice.entries()) die.results = results[index];
    return Object.assign(roll, { _total: total });
  }

  get formula() {
    return this.terms.map(({ expression, flavor }) => expression + (flavor ? `[${flavor}]` : "")).join(" ");
  }

  get dice() {
    return this.terms.filter((term) => term instanceof Die);
  }

  get total() {
    return this._total;
  }

  async evaluate(options = {}) {
    if ("async" in options) problem("The async option of Roll#evaluate has been removed");
    if (this._total !== undefined)
      throw new Error("The Roll has already been evaluated and is now immutable");
    for (const die of this.dice) die.evaluate();
    return this.#sum();
  }

  evaluateSync() {
    if (this.dice.length) throw new Error("This Roll contains terms that cannot be synchronously evaluated");
    return this.#sum();
  }

  async render() {
    return this.html;
  }

  get html() {
    return `<div class="dice-roll">
      <div class="dice-formula">${escapeHTML(this.formula)}</div><h4 class="dice-total">${this.total}</h4>
    </div>`;
  }

  async toMessage(data = {}, options = {}) {
    if (this._total === undefined) await this.evaluate();
    return ChatMessage.create({ ...data, rolls: [this] }, options);
  }

  toJSON() {
    const { _formula: formula, options, total } = this;
    return { formula, options, total, results: this.dice.map((die) => die.results) };
  }

  #sum() {
    // The parser lets only numbers and operators through.
    this._total = new Function(`return ${this.terms.map((term) => term.total).join(" ")}`)();
    return this;
  }
}
