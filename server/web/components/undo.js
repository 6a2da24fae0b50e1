import { Refusal } from "../client/refusal.js";
import { causeName, t, words } from "../i18n/text.js";

/**
 * Take back an entry. If later ones depend on it, the GM is shown which, and may take them all.
 * @param {Gearwear.Host} host
 * @param {string} target
 */
export async function undo(host, target) {
  try {
    return await host.request({ type: "undo", target });
  } catch (error) {
    if (!(error instanceof Refusal && error.details.dependents)) throw error;
    const lines = error.details.dependents.map(({ cause, action, names, facts }) => {
      let heading = action ? words(action) : causeName(cause);
      if (names.length) heading += `: ${names.join(", ")}`;
      return [`${heading}.`, ...facts].join(" ");
    });
    const agreed = await host.confirm(`${error.message} ${t("Undo.All")}`, lines);
    return agreed ? host.request({ type: "undo", target, cascade: true }) : null;
  }
}
