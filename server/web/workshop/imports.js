/** Exported files: the server says what importing them would do, and the GM reviews that first. */

import { choices, GRADES } from "../components/choices.js";
import { button, div, fill, h, hint, labelled, select, span } from "../components/dom.js";
import { fileButton, readBase64 } from "../components/files.js";
import { reason, t } from "../i18n/text.js";
import { ImportPreview } from "./import-preview.js";
import { MappingForm } from "./mapping.js";

const MOST_PROBLEMS = 200;
const COUNTS = /** @type {const} */ (["added", "changed", "moved", "removed"]);

/**
 * A file, and what the server found in it.
 * @typedef {{file: File, content: Gearwear.File | null, problems: string[]}} Chosen
 */

/** The Import tab. */
export class Imports {
  element = div("gw-imports gw-stack");
  #context;
  #mapping;
  /** @type {Chosen[]} The oldest file first, since the later of two exports holds. */
  #chosen = [];
  #review = this.#newReview();
  #grade = GRADES[0];
  /** @type {Gearwear.PreviewReply | null} */
  #preview = null;
  #status = "";
  #problem = "";
  /** The work under way. Each piece waits for the last, so that a slow reply cannot overwrite a later one. */
  #queue = Promise.resolve();
  #waiting = 0;

  /** @param {Gearwear.ScreenContext} context */
  constructor(context) {
    this.#context = context;
    this.#mapping = new MappingForm(context, () => this.read(this.#chosen.map(({ file }) => file)));
    this.#draw();
  }

  /** @param {string[] | null} keys */
  show(keys) {
    if (keys) return;
    this.#mapping.draw();
    // The GM may have edited gear on another tab since the preview.
    if (this.#chosen.length && !this.#waiting) this.#update();
  }

  /**
   * Add files to the import.
   * @param {File[]} files
   */
  read(files) {
    this.#update(async () => {
      // A file that could not be read gives way to the next try.
      this.#chosen = this.#chosen.filter(({ content }) => content);
      for (const file of files) {
        this.#status = t("Import.Reading", file);
        this.#draw();
        const chosen = await this.#inspect(file);
        this.#chosen = [...this.#chosen.filter((each) => !isSameFile(each.file, file)), chosen];
      }
      this.#chosen.sort((a, b) => a.file.lastModified - b.file.lastModified);
      this.#status = "";
    });
  }

  /**
   * @param {File} file
   * @returns {Promise<Chosen>}
   */
  async #inspect(file) {
    try {
      const base64 = await readBase64(file);
      const { found, characters, skipped } = await this.#context.host.request({ type: "inspect", base64 });
      const problems = skipped.map(({ name, why }) => t("Import.Skipped", { name, reason: why }));
      return { file, content: { found, characters }, problems };
    } catch (error) {
      return {
        file,
        content: null,
        problems: [t("Import.Failed", { name: file.name, reason: reason(error) })],
      };
    }
  }

  /**
   * Do something, then fetch the preview again. Until that is shown, Import cannot be pressed.
   * @param {() => unknown} [work]
   */
  #update(work) {
    this.#waiting += 1;
    this.#draw();
    this.#queue = this.#queue.then(async () => {
      try {
        await work?.();
        const request = /** @type {const} */ ({ type: "preview_import", ...this.#request() });
        this.#preview = request.files.length ? await this.#context.host.request(request) : null;
        this.#problem = "";
      } catch (error) {
        this.#preview = null;
        this.#problem = reason(error);
      }
      this.#waiting -= 1;
      this.#draw();
    });
  }

  get #readable() {
    return this.#chosen.filter(({ content }) => content);
  }

  #request() {
    const { answers, corrections } = this.#review;
    return { files: this.#chosen.flatMap(({ content }) => content ?? []), answers, corrections, whole: true };
  }

  #newReview() {
    return new ImportPreview(() => this.#update());
  }

  #draw() {
    const preview = this.#preview;
    const isEmpty = preview && !preview.steps.length && !preview.characters.length;
    const problems = [this.#problem, ...this.#chosen.flatMap((each) => each.problems)].filter(Boolean);
    const status = this.#status || (isEmpty && !problems.length && t("Import.Nothing"));
    const names = this.#readable.map(({ file }) => file.name);
    fill(
      this.element,
      div(
        "gw-drop gw-stack",
        h("strong", {}, t("Import.Drop")),
        !preview && hint(t("Import.How")),
        fileButton(t("Import.Choose"), ".json,.db,.zip", (files) => this.read(files), { multiple: true }),
        div(
          "gw-row",
          this.#readable.map((each) => this.#fileTag(each)),
        ),
      ),
      status && h("p", { role: "status" }, status),
      problems.slice(0, MOST_PROBLEMS).map((text) => h("p", { className: "gw-error", role: "alert" }, text)),
      preview && !isEmpty && [this.#summary(preview), this.#review.draw(preview, names)],
      this.#mapping.element,
    );
  }

  /** @param {Chosen} chosen */
  #fileTag(chosen) {
    const forget = () =>
      this.#update(() => {
        this.#chosen = this.#chosen.filter((each) => each !== chosen);
      });
    const close = button("×", forget, { "aria-label": t("Import.Forget", chosen.file) });
    return span("gw-tag gw-file", chosen.file.name, close);
  }

  /** @param {Gearwear.PreviewReply} preview */
  #summary(preview) {
    const parts = COUNTS.filter((name) => preview[name]).map((name) =>
      t(`Import.Count.${name}`, { count: preview[name] }),
    );
    const what = new Intl.ListFormat("en").format(parts);
    const wearing = preview.steps.filter((step) => step.outcome === "added" && step.kind);
    const hasNew = Boolean(preview.added);
    const grade = select(choices("Grade", GRADES), this.#grade, (chosen) => {
      this.#grade = chosen;
    });
    return div(
      "gw-row gw-summary",
      span(
        "gw-cell",
        h("strong", {}, parts.length ? t("Import.Will", { what }) : t("Import.NoChange")),
        hasNew && h("small", {}, t("Import.Wearing", { count: wearing.length })),
      ),
      hasNew && labelled(t("Import.Condition"), grade),
      button(t("Import.Cancel"), () => this.#update(() => this.#clear())),
      button(t("Import.Submit"), () => this.#update(() => this.#submit(preview)), {
        className: "gw-primary",
        disabled: this.#waiting > 0,
      }),
    );
  }

  /** @param {Gearwear.PreviewReply} preview What the GM has agreed to. */
  async #submit({ digest, steps }) {
    const { perform, showTab } = this.#context;
    const scavenged = this.#grade === "new" ? null : this.#grade;
    const done = (/** @type {Gearwear.ChangeReply} */ entry) => {
      const items = [...this.#context.cache.tracked, ...steps.filter((step) => step.kind)];
      const isHidden = steps.some((step) => !step.party) && items.some((it) => it.party);
      return [t("Import.Done", entry), isHidden ? t("Import.NPCs") : ""].join(" ");
    };
    if (!(await perform({ type: "import", ...this.#request(), scavenged, digest }, done))) return;
    this.#clear();
    showTab("gear");
  }

  #clear() {
    this.#chosen = [];
    this.#review = this.#newReview();
    this.#grade = GRADES[0];
  }
}

/**
 * @param {File} a
 * @param {File} b
 */
function isSameFile(a, b) {
  return a.name === b.name && a.lastModified === b.lastModified && a.size === b.size;
}
