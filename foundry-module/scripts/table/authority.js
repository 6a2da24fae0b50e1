/** What a player may ask of the server. The server trusts the GM's link, so this is the only check. */

import { OWN_ROLLS } from "../ui/own-dice.js";
import { t } from "../ui/text.js";
import { bearerOf } from "./mirror.js";

/**
 * An item may be gone by the time that its event arrives, so its owner's actor decides.
 * @param {User.Implementation} user
 * @param {unknown} key
 * @param {"OWNER" | "OBSERVER"} [level]
 */
export function holds(user, key, level = "OWNER") {
  if (user.isGM) return true;
  return (
    typeof key === "string" && Boolean(bearerOf(key.split(".Item.")[0])?.testUserPermission(user, level))
  );
}

/**
 * @param {User.Implementation} user
 * @param {Gearwear.Request} request
 * @param {boolean} [consented] Whether they have leave to work on another's gear.
 * @returns {string | null} Why not.
 */
export function objection(user, request, consented = false) {
  if (user.isGM) return null;
  const chosen = Object.keys({ ...request.rolls, ...request.natural });
  if (chosen.some((name) => !OWN_ROLLS.includes(name))) return t("Refused.Rolls");
  const owned = (/** @type {unknown} */ keys) =>
    Array.isArray(keys) && keys.every((key) => holds(user, key)) ? null : t("Refused.NotYours");
  switch (request.type) {
    case "catalog":
      return null;
    case "quote":
    case "history":
      return holds(user, request.item, "OBSERVER") ? null : t("Refused.NotYours");
    case "act":
      return consented ? null : owned([request.item]);
    case "use":
    case "hit":
    case "travel":
    case "retrace":
    case "copy":
    case "merge":
      return owned([request.item]);
    case "struck":
      return owned(request.worn);
    case "rest":
      return owned([request.owner_key]);
    case "sync":
      return request.only_new === true ? owned([request.uuid]) : t("Refused.GMOnly");
    case "archive":
      return owned(request.items) ?? (request.items.some(bearerOf) ? t("Refused.GMOnly") : null);
    default:
      return t("Refused.GMOnly");
  }
}
