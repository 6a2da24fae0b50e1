/** Characters and tokens, as far as players can see them. What the GM has hidden stays out of the relay. */

import { memory } from "./memory.js";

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

/** @param {Roll20Object} token */
export function isVisible(token) {
  return token.get("layer") === "objects" && playersPages().includes(token.get("_pageid"));
}

/** The oldest first, as their ids sort. */
export function visibleTokens() {
  return playersPages()
    .flatMap((page) => findObjs({ _type: "graphic", _subtype: "token", _pageid: page, layer: "objects" }))
    .sort((a, b) => (a.id < b.id ? -1 : 1));
}

/** @returns {string | undefined} The token's id. */
export function whoseTurn() {
  const order = Campaign().get("initiativepage") && Campaign().get("turnorder");
  return order ? JSON.parse(order)[0]?.id : undefined;
}

/**
 * @param {Roll20Object} subject
 * @param {Roll20Object} [chosen]
 * @param {Roll20Object[]} [visible]
 */
export function actorOf(subject, chosen, visible = visibleTokens()) {
  const turn = whoseTurn();
  const tokens = visible
    .filter((token) => token.id === subject.id || token.get("represents") === subject.id)
    .map((token) => ({
      id: token.id,
      name: token.get("showplayers_name") || isControlled(subject) ? nameOf(token) : "",
      linked: [1, 2, 3].some((bar) => token.get(`bar${bar}_link`)),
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
  const visible = visibleTokens();
  const subjects = new Map(visible.map(subjectOf).map((subject) => [subject.id, subject]));
  return [...subjects.values()]
    .filter((subject) => isShared(subject) || memory().seen[subject.id])
    .map((subject) => actorOf(subject, undefined, visible));
}
