/** One item's panel: its condition at once from a view, and its actions when the server has quoted them. */

import { ruleSet } from "../client/catalog.js";
import { reason, t } from "../i18n/text.js";
import { headline, particulars, workings } from "./condition.js";
import { corrections, kindChoice } from "./corrections.js";
import { button, fill, h, unobtrusively } from "./dom.js";
import { fetchHistory, historyList } from "./history.js";
import { offer } from "./offer.js";
import { OwnDice } from "./own-dice.js";
import { undo } from "./undo.js";
import { Crew } from "./worker-choice.js";

const HISTORY_PAGE = 50;
/** An action that takes longer is shown as pending. */
const PENDING_MILLISECONDS = 1500;

/**
 * @typedef {object} Answers What the server has said of the item.
 * @property {Gearwear.Item} [item] For the GM alone, like its secrets.
 * @property {Loose | null} [secrets] Null if they cannot be known in this browser.
 * @property {Gearwear.RuleSet} [rules]
 * @property {Crew} [crew]
 * @property {Gearwear.Quote[]} [quotes]
 * @property {number} [revision]
 * @property {Loose} [history]
 * @property {string} [trouble]
 */

export class GearPanel {
  element = h("section", { className: "gearwear gw-panel", "aria-label": t("Title") });
  #desk;
  #key;
  #options;
  /** @type {Gearwear.View | null} */
  #view = null;
  /** @type {Gearwear.RuleSet | undefined} It outlasts the connection. */
  #rules;
  /** @type {Answers} */
  #answers = {};
  /** @type {Record<string, Loose>} The `with` of each action. */
  #parameters = {};
  #unfolded = new Set();
  #ownDice = new OwnDice();
  #historyLength = HISTORY_PAGE;
  #outcome = h("p", { className: "gw-outcome", role: "status" });
  #busy = false;
  #asking = 0;
  #draw = unobtrusively(this.element, () => this.#redraw());

  /**
   * @param {Gearwear.Desk} desk
   * @param {string} key
   * @param {{named?: boolean, extras?: (view: Gearwear.View) => Node | null}} [options]
   */
  constructor(desk, key, options = {}) {
    this.#desk = desk;
    this.#key = key;
    this.#options = options;
    // The panel may sit in a sheet that saves itself on every change.
    for (const type of ["change", "input"])
      this.element.addEventListener(type, (event) => event.stopPropagation());
  }

  /** @param {Gearwear.View | null} view */
  show(view) {
    this.#view = view;
    this.#draw();
    this.refresh();
  }

  /** The worker as last chosen, whether or not the server is there. */
  get crew() {
    const view = this.#view;
    const rules = this.#rules?.id === view?.ruleset ? this.#rules : undefined;
    return view && new Crew(this.#desk, this.#key, view, rules);
  }

  /**
   * Add the worker, and any dice that were typed in, to an event.
   * @param {Gearwear.Request} event
   */
  complete(event) {
    return { ...event, by: this.crew?.by, typed: this.crew?.typed, rolls: this.#ownDice.take() };
  }

  async refresh() {
    const turn = ++this.#asking;
    const answers = await this.#ask().catch((error) => ({ trouble: reason(error) }));
    if (turn !== this.#asking) return;
    this.#answers = answers;
    this.#draw();
  }

  /** @returns {Promise<Answers>} */
  async #ask() {
    const desk = this.#desk;
    const item = this.#key;
    const record = desk.isGM ? await desk.request({ type: "get", item }) : null;
    const known = { item: record?.items[0], secrets: record?.gm ? (record.gm.secrets[item] ?? {}) : null };
    const view = this.#view;
    if (!view || known.item?.tracked === false) return known;

    const rules = await ruleSet(desk, view.ruleset);
    this.#rules = rules;
    const crew = new Crew(desk, item, view, rules);
    const asked = { type: "quote", item, by: crew.by };
    const {
      quotes: usual,
      revision,
      trouble,
    } = await desk.request(asked).catch((error) => {
      // A rating that the rules refuse is remembered, so its field must stay to be corrected.
      if (error.code !== "invalid") throw error;
      return /** @type {Loose} */ ({ quotes: [], trouble: reason(error) });
    });
    const offered = usual.filter(
      (/** @type {Loose} */ { action }) => desk.isGM || !rules.actions[action].gm_only,
    );
    const quotes = offered.map(async (/** @type {Gearwear.Quote} */ quote) => {
      const { action } = quote;
      if (!this.#parameters[action]) return quote;
      return desk.request({ ...asked, action, with: this.#parameters[action] }).then(
        (reply) => reply.quotes[0],
        (error) => ({ ...quote, available: false, shortage: null, why_not: reason(error) }),
      );
    });
    const history = this.#unfolded.has("History")
      ? await fetchHistory(desk, item, this.#historyLength)
      : undefined;
    return { ...known, rules, crew, revision, history, trouble, quotes: await Promise.all(quotes) };
  }

  #redraw() {
    const view = this.#view;
    const { item, secrets, rules, crew, quotes = [], history, trouble } = this.#answers;
    const send = (/** @type {Gearwear.Request} */ request) =>
      this.#attempt(() => this.#request({ ...request, item: this.#key }));
    this.element.hidden = !view && !item;
    if (!view) {
      fill(this.element, item && this.#untracked(item, send), this.#outcome);
      return;
    }
    const [first, ...others] = quotes.map((quote) => this.#offer(quote));
    const reverse = this.#desk.isGM
      ? (/** @type {string} */ entry) => this.#attempt(() => undo(this.#desk, entry))
      : null;
    fill(
      this.element,
      headline(view, this.#options),
      particulars(view),
      Object.keys(secrets ?? {}).length > 0 && h("p", { className: "gw-secret" }, t("HiddenFault")),
      trouble && h("p", { className: "gw-hint" }, trouble),
      first,
      this.#outcome,
      (first || trouble) && crew?.controls(() => this.refresh()),
      this.#options.extras?.(view),
      rules &&
        h(
          "div",
          { className: "gw-folds" },
          others.length > 0 && this.#fold("More", others),
          this.#desk.mayType && this.#fold("Dice", this.#ownDice.controls(rules, quotes, this.#desk.isGM)),
          this.#fold("History", history && [historyList(history, reverse), this.#older(history)]),
          item && this.#fold("Correct", corrections(item, secrets ?? null, rules, send)),
        ),
    );
  }

  /**
   * @param {Gearwear.Item} item
   * @param {(request: Gearwear.Request) => unknown} send
   */
  #untracked(item, send) {
    const name = this.#options.named && h("strong", {}, item.name);
    const accept = () => send({ type: "set", kind: item.kind, tracked: true });
    const suggestion =
      item.kind && !item.tracked && button(t("Correct.Accept", { kind: t(`Kind.${item.kind}`) }), accept);
    return [
      h("div", { className: "gw-row" }, name, kindChoice(item, send), suggestion),
      h("p", { className: "gw-hint" }, item.why),
    ];
  }

  /**
   * @param {string} name
   * @param {Child} content
   */
  #fold(name, content) {
    const open = this.#unfolded.has(name);
    const summary = h("summary", { "data-part": name }, t(`Fold.${name}`));
    summary.addEventListener("click", (event) => {
      event.preventDefault();
      if (!this.#unfolded.delete(name)) this.#unfolded.add(name);
      this.show(this.#view);
    });
    return h("details", { open }, summary, open && content);
  }

  /** @param {Loose} reply To a `history` request. */
  #older({ history }) {
    const lengthen = () => {
      this.#historyLength = 4 * this.#historyLength;
      this.refresh();
    };
    return history.length === this.#historyLength && button(t("History.Older"), lengthen);
  }

  /** @param {Gearwear.Quote} quote */
  #offer(quote) {
    const { action, shortage } = quote;
    const { rules } = this.#answers;
    const asks = quote.asks.filter(
      (name) => this.#desk.isGM || !rules?.actions[action].with.properties[name].gm_only,
    );
    const topUp = () => this.#request({ type: "stock", add: { [`${shortage?.line}`]: shortage?.missing } });
    return (
      rules &&
      offer({ ...quote, asks }, rules.actions[action], {
        busy: this.#busy,
        parameters: this.#parameters[action] ?? {},
        adjust: (name, value) => {
          this.#parameters[action] = { ...this.#parameters[action], [name]: value };
          this.refresh();
        },
        act: (/** @type {MouseEvent | undefined} */ click = undefined) => {
          // The first click of a double click may be done, and its button redrawn, before the second.
          if ((click?.detail ?? 0) < 2) this.#attempt(() => this.#act(quote, rules.actions[action]));
        },
        topUp: this.#desk.isGM ? () => this.#attempt(topUp) : null,
      })
    );
  }

  /**
   * @param {Gearwear.Quote} quote
   * @param {Gearwear.Action} about
   */
  async #act({ action, rolls }, { label, destructive }) {
    const desk = this.#desk;
    const { revision } = this.#answers;
    const item = this.#key;
    // The click may have ended the typing of a skill, so the quote's crew can be out of date.
    const { crew } = this;
    if (destructive && !(await desk.confirm(t("Confirm", { action: label, name: this.#view?.name })))) return;
    if (!(await desk.permit(item, action))) throw new Error(t("Consent.Refused"));
    // A roll cannot be taken back, so first see that the work can still go ahead.
    const fresh = await this.#request({
      type: "quote",
      item,
      action,
      by: crew?.by,
      with: this.#parameters[action],
    });
    if (!fresh.quotes[0].available) throw new Error(fresh.quotes[0].why_not);
    if (fresh.revision !== revision) throw new Error(t("Changed", { name: this.#view?.name }));
    const check = rolls.find(({ name, tabletop }) => name === "check" && tabletop);
    const typed = this.#ownDice.take();
    const rolled = check && !typed.check && crew?.skill?.roll ? await crew.skill.roll(check) : {};
    if (!rolled) return;
    const by = { ...crew?.by, ...rolled.by };
    const natural = { ...desk.naturals?.(), ...rolled.natural };
    const request = {
      ...rolled,
      type: "act",
      item,
      action,
      by,
      typed: crew?.typed,
      natural,
      revision,
      with: this.#parameters[action],
      rolls: { ...rolled.rolls, ...typed },
    };
    this.tell(await this.#request(request));
  }

  /**
   * Send a request, and say that it is pending if the answer is slow to come.
   * @param {Gearwear.Request} request
   */
  async #request(request) {
    const notice = h("span", { className: "gw-pending" }, t("Pending"));
    const timer = setTimeout(() => fill(this.#outcome, notice), PENDING_MILLISECONDS);
    try {
      return await this.#desk.request(request);
    } finally {
      clearTimeout(timer);
      notice.remove();
    }
  }

  /** @param {Loose} reply To a change of this item. */
  tell(reply) {
    const entry = /** @type {Gearwear.Entry} */ (reply);
    const facts = entry.facts.map((fact) => `${fact.text} `);
    fill(this.#outcome, facts, h("span", { className: "gw-hint" }, workings(entry)));
  }

  /** @param {() => Promise<unknown>} work */
  async #attempt(work) {
    if (this.#busy) return;
    this.#busy = true;
    fill(this.#outcome);
    this.#draw();
    try {
      await work();
    } catch (error) {
      fill(this.#outcome, h("span", { className: "gw-error" }, reason(error)));
    }
    await this.refresh();
    this.#busy = false;
    this.#draw();
  }
}
