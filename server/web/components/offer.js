/** An action as the panel offers it. */

import { costs, dotted, number, percent, t } from "../i18n/text.js";
import { button, div, h, span } from "./dom.js";
import { fields } from "./fields.js";

/**
 * One action's button, with its target, odds and cost, or the reason why not.
 * @param {Gearwear.Quote} quote
 * @param {Gearwear.ActionInfo} action
 * @param {object} controls
 * @param {boolean} controls.busy
 * @param {Loose} controls.parameters
 * @param {(name: string, value: unknown) => unknown} controls.adjust
 * @param {() => unknown} controls.act
 * @param {(() => unknown) | null} controls.topUp
 */
export function offer(quote, action, { busy, parameters, adjust, act, topUp }) {
  const { available, shortage, why_not: whyNot, advice, asks } = quote;
  return h(
    "div",
    { className: "gw-offer", "data-offer": quote.action },
    button(action.label, act, {
      className: action.destructive ? "gw-act gw-danger" : "gw-act",
      title: [action.description, advice].filter(Boolean).join("\n"),
      disabled: !available,
      "aria-disabled": busy || null, // A disabled button would lose the keyboard's focus.
    }),
    h(
      "div",
      {},
      (available || shortage) && div("gw-quote", figures(quote) || span("gw-hint", action.description)),
      whyNot && div("gw-hint", whyNot, " "),
      shortage && topUp && button(t("Quote.TopUp", { count: number(shortage.missing) }), topUp),
    ),
    asks.length > 0 && fields(action.with, parameters, adjust, { names: asks, part: quote.action }),
  );
}

/**
 * A quote's target, odds and costs, in one line.
 * @param {Gearwear.Quote} quote
 */
function figures({ rolls, success, harm, spent, gained }) {
  const check = rolls.find(({ name }) => name === "check") ?? rolls[0];
  return dotted(
    check && check.target !== null && t("Quote.Target", { target: check.target }),
    success !== null && t("Quote.Success", { chance: percent(success) }),
    harm > 0 && harm < 1 && t("Quote.Harm", { chance: percent(harm) }),
    ...costs(spent, gained),
  );
}
