/** Characters and their tokens. They go by the names that players see, since chat cards repeat those. */

import { memory } from "./memory.js";

const LAYERS = ["objects", "gmlayer"];
/** Attributes that all tokens of one NPC have alike. A bar linked to one does not make its token unique. */
const COMMON_STATISTICS = /^(npc_)?(ac|speed)$|passive/i;

/**
 * The ids of the players who control an object. "all" stands for everyone.
 * @param {Roll20Object} object
 */
function controllers(object) {
  return String(object.get("controlledby") ?? "")
    .split(",")
    .filter(Boolean);
}

/**
 * The character that a token represents, or the token itself if it has none.
 * @param {Roll20Object} token
 */
export function subjectOf(token) {
  return getObj("character", token.get("represents")) ?? token;
}

/**
 * Whether a player may act for a character or token. A GM always may.
 * @param {string} player
 * @param {Roll20Object} subject
 */
export function controls(player, subject) {
  return playerIsGM(player) || controllers(subject).some((id) => id === player || id === "all");
}

/**
 * Whether anyone but a GM controls a character or token.
 * @param {Roll20Object} subject
 */
function isControlled(subject) {
  return controllers(subject).some((id) => id === "all" || !playerIsGM(id));
}

/**
 * Whether its sheet may be read: a player controls it, or the GM has used `!wear share`.
 * @param {Roll20Object} subject
 */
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
 * Whether a token is on a page that players are on, in sight or on the GM layer.
 * @param {Roll20Object} token
 */
export function isInPlay(token) {
  return LAYERS.includes(token.get("layer")) && playersPages().includes(token.get("_pageid"));
}

/**
 * Whether a token is in play, on the layer that players see.
 * @param {Roll20Object} token
 */
export function isVisible(token) {
  return token.get("layer") === "objects" && isInPlay(token);
}

/** The tokens in play: visible ones first, and on each page the oldest first, as their ids sort. */
function tokensInPlay() {
  return LAYERS.flatMap((layer) =>
    playersPages()
      .flatMap((page) => findObjs({ _type: "graphic", _subtype: "token", _pageid: page, layer }))
      .sort((a, b) => (a.id < b.id ? -1 : 1)),
  );
}

/**
 * Whether a token has a bar linked to its sheet, which shows that it is the character and not one of many.
 * @param {Roll20Object} token
 */
function isLinked(token) {
  // The 2024 sheet links a bar by name, and the others by an attribute's id.
  const links = [1, 2, 3].map((bar) => token.get(`bar${bar}_link`)).filter(Boolean);
  return links.some((link) => !COMMON_STATISTICS.test(getObj("attribute", link)?.get("name") ?? link));
}

/**
 * The id of the token whose turn it is, while the Turn Order is open.
 * @returns {string | undefined}
 */
export function whoseTurn() {
  const order = Campaign().get("initiativepage") && Campaign().get("turnorder");
  return order ? JSON.parse(order)[0]?.id : undefined;
}

/**
 * Describe a character and its tokens to the server. Names that players cannot see are left blank.
 * @param {Roll20Object} subject
 * @param {Roll20Object} [chosen] The token that acted, if that is known.
 * @param {Roll20Object[]} [inPlay]
 */
export function actorOf(subject, chosen, inPlay = tokensInPlay()) {
  const turn = whoseTurn();
  const controlled = isControlled(subject);
  const tokens = inPlay
    .filter((token) => token.id === subject.id || token.get("represents") === subject.id)
    .map((token) => ({
      id: token.id,
      name: controlled || showsName(token) ? nameOf(token) : "",
      linked: isLinked(token),
      hidden: !isVisible(token),
      has_turn: token.id === turn,
    }));
  const shared = isShared(subject);
  if (!shared) memory().seen[subject.id] = true;
  const isNameKnown = controlled || (shared && subject.get("inplayerjournals"));
  const name = (isNameKnown && nameOf(subject)) || tokens[0]?.name || "";
  return { id: subject.id, name, shared, controlled, tokens, chosen: chosen?.id };
}

/**
 * Whether players can read a token's nameplate.
 * @param {Roll20Object} token
 */
function showsName(token) {
  return token.get("showplayers_name") && isVisible(token);
}

/**
 * An object's name, cut to a length that the server accepts.
 * @param {Roll20Object} object
 */
function nameOf(object) {
  return String(object.get("name") ?? "").slice(0, 200);
}

/** Describe everyone whose token may need a mark. */
export function actorsInView() {
  const inPlay = tokensInPlay();
  const subjects = new Map(inPlay.map(subjectOf).map((subject) => [subject.id, subject]));
  return [...subjects.values()]
    .filter((subject) => isShared(subject) || memory().seen[subject.id])
    .map((subject) => actorOf(subject, undefined, inPlay));
}
