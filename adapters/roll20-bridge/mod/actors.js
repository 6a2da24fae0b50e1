/** Characters and their tokens. They go by the names that players see, since chat cards repeat those. */

import { memory } from "./memory.js";

const LAYERS = ["objects", "gmlayer"];
/** These are the same for a whole band of goblins, so a bar that shows one makes no token unique. */
const SHARED_BY_A_BAND = /^(npc_)?(ac|speed)$|passive/i;

/** @param {Roll20Object} object */
function controllers(object) {
  return String(object.get("controlledby") ?? "")
    .split(",")
    .filter(Boolean);
}

/**
 * A token that represents nobody stands for itself.
 * @param {Roll20Object} token
 */
export function subjectOf(token) {
  return getObj("character", token.get("represents")) ?? token;
}

/**
 * @param {string} player
 * @param {Roll20Object} subject
 */
export function controls(player, subject) {
  return playerIsGM(player) || controllers(subject).some((id) => id === player || id === "all");
}

/** @param {Roll20Object} subject */
function isControlled(subject) {
  return controllers(subject).some((id) => id === "all" || !playerIsGM(id));
}

/** @param {Roll20Object} subject */
export function isShared(subject) {
  return isControlled(subject) || Boolean(memory().shared[subject.id]);
}

export function sharedCharacters() {
  return findObjs({ _type: "character" }).filter((each) => isShared(each) && !each.get("archived"));
}

function playersPages() {
  const others = Object.values(Campaign().get("playerspecificpages") || {});
  return [...new Set([Campaign().get("playerpageid"), ...others])].filter(Boolean);
}

/**
 * Whether it is on a page that players are on, in sight or on the GM layer.
 * @param {Roll20Object} token
 */
export function isInPlay(token) {
  return LAYERS.includes(token.get("layer")) && playersPages().includes(token.get("_pageid"));
}

/** @param {Roll20Object} token */
export function isVisible(token) {
  return token.get("layer") === "objects" && isInPlay(token);
}

/** The visible before the hidden, and of each the oldest first, as their ids sort. */
function tokensInPlay() {
  return LAYERS.flatMap((layer) =>
    playersPages()
      .flatMap((page) => findObjs({ _type: "graphic", _subtype: "token", _pageid: page, layer }))
      .sort((a, b) => (a.id < b.id ? -1 : 1)),
  );
}

/** @param {Roll20Object} token */
function isLinked(token) {
  // The 2024 sheet links a bar by name, and the others by an attribute's id.
  const links = [1, 2, 3].map((bar) => token.get(`bar${bar}_link`)).filter(Boolean);
  return links.some((link) => !SHARED_BY_A_BAND.test(getObj("attribute", link)?.get("name") ?? link));
}

/** @returns {string | undefined} The token's id. */
export function whoseTurn() {
  const order = Campaign().get("initiativepage") && Campaign().get("turnorder");
  return order ? JSON.parse(order)[0]?.id : undefined;
}

/**
 * @param {Roll20Object} subject
 * @param {Roll20Object} [chosen]
 * @param {Roll20Object[]} [inPlay]
 */
export function actorOf(subject, chosen, inPlay = tokensInPlay()) {
  const turn = whoseTurn();
  const tokens = inPlay
    .filter((token) => token.id === subject.id || token.get("represents") === subject.id)
    .map((token) => ({
      id: token.id,
      name: (token.get("showplayers_name") && isVisible(token)) || isControlled(subject) ? nameOf(token) : "",
      linked: isLinked(token),
      hidden: !isVisible(token),
      has_turn: token.id === turn,
    }));
  const shared = isShared(subject);
  if (!shared) memory().seen[subject.id] = true;
  const name = isControlled(subject) || (shared && subject.get("inplayerjournals")) ? nameOf(subject) : "";
  const shown = name || (tokens[0]?.name ?? "");
  return {
    id: subject.id,
    name: shown,
    shared,
    controlled: isControlled(subject),
    tokens,
    chosen: chosen?.id,
  };
}

/** @param {Roll20Object} object */
function nameOf(object) {
  return String(object.get("name") ?? "").slice(0, 200);
}

/** Everyone whose token may need a mark. */
export function actorsInView() {
  const inPlay = tokensInPlay();
  const subjects = new Map(inPlay.map(subjectOf).map((subject) => [subject.id, subject]));
  return [...subjects.values()]
    .filter((subject) => isShared(subject) || memory().seen[subject.id])
    .map((subject) => actorOf(subject, undefined, inPlay));
}
