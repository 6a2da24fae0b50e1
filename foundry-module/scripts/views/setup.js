/** The GM's window: paste the pairing string, choose the rule set. */

import { fetchRuleSets } from "#web/client/catalog.js";
import { button, div, fill, h, hint, labelled } from "#web/components/dom.js";
import { RulesForm } from "#web/components/rules-form.js";
import { reason, t } from "#web/i18n/text.js";
import { ID, isSetUp, pairing, recall, remember } from "../documents/settings.js";
import { serverTime } from "../sync/clock.js";
import { connection } from "../sync/connection.js";
import { confirm, inform, warn } from "../sync/dialogs.js";
import { host } from "../sync/host.js";
import { eraseEverything } from "../sync/lead/erase.js";
import { answerProbes } from "./self-check/probes.js";
import { openCheck } from "./self-check/report.js";
import { PlainWindow, showWindow } from "./window.js";

const WINDOW = "gearwear-setup";

/** Add the window to Foundry's settings. */
export function installSetup() {
  Hooks.once("ready", answerProbes);
  game.settings.registerMenu(ID, "setup", {
    name: "GEARWEAR.Setup.Name",
    label: "GEARWEAR.Setup.Label",
    hint: "GEARWEAR.Setup.Hint",
    icon: "fa-solid fa-screwdriver-wrench",
    type: SetupWindow,
    restricted: true,
  });
}

/** Open the window the first time that a GM joins. After that, the indicator is the reminder. */
export function offerSetup() {
  if (isSetUp() || pairing() || recall("setup").offered) return;
  remember("setup", { offered: true });
  openSetup();
}

/** Open the set-up window. */
export function openSetup() {
  return showWindow(WINDOW, () => new SetupWindow());
}

class SetupWindow extends PlainWindow {
  static DEFAULT_OPTIONS = { ...PlainWindow.DEFAULT_OPTIONS, id: WINDOW, classes: [] };

  #status = h("p", { role: "status" });
  #rules = div("gw-stack");
  #upkeep = div(
    "gw-row",
    button(t("Setup.Today"), countFromToday, { title: t("Setup.TodayHint") }),
    button(t("Erase.Button"), () => this.#erase(), { className: "gw-danger" }),
  );
  /** @type {object | null} The connection whose rules are on show. */
  #shownFor = null;

  constructor() {
    super();
    const input = h("input", {
      type: "text",
      className: "gw-masked",
      autocomplete: "off",
      spellcheck: false,
      value: pairing(),
    });
    const connect = () =>
      connection.pair(input.value.trim()).catch((error) => this.#showStatus(reason(error), "gw-error"));
    input.addEventListener("paste", () => setTimeout(connect));
    input.addEventListener("keydown", ({ key }) => key === "Enter" && connect());
    fill(
      this.body,
      h("h3", {}, t("Setup.Server")),
      hint(t("Setup.How")),
      div("gw-pairing", labelled(t("Setup.Pairing"), input), button(t("Setup.Connect"), connect)),
      this.#status,
      this.#rules,
      div("gw-row", button(t("Check.Button"), openCheck), this.#upkeep),
    );
  }

  /** @override */
  get title() {
    return t("Setup.Name");
  }

  /** @override */
  get hooks() {
    return ["gearwear.status", "gearwear.refresh"];
  }

  /** @override */
  draw() {
    const { client, records, problem, leadTab } = connection;
    if (problem) this.#showStatus(problem, "gw-error");
    else if (records) this.#showStatus(t("Setup.Connected"), "gw-good");
    else this.#showStatus(client ? t("Setup.Connecting") : "", "gw-hint");
    // Until a disagreement is settled, the server's rules may not be the ones that stand.
    const settled = leadTab && !leadTab.isAgreed ? null : records;
    if (settled !== this.#shownFor) {
      this.#shownFor = settled;
      fill(this.#rules);
      if (settled) this.#showRules(settled).catch((error) => this.#showStatus(reason(error), "gw-error"));
    }
    this.#upkeep.hidden = !isSetUp();
  }

  /** @param {import("../sync/records.js").Records} records */
  async #showRules(records) {
    const form = new RulesForm(host, await fetchRuleSets(host), records.world, () => {
      inform(t("Setup.Done"));
      this.close();
    });
    if (this.#shownFor === records) fill(this.#rules, h("h3", {}, t("Setup.Rules")), form.element);
  }

  async #erase() {
    if (!(await confirm(t("Erase.Question")))) return;
    await this.close();
    await eraseEverything();
    inform(t("Erase.Done"));
  }

  /**
   * @param {string} text
   * @param {string} className
   */
  #showStatus(text, className) {
    Object.assign(this.#status, { textContent: text, className });
  }
}

function countFromToday() {
  host.request({ type: "advance", to: serverTime(), skip: true }).then(
    () => inform(t("Setup.TodayDone")),
    (error) => warn(reason(error)),
  );
}
