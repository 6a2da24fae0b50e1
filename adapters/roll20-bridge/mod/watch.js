/** Turns what happens in the game into events. */

import { DOWN } from "../frames.js";
import { actorOf, controls, isInPlay, isShared, isVisible, subjectOf, whoseTurn } from "./actors.js";
import { command } from "./commands.js";
import { stamp, stampIn } from "./marks.js";
import { flag, guarded, memory } from "./memory.js";
import { advance, askForMarks, call, hear, report, reportSheet } from "./relay.js";
import { attackIn, concernsGear } from "./sieve.js";

/** A sheet changes many attributes at a stroke. */
const SETTLING_MILLISECONDS = 1000;
const PIXELS_A_UNIT = 70;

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
  else if (content.startsWith(`${DOWN} `) && playerIsGM(player)) hear(content.slice(DOWN.length), player);
  else if (/^!wear(\s|$)/i.test(content)) command(message);
}

/** @param {Loose} message */
function onRoll(message) {
  const whispered = Boolean(message.type === "whisper" || message.target || message.whisper);
  const attack = attackIn(message);
  if (!attack) return;
  const { characterId, name, ...rest } = attack;
  const named = characterId
    ? [getObj("character", characterId)]
    : name
      ? findObjs({ _type: "character", name })
      : [];
  const character = named.find((each) => each && controls(message.playerid, each));
  if (!character) return;
  reportSheet(character.id); // Another script may have changed it, which raises no event.
  report({ type: "attack", actor: actorOf(character), ...rest, whispered }, message.playerid);
}

/** @param {Roll20Object} token */
function onTokenAdded(token) {
  // Undoing a deletion can bring a token back under its own id.
  if (stampIn(token.get("statusmarkers")) === token.id) reportPaste(token, token.id);
  else followCopy(token);
  onSceneChange();
}

/**
 * A token that bears another's stamp was pasted from it.
 * @param {Roll20Object} token
 */
function followCopy(token) {
  const source = stampIn(token.get("statusmarkers"));
  if (source && source !== token.id) reportPaste(token, source);
}

/**
 * @param {Roll20Object} token
 * @param {string} source
 */
function reportPaste(token, source) {
  const { seen, vehicles } = memory();
  flag(seen, subjectOf(token).id, true);
  flag(vehicles, token.id, vehicles[source]);
  stamp(token);
  askForMarks();
  report({ type: "pasted", id: token.id, source });
}

/**
 * @param {Roll20Object} token
 * @param {Loose} before
 */
function onTokenChange(token, before) {
  // Clearing a token's markers, or copying another's onto it, must not change whose gear it has.
  if (stampIn(before.statusmarkers) === token.id) stamp(token);
  else followCopy(token);
  const { vehicles } = memory();
  if (["layer", "represents"].some((property) => token.get(property) !== before[property])) onSceneChange();
  else if ((vehicles[token.id] || vehicles[token.get("represents")]) && isVisible(token))
    onMove(token, before);
}

/**
 * @param {Roll20Object} token A vehicle's.
 * @param {Loose} before
 */
function onMove(token, before) {
  const [x, y] = [token.get("left"), token.get("top")];
  if (x === before.left && y === before.top) return;
  const page = /** @type {Roll20Object} */ (getObj("page", token.get("_pageid")));
  const increment = Number(page.get("snapping_increment")) || 0;

  // A drag writes its start and waypoints into `lastmove`, where they stay through later steps and undos.
  const [startX, startY, ...via] = String(token.get("lastmove")).split(",").map(Number);
  const startsHere = Math.hypot(startX - before.left, startY - before.top) < 1;
  const dragged = startsHere && token.get("lastmove") !== before.lastmove;
  // The same drag made again leaves `lastmove` as it was, but goes further than an arrow key does.
  const isStep = Math.hypot(x - before.left, y - before.top) < 1.5 * PIXELS_A_UNIT * (increment || 1);
  const stops = [...(dragged || (startsHere && !isStep) ? via : []), x, y];
  const path = stops.flatMap((left, at) =>
    at % 2 ? [] : [[left - before.left, stops[at + 1] - before.top]],
  );
  const spot = (/** @type {number[]} */ ...pixels) => `${page.id} ${pixels.map(Math.round).join()}`;
  report({
    type: "move",
    actor: actorOf(subjectOf(token), token),
    page: {
      scale_number: Number(page.get("scale_number")) || 0,
      scale_units: String(page.get("scale_units") ?? ""),
      snapping_increment: increment,
      diagonaltype: page.get("diagonaltype"),
      grid_type: page.get("grid_type"),
    },
    path,
    start: spot(before.left, before.top),
    end: spot(x, y),
    dragged,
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
  const { shared, seen, painted } = memory();
  const subject = getObj("character", deleted.get("represents") ?? "") ?? deleted;
  if (isShared(subject) || seen[subject.id]) {
    if (subject === deleted || isInPlay(deleted) || stampIn(deleted.get("statusmarkers")))
      report({ type: "gone", id: deleted.id });
    onSceneChange();
  }
  for (const flags of [shared, seen, painted]) delete flags[deleted.id];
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
      "add:graphic": onTokenAdded,
      "change:campaign:playerpageid change:campaign:playerspecificpages": onSceneChange,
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
    for (const token of findObjs({ _type: "graphic" })) followCopy(token); // Pasted while we were not running.
    call();
  }),
);
