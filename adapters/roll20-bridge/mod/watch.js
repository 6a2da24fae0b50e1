/** Turns what happens in the game into events. */

import { DOWN } from "../frames.js";
import { actorOf, controls, isShared, isVisible, subjectOf, whoseTurn } from "./actors.js";
import { command } from "./commands.js";
import { guarded, memory } from "./memory.js";
import { advance, askForMarks, call, hear, report, reportSheet } from "./relay.js";
import { SETTINGS } from "./settings.js";
import { attackIn, concernsGear } from "./sieve.js";

/** A sheet changes many attributes at a stroke. */
const SETTLING_MILLISECONDS = 1000;

/** @type {number | undefined} */
let settling;
let turnBegan = Date.now();

function advanceSoon() {
  clearTimeout(settling);
  settling = setTimeout(guarded(advance), SETTLING_MILLISECONDS);
}

/** @param {Loose} message */
function onChat(message) {
  const { type, content, playerid: player } = message;
  if (player === "API") return; // Our own words, or another script's echo of a roll.
  if (type !== "api") onRoll(message);
  else if (content.startsWith(`${DOWN} `) && playerIsGM(player)) hear(content.slice(DOWN.length));
  else if (/^!wear(\s|$)/i.test(content)) command(message);
}

/** @param {Loose} message */
function onRoll(message) {
  const whispered = Boolean(message.type === "whisper" || message.target || message.whisper);
  const attack = whispered && playerIsGM(message.playerid) ? null : attackIn(message);
  if (!attack) return;
  const { characterId, name, rolls, ...rest } = attack;
  const named = characterId
    ? [getObj("character", characterId)]
    : name
      ? findObjs({ _type: "character", name })
      : [];
  const character = named.find((each) => each && controls(message.playerid, each));
  if (!character) return;
  const actor = actorOf(character);
  if (!actor.shared && !actor.tokens.length) return;
  report({ type: "attack", actor, ...rest, rolls: whispered ? {} : rolls, whispered }, message.playerid);
}

/**
 * @param {Roll20Object} token
 * @param {Loose} before
 */
function onTokenChange(token, before) {
  if (["layer", "represents"].some((property) => token.get(property) !== before[property])) {
    onSceneChange();
    return;
  }
  const [x, y] = [token.get("left"), token.get("top")];
  const { vehicles } = memory();
  if (!(vehicles[token.id] || vehicles[token.get("represents")]) || !isVisible(token)) return;
  if (x === before.left && y === before.top) return;

  // `lastmove` outlives its move, so it counts only if it starts where the token was.
  const [startX, startY, ...via] = String(token.get("lastmove")).split(",").map(Number);
  const isThisMove = Math.hypot(startX - before.left, startY - before.top) < 1;
  const stops = [...(isThisMove ? via : []), x, y];
  const path = stops.flatMap((left, at) =>
    at % 2 ? [] : [[left - before.left, stops[at + 1] - before.top]],
  );
  const page = /** @type {Roll20Object} */ (getObj("page", token.get("_pageid")));
  const increment = Number(page.get("snapping_increment")) || 0;
  report({
    type: "move",
    actor: actorOf(subjectOf(token), token),
    page: {
      scale_number: Number(page.get("scale_number")) || 0,
      scale_units: String(page.get("scale_units") ?? ""),
      snapping_increment: SETTINGS.scaleIsPerCell ? increment : Math.sign(increment),
      diagonaltype: page.get("diagonaltype"),
      grid_type: page.get("grid_type"),
    },
    path,
    combat_turn: whoseTurn() && String(turnBegan),
  });
}

function onSceneChange() {
  askForMarks();
  advanceSoon();
}

/** @param {Roll20Object} character */
function onCharacter(character) {
  reportSheet(character.id);
  onSceneChange();
}

/**
 * @param {Roll20Object} attribute
 * @param {Loose} [before]
 */
function onAttribute(attribute, before) {
  if (!concernsGear(attribute.get("name")) && !concernsGear(before?.name ?? "")) return;
  reportSheet(attribute.get("_characterid"));
  advanceSoon();
}

/** @param {Roll20Object} deleted */
function onDestroy(deleted) {
  const { shared, seen, vehicles, painted } = memory();
  const subject = getObj("character", deleted.get("represents") ?? "") ?? deleted;
  if (isShared(subject) || seen[subject.id]) {
    if (subject === deleted || isVisible(deleted) || painted[deleted.id])
      report({ type: "gone", id: deleted.id });
    onSceneChange();
  }
  for (const flags of [shared, seen, vehicles, painted]) delete flags[deleted.id];
}

/**
 * @param {Roll20Object} _campaign
 * @param {Loose} before
 */
function onTurnOrder(_campaign, before) {
  if (JSON.parse(before.turnorder || "[]")[0]?.id !== whoseTurn())
    turnBegan = Math.max(Date.now(), turnBegan + 1);
}

on(
  "ready",
  guarded(() => {
    const handlers = {
      "chat:message": onChat,
      "change:graphic": onTokenChange,
      "add:graphic change:campaign:playerpageid change:campaign:playerspecificpages": onSceneChange,
      "add:character change:character": onCharacter,
      "add:attribute change:attribute destroy:attribute": onAttribute,
      "destroy:graphic destroy:character": onDestroy,
      "change:campaign:turnorder": onTurnOrder,
    };
    for (const [events, handler] of Object.entries(handlers)) {
      for (const event of events.split(" ")) on(event, guarded(handler));
    }
    // What a script changes raises no event.
    if (typeof TokenMod !== "undefined") TokenMod.ObserveTokenChange?.(guarded(onTokenChange));
    call();
  }),
);
