/** All that the script says. Roll20 evaluates chat text, so nobody's words go out unescaped. */

/**
 * @typedef {{label: string, command: string}} Button
 * @typedef {{text: string, is_heading?: boolean, buttons?: Button[]}} Line
 */

// No "#" follows a space, where it would call a macro.
const STYLE = {
  card: "background:#fbf8f1;color:#222;border:1px solid tan;border-radius:4px;padding:6px 8px",
  title: "font-weight:bold;border-bottom:1px solid tan",
  heading: "font-weight:bold;margin-top:6px",
  line: "font-size:12px;margin-top:3px",
  button:
    "background:#7a4a12;color:#fff;border:0;border-radius:3px;padding:1px 7px;margin:1px 0;text-decoration:none",
};
const TO_GMS = "/w gm ";
const SAFE_TO_ADDRESS = /^[\p{L}\p{N} ._'-]+$/u;

/** @param {string} text */
function post(text) {
  sendChat("Gearwear", text, null, { noarchive: true });
}

/**
 * @param {string} reader "all", "gm", or a player's id.
 * @param {string} title
 * @param {Line[]} lines
 */
export function say(reader, title, lines) {
  const body = `<div style="${STYLE.title}">${inert(title)}</div>${lines.map(drawLine).join("")}`;
  post(`${whisperTo(reader)}<div style="${STYLE.card}">${body}</div>`);
}

/**
 * @param {string} reader
 * @param {string[]} texts
 */
export function tell(reader, ...texts) {
  const lines = texts.map((text) => ({ text }));
  say(reader, "Gearwear", lines);
}

/**
 * Whisper to one GM alone, or to all of them if that one cannot be addressed.
 * @param {string} gm A player id, or blank for all.
 * @param {string} html
 */
export function whisper(gm, html) {
  post(`${addressOf(gm) ?? TO_GMS}${html}`);
}

/**
 * A card that the table must not see. It goes to the GMs, and to one player if they can be addressed.
 * @param {string} player
 * @param {string} title
 * @param {Line[]} lines
 */
export function confide(player, title, lines) {
  say("gm", title, lines);
  if (addressOf(player) && !playerIsGM(player)) say(player, title, lines);
}

/** @param {Line} line */
function drawLine({ text, is_heading: isHeading, buttons = [] }) {
  const links = buttons
    .filter(({ command }) => /^[\w -]+$/.test(command))
    .map(({ label, command }) => `<a href="!wear ${command}" style="${STYLE.button}">${inert(label)}</a>`);
  // A lone button says what to do, and the text what it takes.
  const leads = links.length === 1 && !isHeading;
  const parts = leads ? [...links, inert(text)] : [inert(text), ...links];
  return `<div style="${isHeading ? STYLE.heading : STYLE.line}">${parts.join(" ")}</div>`;
}

/** @param {string} text */
function inert(text) {
  return text.replace(/\s+/g, " ").replace(/[^\p{L}\p{N} ]/gu, (letter) => `&#${letter.codePointAt(0)};`);
}

/**
 * An answer to a player holds no secret, so one who cannot be addressed is answered aloud.
 * @param {string} reader
 */
function whisperTo(reader) {
  if (reader === "all") return "";
  return reader === "gm" || playerIsGM(reader) ? TO_GMS : (addressOf(reader) ?? "");
}

/**
 * The start of a whisper to a player. An address cannot be escaped, so an odd name has none.
 * @param {string} player
 */
function addressOf(player) {
  const name = getObj("player", player)?.get("_displayname") ?? "";
  return SAFE_TO_ADDRESS.test(name) ? `/w "${name}" ` : undefined;
}
