/** What an import will do, character by character, with the questions and corrections that change it. */

import { choices, KINDS } from "../components/choices.js";
import { button, div, fill, h, hint, select, span } from "../components/dom.js";
import { t } from "../i18n/text.js";

/** Rows are shown so many at a time. */
const PAGE = 200;
/** The outcomes in the order shown. What the GM would least like to miss comes first. */
const OUTCOMES = ["removed", "moved", "kept", "left_out", "changed", "added", "unchanged"];

/** @typedef {Gearwear.ImportStep} Step */
/** @typedef {Gearwear.ImportQuestion} Question */

/** The preview, and the GM's answers and corrections so far. */
export class ImportPreview {
  /** @type {Record<string, string>} */
  answers = {};
  /** @type {Record<string, Gearwear.Kind | null>} */
  corrections = {};
  #element = div("gw-stack");
  #changed;
  #length = PAGE;
  /** @type {Set<string>} The characters whose unchanged gear the GM has unfolded. */
  #unfolded = new Set();
  /** @type {Map<string, Question[]>} The choices that are not in doubt, by what they are about. */
  #certain = new Map();
  /** @type {Gearwear.PreviewReply | undefined} */
  #shown;

  /** @param {() => unknown} changed */
  constructor(changed) {
    this.#changed = changed;
  }

  /**
   * The element that shows a preview.
   * @param {Gearwear.PreviewReply} preview
   * @param {string[]} files Their names, in the order of the request.
   */
  draw(preview, files) {
    if (preview !== this.#shown) this.#redraw(preview, files);
    return this.#element;
  }

  /**
   * @param {Gearwear.PreviewReply} preview
   * @param {string[]} files
   */
  #redraw(preview, files) {
    this.#shown = preview;
    const { steps, questions = [], characters } = preview;
    const open = questions.filter(({ unsure }) => unsure);
    this.#certain = Map.groupBy(
      questions.filter(({ unsure }) => !unsure),
      ({ about }) => about,
    );
    const sorted = steps.toSorted((a, b) => rank(a) - rank(b));
    const byOwner = Map.groupBy(sorted.slice(0, this.#length), ({ character }) => character ?? "");
    const hasSteps = new Set(steps.map(({ character }) => character));
    const byId = new Map(characters.map((each) => [each.id, each]));
    for (const id of byId.keys()) if (!hasSteps.has(id) && byOwner.size < this.#length) byOwner.set(id, []);
    const more = Math.max(steps.length, open.length) - this.#length;
    const lengthen = () => {
      this.#length += 5 * PAGE;
      this.#redraw(preview, files);
    };
    const order = new Map([...byId.keys()].map((id, place) => [id, place]));
    const sections = [...byOwner].sort(
      ([a], [b]) => (order.get(a) ?? order.size) - (order.get(b) ?? order.size),
    );
    fill(
      this.#element,
      open.length > 0 &&
        h(
          "section",
          { className: "gw-questions" },
          h("h4", {}, t("Import.Questions")),
          hint(t("Import.Unanswered")),
          open.slice(0, this.#length).map((question) => this.#question(question)),
        ),
      sections.map(([id, theirs]) => this.#section(byId.get(id), theirs, files)),
      more > 0 && button(t("Party.More", { count: more }), lengthen),
    );
  }

  /**
   * A question that is in doubt. Every answer is in sight, and none is ticked until the GM gives one.
   * @param {Question} question
   */
  #question({ id, text, choices: offered, answer, answered }) {
    const options = offered.map((each) => {
      const isTaken = each.answer === answer;
      const radio = h("input", {
        type: "radio",
        name: id,
        checked: isTaken && answered,
        onchange: () => this.#answer(id, each.answer),
        "data-part": `${id} ${each.answer}`,
      });
      const remark = isTaken && !answered && span("gw-tag", t("Import.Assumed"));
      return h("label", {}, radio, h("span", {}, each.text, " ", remark));
    });
    return h("div", { className: "gw-question", role: "radiogroup", "aria-label": text }, text, options);
  }

  /**
   * @param {string} id
   * @param {string} answer
   */
  #answer(id, answer) {
    this.answers[id] = answer;
    this.#changed();
  }

  /** @param {string} about */
  #choices(about) {
    return this.#certain.get(about)?.map(({ id, text, choices: offered, answer }) =>
      select(
        offered.map((each) => [each.answer, each.text]),
        answer,
        (chosen) => this.#answer(id, chosen),
        { "aria-label": text, "data-part": id },
      ),
    );
  }

  /**
   * @param {Gearwear.ImportCharacter | undefined} character
   * @param {Step[]} steps
   * @param {string[]} files
   */
  #section(character, steps, files) {
    const { id = "", name = t("Import.Other"), file = 0, supersedes = 0 } = character ?? {};
    // A row that the GM has corrected stays in sight.
    const isUnremarkable = (/** @type {Step} */ { outcome, notes, entry }) =>
      outcome === "unchanged" && !notes.length && !(`${entry}` in this.corrections);
    const unremarkable = steps.filter(isUnremarkable);
    const shown = steps.filter((step) => !isUnremarkable(step));
    return h(
      "section",
      { "aria-label": name },
      div(
        "gw-whose",
        span(
          "gw-cell",
          h("h4", {}, name, character?.new && span("gw-tag", t("Import.New"))),
          supersedes > 0 && h("small", {}, t("Import.Latest", { name: files[file], count: supersedes + 1 })),
          !steps.length && h("small", {}, t("Import.Empty")),
        ),
        this.#choices(id),
      ),
      this.#rows(shown, id),
      unremarkable.length > 0 && this.#folded(unremarkable, id),
    );
  }

  /**
   * @param {Step[]} steps
   * @param {string} owner
   */
  #folded(steps, owner) {
    const summary = h("summary", {}, t("Import.Unchanged", { count: steps.length }));
    const details = h("details", { open: this.#unfolded.has(owner) }, summary, this.#rows(steps, owner));
    details.addEventListener("toggle", () => {
      if (details.open) this.#unfolded.add(owner);
      else this.#unfolded.delete(owner);
    });
    return details;
  }

  /**
   * @param {Step[]} steps
   * @param {string} owner
   */
  #rows(steps, owner) {
    return steps.map((step) => {
      const { outcome, name, notes, why } = step;
      // A vehicle is its own owner, and its heading has its choices.
      const subjects = [...new Set([step.entry ?? step.item, step.item])].filter((id) => id !== owner);
      return h(
        "div",
        { className: "gw-found", "data-outcome": outcome },
        span(outcome === "removed" ? "gw-tag gw-bad" : "gw-tag", t(`Import.Outcome.${outcome}`)),
        span(
          "gw-cell",
          h("strong", {}, name),
          h("small", {}, notes.join(" ") || why),
          subjects.map((id) => this.#choices(id)),
        ),
        step.entry && outcome !== "left_out" && this.#kind(step, step.entry),
      );
    });
  }

  /**
   * @param {Step} step
   * @param {string} entry
   */
  #kind({ name, kind }, entry) {
    const correct = (/** @type {Gearwear.Kind | ""} */ chosen) => {
      this.corrections[entry] = chosen || null;
      this.#changed();
    };
    return select([["", t("Correct.Untracked")], ...choices("Kind", KINDS)], kind ?? "", correct, {
      "aria-label": name,
      "data-part": entry,
    });
  }
}

/** @param {Step} step */
function rank(step) {
  return 2 * OUTCOMES.indexOf(step.outcome) + (step.kind ? 0 : 1);
}
