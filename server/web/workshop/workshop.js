/** The party's gear on one screen. It knows nothing of where it is mounted. */

import { fetchRuleSets } from "../client/catalog.js";
import { choices, ENVIRONMENTS } from "../components/choices.js";
import { button, fill, h, labelled, select, unobtrusively } from "../components/dom.js";
import { undo } from "../components/undo.js";
import { reason, t } from "../i18n/text.js";
import { Downtime } from "./downtime.js";
import { Imports } from "./imports.js";
import { Party } from "./party.js";
import { RulesScreen } from "./rules-screen.js";

const DAY = 86_400;
const MOST_FACTS = 4;

/**
 * @typedef {object} Host
 * @property {Gearwear.Desk} desk
 * @property {import("./world-cache.js").Shelf} shelf
 * @property {(key: string) => import("../components/panel.js").GearPanel} panel
 * @property {(item: Gearwear.Item) => boolean} isOurs Whether its name and owner are set here, and not in a tabletop.
 * @property {(rules: Gearwear.RuleSet) => Gearwear.Hand[]} hands Who works in downtime, until the GM says otherwise.
 * @property {() => unknown} [endDay] For a host with a clock of its own.
 */

/**
 * What each screen is given.
 * @typedef {object} Tools
 * @property {Gearwear.RuleSet[]} ruleSets
 * @property {() => Gearwear.RuleSet | undefined} rules
 * @property {(request: Gearwear.Request, done?: string | ((entry: Loose) => string)) => Promise<Loose | null>} perform Says what came of it.
 * @property {(text: string) => void} say
 * @property {(tab: string) => void} go
 *
 * @typedef {Host & Tools} Bench
 * @typedef {{element: HTMLElement, show(keys: string[] | null): void}} Screen
 */

export class Workshop {
  element = h("div", { className: "gearwear gw-workshop" });
  #header = h("header", { className: "gw-bar" });
  #banner = h("p", { className: "gw-banner", role: "alert" });
  #main = h("div", { className: "gw-main" });
  #toast = h("div", { className: "gw-toast", role: "status" });
  #drawHeader = unobtrusively(this.#header, () => this.#redrawHeader());
  #tab = "gear";
  /** @type {Bench} */
  #bench;
  /** @type {Record<string, Screen>} */
  #screens;

  /** @param {Host} host */
  constructor(host) {
    const { desk, shelf } = host;
    this.#bench = {
      ...host,
      ruleSets: [],
      rules: () => this.#bench.ruleSets.find(({ id }) => id === shelf.world?.ruleset),
      perform: (request, done) => this.#perform(request, done),
      say: (text) => this.#say(text),
      go: (tab) => this.#go(tab),
    };
    this.#screens = { gear: new Party(this.#bench) };
    if (desk.isGM) {
      const imports = new Imports(this.#bench);
      Object.assign(this.#screens, {
        downtime: new Downtime(this.#bench),
        rules: new RulesScreen(this.#bench),
        import: imports,
      });
      this.#takeDrops(imports);
    }
    fill(this.element, this.#header, this.#banner, this.#main, this.#toast);
    shelf.changed = (keys) => this.#update(keys);
    this.#update(null);
  }

  /** @param {string[] | null} keys */
  #update(keys) {
    const { desk, shelf, ruleSets } = this.#bench;
    fill(this.#banner, shelf.trouble && t("Workshop.Offline", { why: shelf.trouble }));
    if (shelf.world && !shelf.trouble && !ruleSets.length) {
      fetchRuleSets(desk).then(
        (found) => {
          this.#bench.ruleSets = found;
          this.#update(null);
        },
        () => {}, // The server's return is another update.
      );
    }
    if (shelf.world && !shelf.world.ruleset && desk.isGM) this.#tab = "rules";
    this.#drawHeader();
    if (!shelf.world?.ruleset && this.#tab !== "rules") {
      fill(
        this.#main,
        h(
          "p",
          { className: "gw-empty" },
          t(shelf.world || !desk.isGM ? "Workshop.NoRules" : "Workshop.Loading"),
        ),
      );
      return;
    }
    const screen = this.#screens[this.#tab];
    if (screen.element.parentElement !== this.#main) fill(this.#main, screen.element);
    screen.show(keys);
  }

  /** @param {string} tab */
  #go(tab) {
    this.#tab = tab;
    this.#update(null);
  }

  #redrawHeader() {
    const { desk, shelf, endDay } = this.#bench;
    const { world } = shelf;
    this.#header.hidden = !desk.isGM || !world?.ruleset;
    if (!world) return;
    const tabs = Object.keys(this.#screens).map((tab) =>
      button(t(`Workshop.Tab.${tab}`), () => this.#go(tab), {
        "aria-current": tab === this.#tab ? "page" : null,
      }),
    );
    const environments = select(choices("Environment", ENVIRONMENTS), world.environment, (environment) =>
      this.#perform({ type: "configure", environment }),
    );
    const midnight = { type: "advance", seconds: DAY - (world.clock % DAY) };
    fill(
      this.#header,
      h("nav", {}, tabs),
      h(
        "div",
        { className: "gw-row" },
        labelled(t("Correct.Environment"), environments),
        button(t("Workshop.NewScene"), () => this.#perform({ type: "end_scene" }, t("Workshop.SceneEnded"))),
        button(t("Workshop.EndDay"), endDay ?? (() => this.#perform(midnight, t("Workshop.DayEnded")))),
        !endDay && h("strong", {}, t("Workshop.Day", { day: Math.floor(world.clock / DAY) + 1 })),
      ),
    );
  }

  /** @type {Tools["perform"]} */
  async #perform(request, done) {
    const { desk, shelf } = this.#bench;
    try {
      const entry = await desk.request(request);
      if (!done) return entry;
      /** @type {string[]} */
      const facts = entry.facts.map(
        (/** @type {Gearwear.Fact} */ { item, text }) => `${shelf.items.get(item)?.name}: ${text}`,
      );
      const more = facts.length > MOST_FACTS ? t("Card.More", { count: facts.length - MOST_FACTS }) : "";
      const reverse = () =>
        undo(desk, entry.entry).then(
          (undone) => undone && this.#say(t("Undo.Done")),
          (error) => this.#say(reason(error), { isError: true }),
        );
      this.#say(
        [typeof done === "string" ? done : done(entry), ...facts.slice(0, MOST_FACTS), more].join(" "),
        { reverse },
      );
      return entry;
    } catch (error) {
      this.#say(reason(error), { isError: true });
      this.#update(null); // Whatever was typed goes back to what is so.
      return null;
    }
  }

  /**
   * It stays until it is dismissed or replaced, since it may hold the only Undo.
   * @param {string} text
   * @param {{isError?: boolean, reverse?: () => unknown}} [options]
   */
  #say(text, { isError = false, reverse } = {}) {
    fill(
      this.#toast,
      h("span", { className: isError ? "gw-error" : "" }, text),
      reverse && button(t("Undo.Button"), reverse),
      button("×", () => fill(this.#toast), { "aria-label": t("Workshop.Dismiss") }),
    );
  }

  /** @param {Imports} imports */
  #takeDrops(imports) {
    const hasFiles = (/** @type {DragEvent} */ { dataTransfer }) => dataTransfer?.types.includes("Files");
    this.element.addEventListener("dragover", (event) => hasFiles(event) && event.preventDefault());
    this.element.addEventListener("drop", (event) => {
      if (!hasFiles(event)) return;
      event.preventDefault();
      event.stopPropagation();
      this.#go("import");
      imports.read([...(event.dataTransfer?.files ?? [])]);
    });
  }
}
