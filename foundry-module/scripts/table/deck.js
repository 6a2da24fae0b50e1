/**
 * Draws the hands that a rule set calls for from a Foundry deck.
 *
 * Every test is drawn from the whole deck, freshly shuffled, so a draw only reads it. Hence nothing waits,
 * no player needs permission to change it, and two draws at once cannot leave it short.
 */

import { ruleSet } from "../ui/catalog.js";
import { t } from "../ui/text.js";
import { desk } from "./desk.js";
import { warnOnce } from "./dialogs.js";
import { checkpoint, ID } from "./settings.js";

const SUITS = { clubs: "C", diamonds: "D", hearts: "H", spades: "S" };
const HIGHEST_RANK = 10;
const HIGH_ACE = 14;
const WHOLE = HIGHEST_RANK * Object.keys(SUITS).length;
/** The rolls that a player may supply. */
const TESTS = ["use", "check"];

/** @typedef {{code: string, image: string | null}} Drawn The code is the server's: "4H". */

/** @type {Gearwear.RuleSet | undefined} Kept at hand, since a roll cannot wait for the catalog. */
let rules;

export function registerDeck() {
  desk.draw = drawFor;
  /** @type {Record<string, string>} */
  const choices = {};
  game.settings.register(ID, "deck", {
    name: "GEARWEAR.Deck.Name",
    hint: "GEARWEAR.Deck.Hint",
    scope: "world",
    config: true,
    type: String,
    default: "",
    choices,
    onChange: () => {
      if (game.user.isGM) wholeDeck(); // It says at once if the deck will not do.
      Hooks.callAll("gearwear.refresh");
    },
  });
  // Foundry reads the choices whenever it shows the settings.
  const list = () => {
    for (const id of Object.keys(choices)) delete choices[id];
    choices[""] = "GEARWEAR.Deck.None";
    for (const { id, name, type } of game.cards) if (id && type === "deck") choices[id] = name;
  };
  for (const hook of /** @type {const} */ (["ready", "createCards", "updateCards", "deleteCards"])) {
    Hooks.on(hook, list);
  }

  Hooks.on("gearwear.refresh", () => {
    const id = checkpoint().world?.ruleset;
    if (!id || id === rules?.id || !chosenDeck()) return;
    ruleSet(desk, id).then(
      (found) => {
        rules = found;
      },
      () => {}, // The server is away. Its return is another refresh.
    );
  });
  Hooks.on("gearwear.preReport", (event) => {
    const hand = event.type === "use" && !event.rolls?.use && drawForUse(event.by);
    if (hand) event.rolls = { ...event.rolls, use: hand.map(({ code }) => code) };
    return undefined;
  });
}

/** Whether uses are tested with cards, and the GM has chosen a deck for them. */
export function usesDeck() {
  return Boolean(usualHand() && chosenDeck());
}

/**
 * @param {Loose} [by]
 * @param {number} [size] As the user gave it.
 * @returns {Drawn[] | null} Null leaves the draw to the server.
 */
export function drawForUse(by = {}, size = 0) {
  if (!usualHand()) return null;
  // Only the server knows how many cards a rating is worth.
  const isRated = Object.entries(by).some(([name, value]) => name !== "name" && value !== undefined);
  return draw(size || (isRated ? 0 : usualHand()));
}

/**
 * @param {Gearwear.Check[]} checks
 * @returns {Record<string, string[]>} The `rolls` of a request.
 */
function drawFor(checks) {
  const hands = checks.flatMap(({ name, dice }) => {
    const hand = TESTS.includes(name) && draw(handSize(dice));
    return hand ? [[name, hand.map(({ code }) => code)]] : [];
  });
  return Object.fromEntries(hands);
}

function usualHand() {
  return rules && rules.id === checkpoint().world?.ruleset ? handSize(rules.rolls.use) : 0;
}

/** @param {string} [notation] Such as "4 cards". Dice make no hand. */
function handSize(notation = "") {
  return Number(/^(\d+) cards?$/.exec(notation)?.[1] ?? 0);
}

/** @param {number} size */
function draw(size) {
  const cards = size > 0 && wholeDeck();
  if (!cards) return null;
  return Array.from({ length: size }).flatMap(() =>
    cards.splice(Math.floor(Math.random() * cards.length), 1),
  );
}

function chosenDeck() {
  return game.cards.get(game.settings.get(ID, "deck"));
}

/** @returns {Drawn[] | null} One of each card from ace to ten. A short deck would change the odds. */
function wholeDeck() {
  const deck = chosenDeck();
  if (!deck) return null;
  /** @type {Map<string, Drawn>} */
  const cards = new Map();
  // Highest first, so that where 14 is a king, the true ace takes its place.
  const highestFirst = deck.availableCards.toSorted((a, b) => Number(b.value) - Number(a.value));
  for (const { suit, value, faces } of highestFirst) {
    const rank = value === HIGH_ACE ? 1 : Number(value);
    const [, letter] = Object.entries(SUITS).find(([name]) => name === suit?.trim().toLowerCase()) ?? [];
    if (!letter || !Number.isInteger(rank) || rank < 1 || rank > HIGHEST_RANK) continue;
    const code = `${rank}${letter}`;
    cards.set(code, { code, image: faces[0]?.img ?? null });
  }
  if (cards.size === WHOLE) return [...cards.values()];
  if (game.user.isGM) warnOnce(t("Deck.Unsuitable", { name: deck.name }));
  return null;
}
