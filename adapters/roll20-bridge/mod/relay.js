/**
 * Gets events to the extension, and carries out the server's orders.
 *
 * One batch is under way at a time. An event's answer is its acknowledgement, so its orders are carried
 * out once however often it was sent.
 */

import { asciiJson, DOWN, Inbox, LONGEST_MESSAGE, NO_SESSION, seal, UP } from "../frames.js";
import { actorOf, actorsInView, isShared, sharedCharacters } from "./actors.js";
import { confide, say, tell, whisper } from "./chat.js";
import { paint, stamp } from "./marks.js";
import { flag, guarded, keepLatest, memory } from "./memory.js";
import { SETTINGS } from "./settings.js";
import { gearRows } from "./sieve.js";

const BATCH_LENGTH = 8000;
const ANSWER_MILLISECONDS = 5000;
const MILLISECONDS_A_FRAME = 100;
const TRIES = 3;
const EVERY_GM = "";
/** The extension hides the whole message. A GM without it would see an empty one. */
const CAPTION = "This message is for the Gearwear browser extension.";

/** Roll20 may restore an older `state`, so ids must not count on it. */
const run = `${Date.now().toString(36)}${Math.random().toString(36).slice(2, 8)}`;
const inbox = new Inbox(KEY, DOWN);
/** `reader` is the GM whose extension has the session. Other GMs are spared its frames. */
const link = {
  session: "",
  reader: EVERY_GM,
  sent: 0,
  heard: 0,
  tries: 0,
  events: 0,
  needsLook: false,
  hasWarned: false,
};
/** @type {import("./memory.js").Waiting[]} */
let batch = [];
/** @type {number | undefined} */
let answerTimer;
/** @type {Set<string>} Sheets are read when they are sent, so they take no room in `state`. */
const changedSheets = new Set();
/** @type {Map<string, string>} */
const sentSheets = new Map();
/** @type {Set<string>} */
const toldGM = new Set();

export function isConnected() {
  return Boolean(link.session);
}

/** Ask for a new session, of one GM's extension or of any that is listening. */
export function call(reader = EVERY_GM) {
  postFrame(reader, seal(KEY, UP, NO_SESSION, Date.now(), {})[0]);
}

/**
 * @param {string} reader
 * @param {string} frame
 */
function postFrame(reader, frame) {
  whisper(reader, `${CAPTION}<div style="display:none">${UP} ${frame}</div>`);
}

/**
 * @param {Loose} event
 * @param {string} [player] Who is answered.
 */
export function report(event, player) {
  const { waiting } = memory();
  if (waiting.length < SETTINGS.mostWaiting)
    waiting.push(JSON.parse(JSON.stringify(numbered(event, player))));
  else if (!memory().dropped++)
    tell("gm", "Too many events are waiting for Gearwear. Later ones are not counted.");
  if (!link.session) warnOnce();
  advance();
}

/** @param {string} characterId */
export function reportSheet(characterId) {
  changedSheets.add(characterId);
}

/** Send every sheet again, and say again whatever is wrong with one. */
export function reportAllSheets() {
  sentSheets.clear();
  toldGM.clear();
  for (const { id } of sharedCharacters()) reportSheet(id);
}

export function askForMarks() {
  link.needsLook = true;
}

/** Send whatever is next, unless an answer is awaited. */
export function advance() {
  if (!link.session || batch.length) return;
  batch = nextBatch();
  link.tries = 0;
  if (batch.length) transmit();
}

/**
 * @param {string} frame
 * @param {string} gm The player id of its sender.
 */
export function hear(frame, gm) {
  const { sessions } = memory();
  const heard = inbox.take(frame, (session, number) =>
    session === link.session ? number > link.heard : !sessions.includes(session),
  );
  if (!heard) return;
  const { session, number, message } = heard;
  if (session === NO_SESSION) call(gm);
  if (message.sieve) begin(session, gm, message.sieve);
  if (session !== link.session) return;
  link.heard = number;
  if (message.changed) askForMarks();
  if (message.bye) end();
  for (const answer of message.answers ?? []) settle(answer);
  if (message.trouble) {
    link.tries = 0;
    tellGMOnce(message.trouble);
  }
  if (!batch.length) clearTimeout(answerTimer);
  advance();
}

/**
 * @param {string} session
 * @param {string} reader
 * @param {Loose} sieve
 */
function begin(session, reader, sieve) {
  end();
  Object.assign(link, { session, reader, sent: 0, needsLook: true });
  keepLatest(memory().sessions, session, 100);
  memory().sieve = sieve;
  reportAllSheets(); // It may be another server, or one restored from a backup.
  if (link.hasWarned) tell("gm", "Gearwear is back, and is catching up.");
  link.hasWarned = false;
}

function end() {
  clearTimeout(answerTimer);
  link.session = "";
  batch = [];
}

function warnOnce() {
  if (link.hasWarned) return;
  link.hasWarned = true;
  tell("gm", "Gearwear's server or extension is not answering. Play on: wear is counted when it is back.");
  call();
}

/**
 * @param {Loose} event
 * @param {string} [player]
 */
function numbered(event, player) {
  return { id: `${run}-${++link.events}`, event, player };
}

/** Sheets go first, so that an attack finds its weapon, and marks last. */
function nextBatch() {
  for (const id of changedSheets) {
    changedSheets.delete(id);
    const event = guarded(sheetEvent)(id);
    if (event) return [numbered(event)];
  }
  const next = [];
  let length = 0;
  for (const each of memory().waiting) {
    length += asciiJson(each).length;
    if (next.length && length > BATCH_LENGTH) break;
    next.push(each);
  }
  if (next.length || !link.needsLook) return next;
  link.needsLook = false;
  return [numbered({ type: "look", actors: actorsInView() })];
}

/** @param {string} id */
function sheetEvent(id) {
  const character = getObj("character", id);
  if (!character || !isShared(character)) return undefined;
  const sheet = String(character.get("charactersheetname") ?? "");
  const event = { type: "sheet", actor: actorOf(character), sheet, attributes: gearRows(character) };
  const text = asciiJson([event.actor.name, event.actor.controlled, event.attributes]);
  if (text === sentSheets.get(id)) return undefined;
  sentSheets.set(id, text);
  if (text.length < LONGEST_MESSAGE / 2) return event;
  tell("gm", `${event.actor.name} has too much gear to send, and is left out.`);
  return undefined;
}

function transmit() {
  if (++link.tries > TRIES) {
    end();
    warnOnce();
    return;
  }
  // Roll20 finds a whisper's reader by name, and may have found someone else.
  if (link.tries === TRIES) link.reader = EVERY_GM;
  const events = batch.map(({ id, event }) => ({ id, event }));
  const frames = seal(KEY, UP, link.session, ++link.sent, { events });
  frames.forEach((frame, position) => {
    const send = guarded(() => postFrame(link.reader, frame));
    setTimeout(send, position * MILLISECONDS_A_FRAME);
  });
  answerTimer = setTimeout(guarded(transmit), ANSWER_MILLISECONDS + frames.length * MILLISECONDS_A_FRAME);
}

/** @param {{id: string, orders?: Loose, refusal?: string}} answer */
function settle({ id, orders, refusal }) {
  const sent = batch.find((each) => each.id === id);
  if (!sent) return;
  batch = batch.filter((each) => each !== sent);
  memory().waiting = memory().waiting.filter((each) => each.id !== id);
  if (orders) guarded(carryOut)(orders, sent);
  else if (sent.event.type === "command") tell(sent.player ?? "gm", String(refusal));
  else tellGMOnce(String(refusal));
}

/** @param {string} text Each move on a page with no scale would say the same. */
function tellGMOnce(text) {
  if (!toldGM.has(text)) tell("gm", text);
  toldGM.add(text);
}

/**
 * @param {Loose} orders
 * @param {import("./memory.js").Waiting} sent
 */
function carryOut({ cards = [], marks = {}, vehicles = {}, bearers = [], hold, undoable, look }, sent) {
  if (hold) keepLatest(memory().held, sent, 20);
  if (undoable) keepLatest(memory().recent, sent.id, 20);
  if (look) askForMarks();
  for (const [id, isVehicle] of Object.entries(vehicles)) flag(memory().vehicles, id, isVehicle);
  for (const [id, mark] of Object.entries(marks)) {
    const token = getObj("graphic", id);
    if (!token) continue;
    if (bearers.includes(id)) stamp(token);
    paint(token, mark);
  }
  const sender = sent.player ?? "gm";
  for (const { to, sender_too: senderToo, title, lines } of cards) {
    if (senderToo) confide(sender, title, lines);
    else say(to === "sender" ? sender : to, title, lines);
  }
}
