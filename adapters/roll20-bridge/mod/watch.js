/** Turns what happens in the game into events. */

import { TO_MOD } from "../frames.js";
import { actorOf, controls, isInPlay, isShared, isVisible, subjectOf, whoseTurn } from "./actors.js";
import { attackIn, concernsGear } from "./allowlist.js";
import { command } from "./commands.js";
import { stamp, stampedId } from "./marks.js";
import { guarded, memory, setFlag } from "./memory.js";
import { askForMarks, receiveFrame, report, reportSheet, requestSession, sendNext } from "./relay.js";

/** How long to wait for more changes before sending. A sheet changes many attributes at once. */
const DEBOUNCE_MILLISECONDS = 1000;
const PIXELS_A_UNIT = 70;

/** @type {number | undefined} */
let sendTimer;
let turnBegan = Date.now();

function sendSoon() {
  clearTimeout(sendTimer);
  sendTimer = setTimeout(guarded(sendNext), DEBOUNCE_MILLISECONDS);
}

/**
 * Handle a chat message: a roll, a frame from the extension, or a command.
 * @param {Loose} message
 */
function onChat(message) {
  const { type, content, playerid: player } = message;
  if (player === "API") return; // It is our own message, or another script's copy of a roll.
  if (type !== "api") onRoll(message);
  else if (content.startsWith(`${TO_MOD} `) && playerIsGM(player))
    receiveFrame(content.slice(TO_MOD.length), player);
  else if (/^!wear(\s|$)/i.test(content)) command(message);
}

/**
 * Report a roll, if it is a weapon attack by a character that its sender controls.
 * @param {Loose} message
 */
function onRoll(message) {
  const whispered = Boolean(message.type === "whisper" || message.target || message.whisper);
  const attack = attackIn(message);
  if (!attack) return;
  const { characterId, name = "", ...rest } = attack;
  if (!characterId && !name) return;
  const named = characterId ? [getObj("character", characterId)] : findObjs({ _type: "character", name });
  const character = named.find((each) => each && controls(message.playerid, each));
  if (!character) return;
  reportSheet(character.id); // Another script may have changed it, which raises no event.
  report({ type: "attack", actor: actorOf(character), ...rest, whispered }, message.playerid);
}

/**
 * Handle a new token, which may be a pasted copy or a deletion undone.
 * @param {Roll20Object} token
 */
function onTokenAdded(token) {
  // Undoing a deletion can bring a token back under its own id.
  if (stampedId(token.get("statusmarkers")) === token.id) reportPaste(token, token.id);
  else followCopy(token);
  onSceneChange();
}

/**
 * Report a token as pasted if it is stamped with another token's id.
 * @param {Roll20Object} token
 */
function followCopy(token) {
  const source = stampedId(token.get("statusmarkers"));
  if (source && source !== token.id) reportPaste(token, source);
}

/**
 * Tell the server to give a token the gear of its source.
 * @param {Roll20Object} token
 * @param {string} source
 */
function reportPaste(token, source) {
  const { seen, vehicles } = memory();
  setFlag(seen, subjectOf(token).id, true);
  setFlag(vehicles, token.id, vehicles[source]);
  stamp(token);
  askForMarks();
  report({ type: "pasted", id: token.id, source });
}

/**
 * Handle a change to a token: keep its stamp, and report a vehicle's move.
 * @param {Roll20Object} token
 * @param {Loose} before
 */
function onTokenChange(token, before) {
  // Clearing a token's markers, or copying another's onto it, must not change whose gear it has.
  if (stampedId(before.statusmarkers) === token.id) stamp(token);
  else followCopy(token);
  const { vehicles } = memory();
  const isVehicle = vehicles[token.id] || vehicles[token.get("represents")];
  if (["layer", "represents"].some((property) => token.get(property) !== before[property])) onSceneChange();
  else if (isVehicle && isVisible(token)) onMove(token, before);
}

/**
 * Report the path that a vehicle's token has taken, in pixels from its start.
 * @param {Roll20Object} token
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
  const usedWaypoints = dragged || (startsHere && !isStep);
  const stops = usedWaypoints ? [...via, x, y] : [x, y];
  const path = [];
  for (let i = 0; i < stops.length; i += 2) path.push([stops[i] - before.left, stops[i + 1] - before.top]);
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
  sendSoon();
}

/**
 * Handle a new or changed character, whose name or controllers may differ.
 * @param {Roll20Object} character
 */
function onCharacter(character) {
  reportSheet(character.id);
  onSceneChange();
}

/**
 * Send a sheet again if one of its gear attributes was added, changed or deleted.
 * @param {Roll20Object} attribute
 * @param {Loose} [before]
 */
function onAttribute(attribute, before) {
  if (!concernsGear(attribute.get("name")) && !concernsGear(before?.name ?? "")) return;
  reportSheet(attribute.get("_characterid"));
  sendSoon();
}

/**
 * Report the deletion of a token or character that the server knows, and forget it.
 * @param {Roll20Object} deleted
 */
function onDestroy(deleted) {
  const { shared, seen, painted } = memory();
  const subject = getObj("character", deleted.get("represents") ?? "") ?? deleted;
  if (isShared(subject) || seen[subject.id]) {
    if (subject === deleted || isInPlay(deleted) || stampedId(deleted.get("statusmarkers")))
      report({ type: "gone", id: deleted.id });
    onSceneChange();
  }
  for (const flags of [shared, seen, painted]) delete flags[deleted.id];
}

/**
 * Note the time when the turn passes to another token. That time serves as the turn's id.
 * @param {Roll20Object} _campaign
 * @param {Loose} before
 */
function onTurnOrder(_campaign, before) {
  const [previous] = JSON.parse(before.turnorder || "[]");
  if (previous?.id !== whoseTurn()) turnBegan = Math.max(Date.now(), turnBegan + 1);
}

/** Start listening, and look for the extension. */
function onReady() {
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
  // A change made by a script raises no event, so TokenMod is asked to tell of its own.
  if (typeof TokenMod !== "undefined") TokenMod.ObserveTokenChange?.(guarded(onTokenChange));
  for (const token of findObjs({ _type: "graphic" })) followCopy(token); // Pasted while we were not running.
  requestSession();
}

on("ready", guarded(onReady));
