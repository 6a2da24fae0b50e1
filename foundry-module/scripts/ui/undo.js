import { Refusal } from "../net/link.js";
import { t, words } from "./text.js";

/**
 * Take back an entry. If later ones depend on it, the GM is shown which, and may take them all.
 * @param {Gearwear.Desk} desk
 * @param {string} target
 */
export async function undo(desk, target) {
  try {
    await desk.request({ type: "undo", target });
  } catch (error) {
    if (!(error instanceof Refusal && error.details.dependents)) throw error;
    const lines = error.details.dependents.map((/** @type {Loose} */ { cause, action, names, facts }) =>
      [`${words(action ?? cause)}${names.length ? `: ${names.join(", ")}` : ""}.`, ...facts].join(" "),
    );
    if (await desk.confirm(`${error.message} ${t("Undo.All")}`, lines)) {
      await desk.request({ type: "undo", target, cascade: true });
    }
  }
}
