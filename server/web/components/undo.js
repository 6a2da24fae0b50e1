import { Refusal } from "../client/refusal.js";
import { causeName, t, words } from "../i18n/text.js";

/**
 * Take back an entry. If later ones depend on it, the GM is shown which, and may take them all.
 * @param {Gearwear.Desk} desk
 * @param {string} target
 */
export async function undo(desk, target) {
  try {
    return await desk.request({ type: "undo", target });
  } catch (error) {
    if (!(error instanceof Refusal && error.details.dependents)) throw error;
    const lines = error.details.dependents.map((/** @type {Loose} */ { cause, action, names, facts }) =>
      [
        `${action ? words(action) : causeName(cause)}${names.length ? `: ${names.join(", ")}` : ""}.`,
        ...facts,
      ].join(" "),
    );
    const agreed = await desk.confirm(`${error.message} ${t("Undo.All")}`, lines);
    return agreed ? desk.request({ type: "undo", target, cascade: true }) : null;
  }
}
