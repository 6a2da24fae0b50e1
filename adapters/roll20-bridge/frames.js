/**
 * The format of messages that cross Roll20's chat, where any player can read them and post look-alikes.
 *
 * A frame is `session number part parts payload signature`. The extension picks a new session for each
 * connection, and each side numbers its messages, so a frame that is posted again is ignored.
 * A message is JSON, encrypted, put in base64 and cut into payloads. Each frame is then signed.
 */

import { asciiBytes, hmac, hmacBytes } from "./sha256.js";

/** The prefixes that mark a frame in chat, by its direction. */
export const FROM_MOD = "GEARWEAR-RELAY";
export const TO_MOD = "!wear-relay";
/**
 * The session id of the frames that come before a session: the extension's probe, and the script's request.
 */
export const NO_SESSION = "0";

const PART_LENGTH = 3600;
const MOST_PARTS = 300;
const DIGEST_LENGTH = 32;
const FRAME = /^(([0-9a-f]{1,32}) (\d{1,15}) (\d{1,3}) (\d{1,3}) ([A-Za-z0-9+/]{1,3600})) ([0-9a-f]{64})$/;
const DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

export const LONGEST_JSON = (PART_LENGTH * MOST_PARTS * 3) / 4;

/**
 * JSON with every character outside printable ASCII escaped.
 * @param {unknown} value
 */
export function asciiJson(value) {
  const escapeLetter = (/** @type {string} */ letter) =>
    `\\u${letter.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(value).replace(/[^ -~]/g, escapeLetter);
}

/**
 * Encrypt a message, and cut it into signed frames.
 * @param {string} key
 * @param {string} direction `FROM_MOD` or `TO_MOD`. It is signed too,
 * @param {string} session
 * @param {number} number
 * @param {unknown} message
 */
export function toFrames(key, direction, session, number, message) {
  const encrypted = cipher(key, `${direction} ${session} ${number}`, asciiBytes(asciiJson(message)));
  const digits = regroup(encrypted, 8, 6).map((digit) => DIGITS[digit]);
  const parts = Math.ceil(digits.length / PART_LENGTH);
  return Array.from({ length: parts }, (_, part) => {
    const payload = digits.slice(part * PART_LENGTH, (part + 1) * PART_LENGTH).join("");
    const signed = `${session} ${number} ${part} ${parts} ${payload}`;
    return `${signed} ${hmac(key, `${direction} ${signed}`)}`;
  });
}

/** Checks the frames of one direction, and puts their messages together again. */
export class FrameReader {
  /**
   * @param {string} key
   * @param {string} direction
   */
  constructor(key, direction) {
    this.key = key;
    this.direction = direction;
    /** @type {Map<string, Map<number, string>>} */
    this.unfinished = new Map();
  }

  /**
   * Take in one frame. It is ignored if it is malformed, not fresh or wrongly signed.
   * @param {string} frame
   * @param {(session: string, number: number) => boolean} isFresh
   * @returns {{session: string, number: number, message: Loose} | null} The message, if this frame completes it.
   */
  take(frame, isFresh) {
    const [, signed, session, number, part, parts, payload, signature] = FRAME.exec(frame.trim()) ?? [];
    if (!signed || !isFresh(session, Number(number))) return null;
    const expected = hmac(this.key, `${this.direction} ${signed}`);
    // Hash both again before comparing, so that the time taken tells a forger nothing about the signature.
    if (hmac(this.key, signature) !== hmac(this.key, expected)) return null;

    const name = `${session} ${number}`;
    const held = (this.unfinished.get(name) ?? new Map()).set(Number(part), payload);
    this.unfinished.set(name, held);
    if (held.size < Number(parts)) return null;
    this.unfinished.clear(); // Any older, incomplete message will be sent again.
    const text = Array.from(held, (_, index) => held.get(index)).join("");
    const digits = Array.from(text, (digit) => DIGITS.indexOf(digit));
    const encrypted = regroup(digits, 6, 8).slice(0, Math.floor((digits.length * 6) / 8));
    const bytes = cipher(this.key, `${this.direction} ${name}`, encrypted);
    const json = bytes.map((byte) => String.fromCharCode(byte)).join("");
    return { session, number: Number(number), message: JSON.parse(json) };
  }
}

/**
 * Encrypts or decrypts, with HMAC-SHA-256 in counter mode as the key stream.
 * @param {string} key
 * @param {string} nonce No two different messages may share one.
 * @param {number[]} bytes
 */
function cipher(key, nonce, bytes) {
  // No signed text starts with "stream", so no signature reveals a block of the key stream.
  const blocks = Array.from({ length: Math.ceil(bytes.length / DIGEST_LENGTH) }, (_, counter) =>
    hmacBytes(key, `stream ${nonce} ${counter}`),
  );
  const stream = blocks.flat();
  return bytes.map((byte, index) => byte ^ stream[index]);
}

/**
 * Regroup bits, as base64 does. The sandbox may have no `btoa`. The last group is filled with zeros.
 * @param {number[]} groups
 * @param {number} from The bits in each group given.
 * @param {number} to The bits in each group returned.
 */
function regroup(groups, from, to) {
  const result = [];
  const mask = (1 << to) - 1;
  let [held, bits] = [0, 0];
  for (const group of groups) {
    held = ((held << from) | group) & 0xffff;
    bits += from;
    for (; bits >= to; bits -= to) result.push((held >> (bits - to)) & mask);
  }
  return bits ? [...result, (held << (to - bits)) & mask] : result;
}
