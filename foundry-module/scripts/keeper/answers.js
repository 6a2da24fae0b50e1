/** Puts other tabs' requests to the server. Any player can read the answer, so no secret is in it. */

import { Refusal } from "../net/link.js";
import { objection } from "../table/authority.js";
import { broadcast } from "../table/channel.js";
import { hasConsent } from "../table/consent.js";
import { checkpoint } from "../table/settings.js";
import { ruleSet } from "../ui/catalog.js";
import { reason, t } from "../ui/text.js";

/**
 * @param {import("../net/link.js").Link} link
 * @param {Loose} question
 * @param {User.Implementation} sender
 */
export async function answer(link, { id, request }, sender) {
  try {
    const message =
      objection(sender, request, hasConsent(sender, request)) ?? (await gmOnly(link, request, sender));
    if (message) throw new Refusal({ code: "unauthorized", message });
    const { gm: _, ...reply } = await link.request(request);
    broadcast("answer", { id, reply });
  } catch (error) {
    const { code = "invalid", details = {} } = error instanceof Refusal ? error : {};
    broadcast("answer", { id, error: { ...details, code, message: reason(error) } });
  }
}

/**
 * @param {import("../net/link.js").Link} link
 * @param {Gearwear.Request} request
 * @param {User.Implementation} sender
 */
async function gmOnly(link, { type, action, with: given }, sender) {
  if (type !== "act" || sender.isGM) return null;
  const rules = await ruleSet(link, checkpoint().world?.ruleset ?? "");
  const about = rules.actions[action];
  const overreaches = Object.keys(given ?? {}).some((name) => about?.with.properties[name]?.gm_only);
  return about?.gm_only || overreaches ? t("Refused.GMOnly") : null;
}
