/** Puts other tabs' requests to the server. Other players may overhear the answer, so no secret is in it. */

import { ruleSet } from "#web/client/catalog.js";
import { Refusal } from "#web/client/refusal.js";
import { reason, t } from "#web/i18n/text.js";
import { markTyped, objection } from "../../documents/permissions.js";
import { checkpoint } from "../../documents/settings.js";
import { sendTo } from "../channel.js";
import { hasConsent } from "../consent.js";

/**
 * @param {import("#web/client/websocket.js").Link} link
 * @param {Loose} question
 * @param {User.Implementation} sender
 */
export async function answer(link, { id, request: asked }, sender) {
  try {
    const request = markTyped(sender, asked);
    const message =
      objection(sender, request, hasConsent(sender, request)) ?? (await gmOnly(link, request, sender));
    // Leave may have run out while the answer was lost. The server then only repeats that answer.
    if (message && !(await isDone(link, request))) throw new Refusal({ code: "unauthorized", message });
    const { gm: _, ...reply } = await link.request(request);
    sendTo(sender, "answer", { id, reply });
  } catch (error) {
    const { code = "invalid", details = {} } = error instanceof Refusal ? error : {};
    sendTo(sender, "answer", { id, error: { ...details, code, message: reason(error) } });
  }
}

/**
 * @param {import("#web/client/websocket.js").Link} link
 * @param {Gearwear.Request} request
 */
async function isDone(link, { type, id }) {
  return type === "act" && Boolean(id) && (await link.request({ type: "outcome", target: id })).done;
}

/**
 * @param {import("#web/client/websocket.js").Link} link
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
