import { h, labelled, span } from "../components/dom.js";
import { number, t } from "../i18n/text.js";

/**
 * The party's stock, which the GM can edit, and whatever else the rules remember about them.
 * @param {Gearwear.ScreenContext} context
 */
export function stockControls({ host, cache: { world }, rules, perform }) {
  if (!world) return null;
  const lines = (rules()?.stock ?? []).map(({ key, label }) => {
    const held = world.stock[key] ?? 0;
    if (!host.isGM) return h("span", {}, `${label}: ${number(held)}`);
    const input = h("input", { type: "number", min: 0, step: "any", required: true, value: held });
    input.addEventListener(
      "change",
      () => input.reportValidity() && perform({ type: "stock", set: { [key]: Number(input.value) } }),
    );
    return labelled(label, input);
  });
  const notes = world.party_notes.map((note) => span("gw-tag", note));
  if (world.supplies === "tracked") return [lines, notes];
  return [lines.length > 0 && span("gw-hint", t("Party.Unlimited")), notes];
}
