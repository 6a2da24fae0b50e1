/** Posts a chat card for an entry that the table should hear of. Its id derives from the entry, so there are never two. */

import { derivedId } from "#web/client/ids.js";
import { headline, workings } from "#web/components/condition.js";
import { h } from "#web/components/dom.js";
import { causeName, counted, t } from "#web/i18n/text.js";
import { bearerOf, holderOf, isInFoundry } from "../../documents/keys.js";
import { ID } from "../../documents/settings.js";

const MOST_LISTED = 8;
const LATE = ["use", "hit", "struck", "travel"];
const AUDIENCES = ["table", "gm"];

/**
 * @param {Gearwear.Entry} entry
 * @param {string} ledger
 */
export async function postCards(entry, ledger) {
  const idFor = (/** @type {string} */ id, /** @type {string} */ audience) =>
    derivedId(`${ledger} ${id} ${audience}`);
  for (const id of entry.undone ?? []) {
    for (const audience of AUDIENCES) {
      await /** @type {Loose} */ (game.messages.get(idFor(id, audience)))?.setFlag(ID, "undone", true);
    }
  }
  if (!entry.notable || entry.undone) return;

  const told = new Set((entry.facts.length ? entry.facts : entry.rolls).map(({ item }) => item));
  const concerned = entry.items.filter(({ item, status }) => status && told.has(item));
  // A late event also reaches what the item used to be, and the table knows it as what it is now.
  const present = concerned.filter(({ item }) => !isInFoundry(item) || bearerOf(item));
  const items = LATE.includes(entry.cause) && present.length ? present : concerned;
  const open = entry.private ? [] : items.filter(isKnownToPlayers);
  const hidden = items.filter((item) => !open.includes(item));
  for (const [audience, listed] of Object.entries({ table: open, gm: hidden })) {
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
    await ChatMessage.create(/** @type {Loose} */ (message), { keepId: true });
  }
}

/** @param {Gearwear.Item} item */
function isKnownToPlayers({ item, party }) {
  const document = bearerOf(holderOf(item));
  if (!document) return party;
  return game.users.some((user) => !user.isGM && document.testUserPermission(user, "OBSERVER"));
}

/**
 * @param {Gearwear.Entry} entry
 * @param {Gearwear.Item[]} items
 */
function card(entry, items) {
  const lines = items.slice(0, MOST_LISTED).map((item) => {
    const about = (/** @type {{item: string}} */ each) => each.item === item.item;
    const own = bearerOf(item.item);
    const name = own?.uuid === item.item ? own.name : item.name;
    const line = headline({ ...item, name }, { named: true });
    line.querySelector("svg")?.remove(); // Foundry may strip it, so it is drawn at each showing.
    line.dataset.gauge = String(item.gauge);
    const facts = entry.facts.filter(about).map(({ text }) => text);
    const details =
      entry.items.length === 1
        ? workings(entry)
        : workings({ rolls: entry.rolls.filter(about), typed: entry.typed });
    const owner = item.owner !== item.name && item.owner;
    return h(
      "div",
      {},
      line,
      h("p", {}, facts.join(" ")),
      h("p", { className: "gw-hint" }, [entry.worker ?? owner, details].filter(Boolean).join(" · ")),
    );
  });
  const more = items.length - lines.length;
  const heading = entry.days
    ? counted("Card.Days", entry.days)
    : entry.jobs
      ? t("Card.Work")
      : !items.length && causeName(entry.cause);
  return h(
    "div",
    { className: "gearwear gw-card" },
    heading && h("strong", {}, heading),
    lines,
    more > 0 && h("p", { className: "gw-hint" }, t("Card.More", { count: more })),
  );
}

/**
 * Foundry makes rolls and links of `[[1d6]]` and `@UUID[…]`, but only within one run of text.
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
