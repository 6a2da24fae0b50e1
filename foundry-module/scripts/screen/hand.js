/** Shows the table a hand that was drawn as a test, as a roll of dice would be shown. */

import { actorOf } from "../table/mirror.js";
import { h } from "../ui/dom.js";
import { t } from "../ui/text.js";

const CARD_PIXELS = 52;

/**
 * @param {Gear} gear
 * @param {import("../table/deck.js").Drawn[]} hand
 */
export function showHand({ document }, hand) {
  const actor = actorOf(document);
  const faces = hand.map(
    ({ code, image }) => image && h("img", { src: image, alt: code, width: CARD_PIXELS }),
  );
  const content = h(
    "div",
    { className: "gearwear gw-stack" },
    h("div", { className: "gw-row" }, faces),
    h("span", {}, t("Deck.Hand", { cards: hand.map(({ code }) => code).join(" ") })),
  );
  const isOpen = !game.user.isGM || document.hasPlayerOwner;
  const message = {
    content: content.outerHTML,
    speaker: ChatMessage.getSpeaker({ actor: actor ?? undefined }),
    whisper: isOpen ? [] : game.users.filter((user) => user.isGM).map((user) => user.id),
  };
  ChatMessage.create(/** @type {Loose} */ (message)).catch(console.warn);
}
