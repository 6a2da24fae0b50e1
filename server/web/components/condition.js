/** An item's condition, and what came of an entry. Neither has any controls. */

import { costs, dotted, t, words } from "../i18n/text.js";
import { h, span } from "./dom.js";
import { icon } from "./glyph.js";

const MOST_ROLLS = 6;

/**
 * One line with an item's status mark, condition and status.
 * @param {Gearwear.View} view
 * @param {{named?: boolean}} [options]
 */
export function headline(view, { named = false } = {}) {
  return h(
    "div",
    { className: "gw-headline", "data-status": view.status },
    icon(view),
    named && h("strong", { className: "gw-name" }, view.name),
    h(named ? "span" : "strong", { className: "gw-label" }, view.label),
    span("gw-status", t(`Status.${view.status}`)),
  );
}

/**
 * An item's gauge, notes and service meter.
 * @param {Gearwear.View} view
 */
export function conditionDetails({ notes, meter, gauge, status }) {
  const level = h("span");
  level.style.width = `${gauge * 100}%`;
  return [
    h("div", { className: "gw-gauge", "data-status": status, "aria-hidden": "true" }, level),
    h(
      "ul",
      { className: "gw-notes" },
      notes.map((note) => h("li", {}, note)),
      meter.text && h("li", { className: meter.due ? "gw-meter gw-due" : "gw-meter" }, meter.text),
    ),
  ];
}

/**
 * The rolls and costs of an entry or a line of history.
 * @param {Pick<Gearwear.HistoryRow, "rolls" | "typed" | "spent" | "gained">} entry
 */
export function rollsAndCosts({ rolls, typed = {}, spent, gained }) {
  const kept = rolls.filter((roll, index) => roll.typed || index >= rolls.length - MOST_ROLLS);
  const shown = kept.map((roll) => {
    const thrown = roll.faces.join(" ");
    const faces = roll.typed ? t("Roll.Typed", { value: thrown }) : thrown;
    return t(roll.target === null ? "Roll.Plain" : "Roll.Against", {
      ...roll,
      name: words(roll.name),
      faces,
    });
  });
  const ratings = Object.entries(typed).map(([name, value]) =>
    t("Roll.Typed", { value: `${words(name)} ${value}` }),
  );
  return dotted(rolls.length > shown.length && "…", ...shown, ...ratings, ...costs(spent, gained));
}
