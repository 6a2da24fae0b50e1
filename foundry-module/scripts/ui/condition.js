/** An item's condition, and what came of an entry. Neither has any controls. */

import { h } from "./dom.js";
import { icon } from "./glyph.js";
import { amounts, t, words } from "./text.js";

/**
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
    h("span", { className: "gw-status" }, t(`Status.${view.status}`)),
  );
}

/** @param {Gearwear.View} view */
export function particulars({ notes, meter, gauge, status }) {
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
 * @param {{rolls: Gearwear.Roll[], spent?: Record<string, number>, gained?: Record<string, number>}} entry
 */
export function workings({ rolls, spent, gained }) {
  const shown = rolls.slice(-6).map(({ name, dice, faces, target }) => {
    const values = { name: words(name), dice, faces: faces.join(" "), target };
    return t(target === null ? "Roll.Plain" : "Roll.Against", values);
  });
  const proceeds = amounts(gained).map((amount) => t("Quote.Gain", { amount }));
  return [...(rolls.length > shown.length ? ["…"] : []), ...shown, ...amounts(spent), ...proceeds].join(
    " · ",
  );
}
