/** The GM's window: paste the pairing string, choose the rule set. */

import { fetchRuleSets } from "#web/client/catalog.js";
import { button, fill, h, labelled } from "#web/components/dom.js";
import { RulesForm } from "#web/components/rules-form.js";
import { reason, t } from "#web/i18n/text.js";
import { ID, isSetUp, pairing, recall, remember } from "../documents/settings.js";
import { serverTime } from "../sync/clock.js";
import { bridge } from "../sync/connection.js";
import { confirm, inform, warn } from "../sync/dialogs.js";
import { desk } from "../sync/host.js";
import { eraseEverything } from "../sync/lead/erase.js";
import { answerProbes } from "./self-check/probes.js";
import { openCheck } from "./self-check/report.js";
import { PlainWindow, showWindow } from "./window.js";

const WINDOW = "gearwear-setup";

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

/** It opens by itself once. After that the indicator is the reminder. */
export function offerSetup() {
  if (isSetUp() || pairing() || recall("setup").offered) return;
  remember("setup", { offered: true });
  openSetup();
}

export function openSetup() {
  return showWindow(WINDOW, () => new SetupWindow());
}

class SetupWindow extends PlainWindow {
  static DEFAULT_OPTIONS = { ...PlainWindow.DEFAULT_OPTIONS, id: WINDOW, classes: [] };

  #status = h("p", { role: "status" });
  #rules = h("div", { className: "gw-stack" });
  #upkeep = h(
    "div",
    { className: "gw-row" },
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
      bridge.pair(input.value.trim()).catch((error) => this.#say(reason(error), "gw-error"));
    input.addEventListener("paste", () => setTimeout(connect));
    input.addEventListener("keydown", ({ key }) => key === "Enter" && connect());
    fill(
      this.body,
      h("h3", {}, t("Setup.Server")),
      h("p", { className: "gw-hint" }, t("Setup.How")),
      h(
        "div",
        { className: "gw-pairing" },
        labelled(t("Setup.Pairing"), input),
        button(t("Setup.Connect"), connect),
      ),
      this.#status,
      this.#rules,
      h("div", { className: "gw-row" }, button(t("Check.Button"), openCheck), this.#upkeep),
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
    const { link, records, trouble, keeper } = bridge;
    if (records && !trouble) this.#say(t("Setup.Connected"), "gw-good");
    else this.#say(trouble || (link ? t("Setup.Connecting") : ""), trouble ? "gw-error" : "gw-hint");
    // Until a disagreement is settled, the server's rules may not be the ones that stand.
    const settled = keeper && !keeper.isAgreed ? null : records;
    if (settled !== this.#shownFor) {
      this.#shownFor = settled;
      fill(this.#rules);
      if (settled) this.#showRules(settled).catch((error) => this.#say(reason(error), "gw-error"));
    }
    this.#upkeep.hidden = !isSetUp();
  }

  /** @param {import("../sync/records.js").Records} records */
  async #showRules(records) {
    const form = new RulesForm(desk, await fetchRuleSets(desk), records.world, () => {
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
  #say(text, className) {
    Object.assign(this.#status, { textContent: text, className });
  }
}

function countFromToday() {
  desk.request({ type: "advance", to: serverTime(), skip: true }).then(
    () => inform(t("Setup.TodayDone")),
    (error) => warn(reason(error)),
  );
}
