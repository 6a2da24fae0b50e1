/** Exported files: the server guesses what is gear, and the GM reviews that before anything changes. */

import { choices, GRADES, KINDS } from "../ui/corrections.js";
import { button, fill, h, labelled, select } from "../ui/dom.js";
import { fileButton, readBase64 } from "../ui/files.js";
import { reason, t } from "../ui/text.js";
import { MappingForm } from "./mapping.js";

const PAGE = 200;

export class Imports {
  element = h("div", { className: "gw-imports gw-stack" });
  #bench;
  /** @type {Map<string, Loose>} */
  #found = new Map();
  /** @type {Map<string, string | null>} */
  #corrections = new Map();
  /** @type {string[]} */
  #problems = [];
  /** @type {File[]} */
  #files = [];
  #status = "";
  #length = PAGE;
  #grade = select(choices("Grade", GRADES), GRADES[0], () => {});

  #mapping;

  /** @param {import("./workshop.js").Bench} bench */
  constructor(bench) {
    this.#bench = bench;
    this.#mapping = new MappingForm(bench, () => this.#files.length && this.read(this.#files));
    this.#draw();
  }

  /** @param {string[] | null} keys */
  show(keys) {
    if (!keys) this.#mapping.draw();
  }

  /** @param {File[]} files */
  async read(files) {
    this.#problems = [];
    this.#files = files;
    for (const file of files) {
      this.#status = t("Import.Reading", file);
      this.#draw();
      try {
        const { found, skipped } = await this.#bench.desk.request({
          type: "inspect",
          base64: await readBase64(file),
        });
        for (const each of found) this.#found.set(each.key, each);
        for (const { name, why } of skipped) this.#problems.push(t("Import.Skipped", { name, reason: why }));
      } catch (error) {
        this.#problems.push(t("Import.Failed", { name: file.name, reason: reason(error) }));
      }
    }
    this.#status = this.#found.size || this.#problems.length ? "" : t("Import.Nothing");
    this.#draw();
  }

  /**
   * What it will wear as, or "" if it will not. An earlier correction stands.
   * @param {Loose} found
   */
  #kind(found) {
    if (this.#corrections.has(found.key)) return this.#corrections.get(found.key) ?? "";
    const { tracked, kind } = this.#bench.shelf.items.get(found.key) ?? found;
    return tracked ? kind : "";
  }

  #draw() {
    const all = [...this.#found.values()];
    const byOwner = Map.groupBy(all.slice(0, this.#length), ({ owner_key: key }) => key);
    const groups = [...byOwner.values()].map((things) => [
      h("h4", {}, things[0].owner ?? t("Import.Nobody")),
      things.toSorted((a, b) => b.tracked - a.tracked).map((found) => this.#row(found)),
    ]);
    const lengthen = () => {
      this.#length += 5 * PAGE;
      this.#draw();
    };
    fill(
      this.element,
      h(
        "div",
        { className: "gw-drop gw-stack" },
        h("strong", {}, t("Import.Drop")),
        h("p", { className: "gw-hint" }, t("Import.How")),
        fileButton(t("Import.Choose"), ".json,.db,.zip", (files) => this.read(files), { multiple: true }),
      ),
      this.#status && h("p", { role: "status" }, this.#status),
      this.#problems
        .slice(0, PAGE)
        .map((problem) => h("p", { className: "gw-error", role: "alert" }, problem)),
      all.length > 0 &&
        h(
          "div",
          { className: "gw-row gw-summary" },
          h(
            "span",
            {},
            t("Import.Found", { count: all.length, tracked: all.filter((each) => this.#kind(each)).length }),
          ),
          labelled(t("Import.Condition"), this.#grade),
          button(t("Import.Cancel"), () => this.#clear()),
          button(t("Import.Submit"), () => this.#submit(), { className: "gw-primary" }),
        ),
      h("div", { className: "gw-jobs" }, groups),
      all.length > this.#length && button(t("Party.More", { count: all.length - this.#length }), lengthen),
      this.#mapping.element,
    );
  }

  /** @param {Loose} found */
  #row(found) {
    const correct = (/** @type {string} */ kind) => {
      this.#corrections.set(found.key, kind || null);
      this.#draw();
    };
    const kinds = select(
      [["", t("Correct.Untracked")], ...choices("Kind", KINDS)],
      this.#kind(found),
      correct,
      { "aria-label": found.name, "data-part": found.key },
    );
    const isKnown = this.#bench.shelf.items.has(found.key);
    return h(
      "div",
      { className: "gw-found" },
      h(
        "span",
        { className: "gw-cell" },
        h(
          "span",
          {},
          h("strong", {}, found.name),
          isKnown && h("span", { className: "gw-tag" }, t("Import.Known")),
        ),
        h("small", {}, found.why),
      ),
      kinds,
    );
  }

  async #submit() {
    const { perform, go } = this.#bench;
    const found = [...this.#found.values()];
    const request = {
      type: "import",
      found,
      corrections: Object.fromEntries(this.#corrections),
      whole: true,
    };
    const scavenged = this.#grade.value === "new" ? null : this.#grade.value;
    if (!(await perform({ ...request, scavenged }, (entry) => t("Import.Done", entry)))) return;
    this.#clear();
    go("gear");
  }

  #clear() {
    this.#files = [];
    this.#found.clear();
    this.#corrections.clear();
    this.#problems = [];
    this.#length = PAGE;
    this.#draw();
  }
}
