/** The `!wear` commands. The script checks who controls what, and leaves the rest to the server. */

import { actorOf, controls, isInPlay, sharedCharacters, subjectOf } from "./actors.js";
import { tell } from "./chat.js";
import { memory, setFlag } from "./memory.js";
import {
  askForMarks,
  isConnected,
  report,
  reportAllSheets,
  reportSheet,
  requestSession,
  sendNext,
} from "./relay.js";

const MOST_WAITING_EACH = 10;
const MOST_ACTORS = 30;

/** @typedef {{subject: Roll20Object, token?: Roll20Object}} Target */

/**
 * Handle a `!wear` message. It acts on the id after `--on`, else the selected tokens, else the sender's
 * characters.
 * @param {Loose} message
 */
export function command({ content, playerid: player, selected = [] }) {
  const [typed, named] = content.split(" --on ");
  const words = typed.trim().slice(0, 500).split(/\s+/).slice(1, 50);
  const ids = named ? [named.trim()] : selected.map((/** @type {Loose} */ each) => each._id);
  const targets = ids.length ? ids.flatMap(target) : sharedCharacters().map((subject) => ({ subject }));
  const allowed = targets.filter((/** @type {Target} */ { subject }) => controls(player, subject));
  const verb = words[0]?.toLowerCase();
  const isGM = playerIsGM(player);

  if (["share", "pick", "check"].includes(verb) && !isGM) tell(player, "Only the GM can do that.");
  else if (verb === "share") share(ids.length ? allowed : []);
  else if (verb === "pick") pick(words[1], allowed[0]);
  else if (ids.length && !allowed.length && !["help", "undo", "check"].includes(verb)) {
    const unseen = "Gearwear follows only tokens on a page that players are on. Move them there first.";
    tell(player, targets.length || !isGM ? "You do not control that." : unseen);
  } else {
    if (verb === "check") check();
    forward(words, allowed, player);
  }
}

/**
 * What an id names, as a list of one. The list is empty for an unknown id, or a token that is not in play.
 * @param {string} id A token's or a character's.
 * @returns {Target[]}
 */
function target(id) {
  const [token, character] = [getObj("graphic", id), getObj("character", id)];
  if (token) return isInPlay(token) ? [{ subject: subjectOf(token), token }] : [];
  return character ? [{ subject: character }] : [];
}

/**
 * Queue a command for the server, unless its sender has too many waiting.
 * @param {string[]} words
 * @param {Target[]} targets
 * @param {string} player
 */
function forward(words, targets, player) {
  const { waiting, recent } = memory();
  const earlier = waiting.filter((each) => each.player === player && each.event.words);
  if (earlier.length >= MOST_WAITING_EACH) {
    tell(player, "Your earlier commands are still waiting, so that one was not kept.");
    return;
  }
  if (!isConnected()) tell(player, "Gearwear is not connected. That will be done when it is.");
  const actors = targets.slice(0, MOST_ACTORS).map(({ subject, token }) => actorOf(subject, token));
  for (const { id } of actors) reportSheet(id);
  report({ type: "command", words, is_gm: playerIsGM(player), actors, recent }, player);
}

/**
 * `!wear share`: start or stop reading each target's sheet.
 * @param {Target[]} targets
 */
function share(targets) {
  const ids = new Set(targets.map(({ subject }) => subject.id));
  if (!ids.size) tell("gm", "Select a token first, on the players' page.");
  for (const id of ids) {
    setFlag(memory().shared, id, !memory().shared[id]);
    reportSheet(id);
    const isRead = "Its gear is now read from its sheet, and may show on its tokens and in chat.";
    tell("gm", memory().shared[id] ? isRead : "Its sheet is no longer read, unless a player controls it.");
  }
  askForMarks();
  sendNext();
}

/**
 * `!wear pick`: count a held attack, now that the GM has said which token made it.
 * @param {string} id
 * @param {Target} [picked]
 */
function pick(id, picked) {
  const held = memory().held.find((each) => each.id === id);
  if (!held || !picked?.token || picked.subject.id !== held.event.actor.id) {
    tell("gm", "That attack has been counted already, is too old, or its token is gone.");
    return;
  }
  memory().held = memory().held.filter((each) => each !== held);
  report({ ...held.event, actor: actorOf(picked.subject, picked.token) }, held.player);
}

/** `!wear check`: report the script's state to the GM, and send every sheet again. */
function check() {
  const { waiting, dropped } = memory();
  const { sandboxVersion = "unknown", nodeVersion = "unknown" } = Campaign();
  const advice =
    "The extension is not answering. Is gearwear serve running, and the extension loaded in this browser? " +
    "Were the script and the extension written by the same gearwear install-roll20?";
  tell(
    "gm",
    `The Mod script is running (sandbox ${sandboxVersion}, Node ${nodeVersion}).`,
    isConnected() ? "The extension is connected. The server's answer should follow." : advice,
    `Events waiting: ${waiting.length}. Dropped for lack of room: ${dropped}.`,
  );
  memory().dropped = 0;
  reportAllSheets();
  if (!isConnected()) requestSession();
}
