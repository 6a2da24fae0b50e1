/** Where the GM overrules a guess, or sets any value by hand. */

import { t, words } from "../i18n/text.js";
import { choices, ENVIRONMENTS, GRADES, KINDS } from "./choices.js";
import { button, div, h, hint, labelled, select } from "./dom.js";
import { emptied, fields } from "./fields.js";

const COUNT = { type: "integer", minimum: 0 };
const METERS = { properties: { uses: COUNT, rounds: COUNT, odometer_km: { ...COUNT, type: "number" } } };

/**
 * The list in which the GM says what an item is, or that it does not wear.
 * @param {Gearwear.Item} item
 * @param {(request: Gearwear.ItemRequest<"set" | "scavenge">) => unknown} send
 */
export function kindChoice(item, send) {
  const choose = (/** @type {Gearwear.Kind | ""} */ kind) =>
    send(kind ? { type: "set", kind, tracked: true } : { type: "set", tracked: false });
  const control = select(
    [["", t("Correct.Untracked")], ...choices("Kind", KINDS)],
    (item.tracked && item.kind) || "",
    choose,
  );
  return labelled(t("Correct.Kind"), control, item.why);
}

/**
 * The fields of "Set by hand".
 * @param {Gearwear.TrackedItem} item
 * @param {Loose | null} secrets Null in a browser that is not paired, and so is told none.
 * @param {Gearwear.RuleSetInfo} rules
 * @param {(request: Gearwear.ItemRequest<"set" | "scavenge">) => unknown} send
 */
export function corrections(item, secrets, rules, send) {
  const environments = select(
    [["", t("Correct.WorldsEnvironment")], ...choices("Environment", ENVIRONMENTS)],
    item.environment ?? "",
    (environment) => send({ type: "set", environment: environment || null }),
  );
  const setState = (/** @type {string} */ name, /** @type {unknown} */ value) =>
    send({ type: "set", state: { [name]: value ?? emptied(rules.state.properties[name]) } });
  const setTrait = (/** @type {string} */ name, /** @type {unknown} */ value) =>
    send({ type: "set", traits: { [name]: value ?? null } });
  const scavenge = (/** @type {Gearwear.Grade} */ grade) =>
    button(t(`Grade.${grade}`), () => send({ type: "scavenge", grade }));
  const names = Object.keys(rules.state.properties);
  const unknown = secrets ? [] : names.filter((name) => !(name in item.state));
  return [
    fields(rules.state, { ...item.state, ...secrets }, setState, {
      names: names.filter((name) => !unknown.includes(name)),
      part: "state",
    }),
    unknown.length > 0 &&
      h("p", { className: "gw-secret" }, t("Correct.Unknown", { names: unknown.map(words).join(", ") })),
    div("gw-row", t("Correct.Scavenge"), GRADES.map(scavenge)),
    hint(item.why),
    div("gw-fields", kindChoice(item, send), labelled(t("Correct.Environment"), environments)),
    fields(METERS, item.meters, (name, value) => send({ type: "set", meters: { [name]: value ?? 0 } }), {
      names: item.kind === "vehicle" ? ["odometer_km"] : ["uses", "rounds"],
      part: "meters",
    }),
    fields(rules.traits, item.traits, setTrait, { part: "traits" }),
  ];
}
