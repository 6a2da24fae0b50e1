/** Use, Hit and Log trip, for what the tabletop does not report by itself. */

import { button, fill, h, labelled, select } from "./dom.js";
import { t } from "./text.js";

const ATTACKS = ["firearm", "bow", "melee"];
const WORN = ["armor", "shield"];
const DAMAGE_TYPES = ["piercing", "slashing", "bludgeoning", "ballistic", "heat", "other"];

/**
 * @param {(event: Gearwear.Request) => unknown} send
 * @returns {(view: Gearwear.View, automatic: string[]) => HTMLElement} It keeps what was typed.
 */
export function logControls(send) {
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
  const element = h("div", { className: "gw-log" });

  /**
   * @param {string} name
   * @param {Record<string, HTMLInputElement | HTMLSelectElement>} inputs
   * @param {() => Gearwear.Request} event
   */
  const line = (name, inputs, event) => {
    const log = () => Object.values(inputs).every((input) => input.reportValidity()) && send(event());
    const fields = Object.entries(inputs).map(([label, input]) => labelled(t(`Log.${label}`), input));
    return h("div", { className: "gw-row" }, button(t(`Log.${name}`), log), fields);
  };
  const use = (/** @type {string} */ kind) => {
    if (kind === "firearm")
      return line("Use", { rounds }, () => ({ type: "use", rounds: Number(rounds.value) }));
    if (ATTACKS.includes(kind)) return line("Use", {}, () => ({ type: "use" }));
    return line("Use", { hours }, () => ({ type: "use", hours: Number(hours.value) }));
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

  return ({ kind, status }, automatic) => {
    const isUsed =
      kind !== "vehicle" &&
      !WORN.includes(kind) &&
      !(automatic.includes("attacks") && ATTACKS.includes(kind));
    fill(
      element,
      status !== "destroyed" && [
        kind === "vehicle" && trip(),
        isUsed && use(kind),
        !automatic.includes("damage") && hit(),
      ],
    );
    return element;
  };
}
