/** One item's panel: its condition at once from a view, and its actions when the server has quoted them. */

import { ruleSet } from "../client/catalog.js";
import { isTracked } from "../client/items.js";
import { reason, t } from "../i18n/text.js";
import { conditionDetails, headline, rollsAndCosts } from "./condition.js";
import { corrections, kindChoice } from "./corrections.js";
import { button, deferredRedraw, div, fill, h, hint, span } from "./dom.js";
import { fetchHistory, historyList } from "./history.js";
import { offer } from "./offer.js";
import { OwnDice } from "./own-dice.js";
import { undo } from "./undo.js";
import { WorkerChoice } from "./worker-choice.js";

const HISTORY_PAGE = 50;
/** An action that takes longer is shown as pending. */
const PENDING_MILLISECONDS = 1500;

/**
 * @typedef {object} Answers What the server has said of the item.
 * @property {Gearwear.Item} [item] For the GM alone, like its secrets.
 * @property {Loose | null} [secrets] Null if they cannot be known in this browser.
 * @property {Gearwear.RuleSetInfo} [rules]
 * @property {WorkerChoice} [workerChoice]
 * @property {Gearwear.Quote[]} [quotes]
 * @property {number} [revision]
 * @property {Gearwear.HistoryReply} [history]
 * @property {string} [problem]
 */

/** The panel. Put its `element` anywhere, and call `show` whenever the item changes. */
export class GearPanel {
  element = h("section", { className: "gearwear gw-panel", "aria-label": t("Title") });
  #host;
  #key;
  #options;
  /** @type {Gearwear.View | null} */
  #view = null;
  /** @type {Gearwear.RuleSetInfo | undefined} The last rule set fetched, which still serves while the server is away. */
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
  #latestRefresh = 0;
  #draw = deferredRedraw(this.element, () => this.#redraw());

  /**
   * @param {Gearwear.Host} host
   * @param {string} key
   * @param {{named?: boolean, extras?: (view: Gearwear.View) => Node | null}} [options]
   */
  constructor(host, key, options = {}) {
    this.#host = host;
    this.#key = key;
    this.#options = options;
    // The panel may sit in a sheet that saves itself on every change.
    for (const type of ["change", "input"])
      this.element.addEventListener(type, (event) => event.stopPropagation());
  }

  /**
   * Draw a view at once, and ask the server for the rest.
   * @param {Gearwear.View | null} view
   */
  show(view) {
    this.#view = view;
    this.#draw();
    this.refresh();
  }

  /** The worker as last chosen, whether or not the server is there. */
  get workerChoice() {
    const view = this.#view;
    const rules = this.#rules?.id === view?.ruleset ? this.#rules : undefined;
    return view && new WorkerChoice(this.#host, this.#key, view, rules);
  }

  /**
   * Add the worker, and any dice that were typed in, to an event.
   * @template {object} Event
   * @param {Event} event
   */
  complete(event) {
    return {
      ...event,
      by: this.workerChoice?.by,
      typed: this.workerChoice?.typed,
      rolls: this.#ownDice.take(),
    };
  }

  /** Ask the server again. Only the latest answer is drawn. */
  async refresh() {
    const turn = ++this.#latestRefresh;
    const answers = await this.#ask().catch((error) => ({ problem: reason(error) }));
    if (turn !== this.#latestRefresh) return;
    this.#answers = answers;
    this.#draw();
  }

  /** @returns {Promise<Answers>} */
  async #ask() {
    const host = this.#host;
    const item = this.#key;
    const record = host.isGM ? await host.request({ type: "get", item }) : null;
    const secrets = record?.gm ? (record.gm.secrets[item] ?? {}) : null;
    const known = { item: record?.items.find((each) => "name" in each), secrets };
    const view = this.#view;
    if (!view || known.item?.tracked === false) return known;

    const rules = await ruleSet(host, view.ruleset);
    this.#rules = rules;
    const workerChoice = new WorkerChoice(host, item, view, rules);
    const asked = /** @type {const} */ ({ type: "quote", item, by: workerChoice.by });
    let problem = "";
    const { quotes: usual, revision } = await host.request(asked).catch((error) => {
      // A rating that the rules refuse is remembered, so its field must stay to be corrected.
      if (error.code !== "invalid") throw error;
      problem = reason(error);
      return { quotes: [], revision: undefined };
    });
    const offered = usual.filter(({ action }) => host.isGM || !rules.actions[action].gm_only);
    const quotes = offered.map(async (quote) => {
      const { action } = quote;
      if (!this.#parameters[action]) return quote;
      return host.request({ ...asked, action, with: this.#parameters[action] }).then(
        (reply) => reply.quotes[0],
        (error) => ({ ...quote, available: false, shortage: null, why_not: reason(error) }),
      );
    });
    const history = this.#unfolded.has("History")
      ? await fetchHistory(host, item, this.#historyLength)
      : undefined;
    return { ...known, rules, workerChoice, revision, history, problem, quotes: await Promise.all(quotes) };
  }

  #redraw() {
    const view = this.#view;
    const { item, secrets, rules, workerChoice, quotes = [], history, problem } = this.#answers;
    const send = (/** @type {Gearwear.ItemRequest<"set" | "scavenge">} */ request) =>
      this.#attempt(() => this.#request({ ...request, item: this.#key }));
    this.element.hidden = !view && !item;
    if (!view) {
      fill(this.element, item && this.#untracked(item, send), this.#outcome);
      return;
    }
    const [first, ...others] = quotes.map((quote) => this.#offer(quote));
    const reverse = this.#host.isGM
      ? (/** @type {string} */ entry) => this.#attempt(() => undo(this.#host, entry))
      : null;
    fill(
      this.element,
      headline(view, this.#options),
      conditionDetails(view),
      Object.keys(secrets ?? {}).length > 0 && h("p", { className: "gw-secret" }, t("HiddenFault")),
      problem && hint(problem),
      first,
      this.#outcome,
      (first || problem) && workerChoice?.controls(() => this.refresh()),
      this.#options.extras?.(view),
      rules &&
        div(
          "gw-folds",
          others.length > 0 && this.#fold("More", others),
          this.#host.mayType && this.#fold("Dice", this.#ownDice.controls(rules, quotes, this.#host.isGM)),
          this.#fold("History", history && [historyList(history, reverse), this.#older(history)]),
          isTracked(item) && this.#fold("Correct", corrections(item, secrets ?? null, rules, send)),
        ),
    );
  }

  /**
   * @param {Gearwear.Item} item
   * @param {(request: Gearwear.ItemRequest<"set" | "scavenge">) => unknown} send
   */
  #untracked(item, send) {
    const name = this.#options.named && h("strong", {}, item.name);
    const accept = () => send({ type: "set", kind: item.kind, tracked: true });
    const suggestion =
      item.kind && !item.tracked && button(t("Correct.Accept", { kind: t(`Kind.${item.kind}`) }), accept);
    return [div("gw-row", name, kindChoice(item, send), suggestion), hint(item.why)];
  }

  /**
   * A section that opens and closes, and stays so across redraws.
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

  /**
   * The button that fetches more history, if there may be more.
   * @param {Gearwear.HistoryReply} reply To a `history` request.
   */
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
      (name) => this.#host.isGM || !rules?.actions[action].with.properties[name].gm_only,
    );
    const topUp = () =>
      this.#request({ type: "stock", add: shortage ? { [shortage.line]: shortage.missing } : {} });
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
        topUp: this.#host.isGM ? () => this.#attempt(topUp) : null,
      })
    );
  }

  /**
   * Confirm an action, roll its check in the tabletop, and send it.
   * @param {Gearwear.Quote} quote
   * @param {Gearwear.ActionInfo} about
   */
  async #act({ action, rolls }, { label, destructive }) {
    const host = this.#host;
    const { revision } = this.#answers;
    const item = this.#key;
    // The click may have ended the typing of a skill, so the quote's worker can be out of date.
    const { workerChoice } = this;
    if (destructive && !(await host.confirm(t("Confirm", { action: label, name: this.#view?.name })))) return;
    if (!(await host.permit(item, action))) throw new Error(t("Consent.Refused"));
    // A roll cannot be taken back, so first see that the work can still go ahead.
    const work = { item, action, by: workerChoice?.by, with: this.#parameters[action] };
    const fresh = await this.#request({ type: "quote", ...work });
    if (!fresh.quotes[0].available) throw new Error(fresh.quotes[0].why_not ?? "");
    if (fresh.revision !== revision) throw new Error(t("Changed", { name: this.#view?.name }));
    const check = rolls.find(({ name, tabletop }) => name === "check" && tabletop);
    const typed = this.#ownDice.take();
    const roll = typed?.check ? undefined : workerChoice?.skill?.roll;
    const rolled = check && roll ? await roll(check) : {};
    if (!rolled) return; // The player cancelled the check.
    const reply = await this.#request({
      type: "act",
      ...work,
      revision,
      by: { ...work.by, ...rolled.by },
      typed: workerChoice?.typed,
      natural: { ...host.naturals?.(), ...rolled.natural },
      rolls: { ...rolled.rolls, ...typed },
    });
    this.showOutcome(reply);
  }

  /**
   * Send a request, and say that it is pending if the answer is slow to come.
   * @type {Gearwear.Send}
   */
  async #request(request) {
    const notice = span("gw-pending", t("Pending"));
    const timer = setTimeout(() => fill(this.#outcome, notice), PENDING_MILLISECONDS);
    try {
      return await this.#host.request(request);
    } finally {
      clearTimeout(timer);
      notice.remove();
    }
  }

  /**
   * Show the facts, rolls and costs of a change.
   * @param {Gearwear.ChangeReply} entry
   */
  showOutcome(entry) {
    const facts = entry.facts.map((fact) => `${fact.text} `);
    fill(this.#outcome, facts, span("gw-hint", rollsAndCosts(entry)));
  }

  /**
   * Do one piece of work at a time, and show its error if it fails.
   * @param {() => Promise<unknown>} work
   */
  async #attempt(work) {
    if (this.#busy) return;
    this.#busy = true;
    fill(this.#outcome);
    this.#draw();
    try {
      await work();
    } catch (error) {
      fill(this.#outcome, span("gw-error", reason(error)));
    }
    await this.refresh();
    this.#busy = false;
    this.#draw();
  }
}
