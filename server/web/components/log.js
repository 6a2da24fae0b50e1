/** Use, Hit and Log trip, for what the tabletop does not report by itself. */

import { reason, t } from "../i18n/text.js";
import { button, div, fill, h, labelled, select } from "./dom.js";

/** @type {(Gearwear.Kind | null)[]} */
const ATTACKS = ["firearm", "bow", "melee"];
/** @type {(Gearwear.Kind | null)[]} */
const WORN = ["armor", "shield"];
const DAMAGE_TYPES = ["piercing", "slashing", "bludgeoning", "ballistic", "heat", "other"];

/**
 * @typedef {object} EventSink
 * @property {(event: Gearwear.ItemRequest<"use" | "hit" | "travel">) => unknown} record Throws to say why it will not.
 * @property {() => boolean} isOnline
 */

/**
 * Make the function that draws an item's Use, Hit and Log trip controls.
 * @param {EventSink} sink
 * @returns {(view: Gearwear.View, automatic: string[]) => HTMLElement} It keeps what was typed.
 */
export function logControls(sink) {
  const amount = (/** @type {number} */ value, step = "any") =>
    h("input", { type: "number", min: 0, step, value, required: true });
  const [rounds, hours, damage, km] = [amount(1, "1"), amount(1), amount(1), amount(10)];
  hours.max = "24";
  const offRoad = h("input", { type: "checkbox" });
  const type = select(
    DAMAGE_TYPES.map((name) => [name, t(`Damage.${name}`)]),
    DAMAGE_TYPES[0],
    () => {},
  );
  const element = div("gw-log");
  const receipt = h("p", { "aria-live": "polite", hidden: true });
  let last = { name: "", count: 0 };

  /**
   * Record an event and say so. Most change nothing that shows, so repeats are numbered.
   * @param {string} name
   * @param {Gearwear.ItemRequest<"use" | "hit" | "travel">} event
   */
  const record = async (name, event) => {
    try {
      await sink.record(event);
    } catch (error) {
      Object.assign(receipt, { hidden: false, className: "gw-error" });
      return fill(receipt, reason(error));
    }
    last = { name, count: last.name === name ? last.count + 1 : 1 };
    const done = t(last.count > 1 ? "Log.Again" : "Log.Done", { what: t(`Log.${name}`), count: last.count });
    Object.assign(receipt, { hidden: false, className: "gw-hint" });
    fill(receipt, done, !sink.isOnline() && ` ${t("Log.Waiting")}`);
  };

  /**
   * @param {string} name
   * @param {Record<string, HTMLInputElement | HTMLSelectElement>} inputs
   * @param {() => Gearwear.ItemRequest<"use" | "hit" | "travel">} event
   */
  const line = (name, inputs, event) => {
    const log = () => Object.values(inputs).every((input) => input.reportValidity()) && record(name, event());
    const fields = Object.entries(inputs).map(([label, input]) => labelled(t(`Log.${label}`), input));
    return div("gw-row", button(t(`Log.${name}`), log), fields);
  };
  const use = (/** @type {Gearwear.Kind | null} */ kind) => {
    /** @type {Record<string, HTMLInputElement>} */
    const inputs = {};
    if (kind === "firearm") inputs.rounds = rounds;
    if (!ATTACKS.includes(kind)) inputs.hours = hours;
    const amounts = Object.entries(inputs);
    // A use that waited for the server was made all the same, even if an earlier one jams the item.
    return line("Use", inputs, () => ({
      type: "use",
      happened: true,
      ...Object.fromEntries(amounts.map(([name, { value }]) => [name, Number(value)])),
    }));
  };
  const hit = () =>
    line("Hit", { damage, type }, () => ({
      type: "hit",
      damage: Number(damage.value),
      damage_types: [type.value],
    }));
  const trip = () =>
    line("Trip", { km, offRoad }, () => ({
      type: "travel",
      km: Number(km.value),
      off_road: offRoad.checked,
    }));

  let shownStatus = "";
  return ({ kind, status }, automatic) => {
    // "It is jammed" must not outlast the jam.
    if (status !== shownStatus && receipt.className === "gw-error") receipt.hidden = true;
    shownStatus = status;
    const isUseAutomatic = automatic.includes("attacks") && ATTACKS.includes(kind);
    const isUsed = kind !== "vehicle" && !WORN.includes(kind) && !isUseAutomatic;
    fill(
      element,
      status !== "destroyed" && [
        kind === "vehicle" && trip(),
        isUsed && use(kind),
        !automatic.includes("damage") && hit(),
      ],
    );
    if (element.childElementCount) element.append(receipt);
    return element;
  };
}
