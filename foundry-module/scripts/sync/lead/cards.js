/** Posts a chat card for an entry that the table should hear of. Its id derives from the entry, so there are never two. */

import { derivedId } from "#web/client/ids.js";
import { isTracked } from "#web/client/items.js";
import { headline, rollsAndCosts } from "#web/components/condition.js";
import { div, h, hint } from "#web/components/dom.js";
import { causeName, counted, dotted, t } from "#web/i18n/text.js";
import { documentAt, holderOf, isInFoundry } from "../../documents/keys.js";
import { ID } from "../../documents/settings.js";

const MOST_LISTED = 8;
const LATE = ["use", "hit", "struck", "travel"];
const AUDIENCES = ["table", "gm"];

/**
 * Post an entry's cards, one for the table and one for the GM, and mark those of the entries that it undid.
 * @param {Gearwear.ChangeReply} entry
 * @param {string} ledger
 */
export async function postCards(entry, ledger) {
  const idFor = (/** @type {string} */ id, /** @type {string} */ audience) =>
    derivedId(`${ledger} ${id} ${audience}`);
  for (const id of entry.undone ?? []) {
    for (const audience of AUDIENCES) {
      await game.messages.get(idFor(id, audience))?.setFlag(ID, "undone", true);
    }
  }
  if (!entry.notable || entry.undone) return;

  const mentioned = new Set((entry.facts.length ? entry.facts : entry.rolls).map(({ item }) => item));
  const concerned = entry.items.filter(isTracked).filter(({ item }) => mentioned.has(item));
  // A late event also changes the record that an item had before it changed hands. Name only the present one.
  const present = concerned.filter(({ item }) => !isInFoundry(item) || documentAt(item));
  const items = LATE.includes(entry.cause) && present.length ? present : concerned;
  const shared = entry.private ? [] : items.filter(isKnownToPlayers);
  const hidden = items.filter((item) => !shared.includes(item));
  for (const [audience, listed] of Object.entries({ table: shared, gm: hidden })) {
    const _id = idFor(entry.entry, audience);
    const isWanted = listed.length || (audience === "gm" && !items.length);
    if (!isWanted || game.messages.has(_id)) continue;
    const message = {
      _id,
      content: inert(card(entry, listed)).outerHTML,
      speaker: { alias: t("Title") },
      whisper: audience === "gm" ? game.users.filter((user) => user.isGM).map((user) => user.id) : [],
      flags: { [ID]: { entry: entry.entry } },
    };
    await ChatMessage.create(message, { keepId: true });
  }
}

/**
 * Whether any player may see an item.
 * @param {Gearwear.TrackedItem} item
 */
function isKnownToPlayers({ item, party }) {
  const document = documentAt(holderOf(item));
  if (!document) return party;
  return game.users.some((user) => !user.isGM && document.testUserPermission(user, "OBSERVER"));
}

/**
 * The content of a card about some of an entry's items.
 * @param {Gearwear.ChangeReply} entry
 * @param {Gearwear.TrackedItem[]} items
 */
function card(entry, items) {
  const lines = items.slice(0, MOST_LISTED).map((item) => {
    const about = (/** @type {{item: string}} */ each) => each.item === item.item;
    const own = documentAt(item.item);
    const name = own?.uuid === item.item ? own.name : item.name;
    const line = headline({ ...item, name }, { named: true });
    line.querySelector("svg")?.remove(); // Foundry may strip it, so it is drawn at each showing.
    line.dataset.gauge = String(item.gauge);
    const facts = entry.facts.filter(about).map(({ text }) => text);
    const details =
      entry.items.length === 1
        ? rollsAndCosts(entry)
        : rollsAndCosts({ rolls: entry.rolls.filter(about), typed: entry.typed });
    const owner = item.owner !== item.name && item.owner;
    return h("div", {}, line, h("p", {}, facts.join(" ")), hint(dotted(entry.worker ?? owner, details)));
  });
  const more = items.length - lines.length;
  let heading = "";
  if (entry.days) heading = counted("Card.Days", entry.days);
  else if (entry.jobs) heading = t("Card.Work");
  else if (!items.length) heading = causeName(entry.cause);
  return div(
    "gearwear gw-card",
    heading && h("strong", {}, heading),
    lines,
    more > 0 && hint(t("Card.More", { count: more })),
  );
}

/**
 * Split an element's text so that Foundry finds no `[[1d6]]` or `@UUID[…]` in it to make into a roll or a
 * link.
 * @param {HTMLElement} element
 */
function inert(element) {
  for (const node of [...element.childNodes]) {
    if (node.nodeType !== Node.TEXT_NODE) inert(/** @type {HTMLElement} */ (node));
    else {
      const pieces = String(node.textContent).split(/([[@])/);
      node.replaceWith(...pieces.map((piece, index) => (index % 2 ? h("span", {}, piece) : piece)));
    }
  }
  return element;
}
