/** The party's gear on one screen. It knows nothing of where it is mounted. */

import { fetchRuleSets } from "../client/catalog.js";
import { choices, ENVIRONMENTS } from "../components/choices.js";
import { button, deferredRedraw, div, fill, h, labelled, select, span } from "../components/dom.js";
import { undo } from "../components/undo.js";
import { reason, t } from "../i18n/text.js";
import { Downtime } from "./downtime.js";
import { Imports } from "./imports.js";
import { Party } from "./party.js";
import { RulesScreen } from "./rules-screen.js";

const DAY = 86_400;
const MOST_FACTS = 4;

/** @typedef {{element: HTMLElement, show(keys: string[] | null): void}} Screen One tab's content. */

/** The tabs, and the header, banner and message that they share. */
export class Workshop {
  element = div("gearwear gw-workshop");
  #header = h("header", { className: "gw-bar" });
  #banner = h("p", { className: "gw-banner", role: "alert" });
  #main = div("gw-main");
  #toast = h("div", { className: "gw-toast", role: "status" });
  #drawHeader = deferredRedraw(this.#header, () => this.#redrawHeader());
  #tab = "gear";
  /** @type {Gearwear.ScreenContext} */
  #context;
  /** @type {Record<string, Screen>} */
  #screens;

  /** @param {Gearwear.WorkshopOptions} options */
  constructor(options) {
    const { host, cache } = options;
    this.#context = {
      ...options,
      ruleSets: [],
      rules: () => this.#context.ruleSets.find(({ id }) => id === cache.world?.ruleset),
      perform: (request, done) => this.#perform(request, done),
      notify: (text) => this.#notify(text),
      showTab: (tab) => this.#showTab(tab),
    };
    this.#screens = { gear: new Party(this.#context) };
    if (host.isGM) {
      const imports = new Imports(this.#context);
      Object.assign(this.#screens, {
        downtime: new Downtime(this.#context),
        rules: new RulesScreen(this.#context),
        import: imports,
      });
      this.#takeDrops(imports);
    }
    fill(this.element, this.#header, this.#banner, this.#main, this.#toast);
    cache.changed = (keys) => this.#update(keys);
    this.#update(null);
  }

  /** @param {string[] | null} keys */
  #update(keys) {
    const { host, cache, ruleSets } = this.#context;
    fill(this.#banner, cache.problem && t("Workshop.Offline", { why: cache.problem }));
    if (cache.world && !cache.problem && !ruleSets.length) {
      fetchRuleSets(host).then(
        (found) => {
          this.#context.ruleSets = found;
          this.#update(null);
        },
        () => {}, // The server is away. Its return causes another update, which tries again.
      );
    }
    if (cache.world && !cache.world.ruleset && host.isGM) this.#tab = "rules";
    this.#drawHeader();
    if (!cache.world?.ruleset && this.#tab !== "rules") {
      const isLoading = !cache.world && host.isGM;
      fill(
        this.#main,
        h("p", { className: "gw-empty" }, t(isLoading ? "Workshop.Loading" : "Workshop.NoRules")),
      );
      return;
    }
    const screen = this.#screens[this.#tab];
    if (screen.element.parentElement !== this.#main) fill(this.#main, screen.element);
    screen.show(keys);
  }

  /** @param {string} tab */
  #showTab(tab) {
    this.#tab = tab;
    this.#update(null);
  }

  #redrawHeader() {
    const { host, cache, endDay } = this.#context;
    const { world } = cache;
    this.#header.hidden = !host.isGM || !world?.ruleset;
    if (!world) return;
    const tabs = Object.keys(this.#screens).map((tab) =>
      button(t(`Workshop.Tab.${tab}`), () => this.#showTab(tab), {
        "aria-current": tab === this.#tab ? "page" : null,
      }),
    );
    const environments = select(choices("Environment", ENVIRONMENTS), world.environment, (environment) =>
      this.#perform({ type: "configure", environment }),
    );
    const untilMidnight = () =>
      this.#perform({ type: "advance", seconds: DAY - (world.clock % DAY) }, t("Workshop.DayEnded"));
    fill(
      this.#header,
      h("nav", {}, tabs),
      div(
        "gw-row",
        labelled(t("Correct.Environment"), environments),
        button(t("Workshop.NewScene"), () => this.#perform({ type: "end_scene" }, t("Workshop.SceneEnded"))),
        button(t("Workshop.EndDay"), endDay ?? untilMidnight),
        !endDay && h("strong", {}, t("Workshop.Day", { day: Math.floor(world.clock / DAY) + 1 })),
      ),
    );
  }

  /** @type {Gearwear.ScreenContext["perform"]} */
  async #perform(request, done) {
    const { host, cache } = this.#context;
    try {
      const entry = await host.request(request);
      if (!done) return entry;
      const facts = entry.facts.map(({ item, text }) => `${cache.items.get(item)?.name}: ${text}`);
      const more = facts.length > MOST_FACTS ? t("Card.More", { count: facts.length - MOST_FACTS }) : "";
      const reverse = () =>
        undo(host, entry.entry).then(
          (undone) => undone && this.#notify(t("Undo.Done")),
          (error) => this.#notify(reason(error), { isError: true }),
        );
      const lead = typeof done === "string" ? done : done(entry);
      this.#notify([lead, ...facts.slice(0, MOST_FACTS), more].join(" "), { reverse });
      return entry;
    } catch (error) {
      this.#notify(reason(error), { isError: true });
      this.#update(null); // Put the saved values back in place of what was typed.
      return null;
    }
  }

  /**
   * Show a message. It stays until it is dismissed or replaced, since it may hold the only Undo.
   * @param {string} text
   * @param {{isError?: boolean, reverse?: () => unknown}} [options]
   */
  #notify(text, { isError = false, reverse } = {}) {
    fill(
      this.#toast,
      span(isError ? "gw-error" : "", text),
      reverse && button(t("Undo.Button"), reverse),
      button("×", () => fill(this.#toast), { "aria-label": t("Workshop.Dismiss") }),
    );
  }

  /**
   * Import the files that are dropped anywhere on the Workshop.
   * @param {Imports} imports
   */
  #takeDrops(imports) {
    const hasFiles = (/** @type {DragEvent} */ { dataTransfer }) => dataTransfer?.types.includes("Files");
    this.element.addEventListener("dragover", (event) => hasFiles(event) && event.preventDefault());
    this.element.addEventListener("drop", (event) => {
      if (!hasFiles(event)) return;
      event.preventDefault();
      event.stopPropagation();
      this.#showTab("import");
      imports.read([...(event.dataTransfer?.files ?? [])]);
    });
  }
}
