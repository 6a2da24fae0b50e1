/** HMAC-SHA-256 of ASCII text. The Mod sandbox has no crypto, and loads no library. */

const PRIMES = Array.from({ length: 310 }, (_, index) => index + 2).filter((number, _, all) =>
  all.every((divisor) => divisor >= number || number % divisor),
);
const fraction = (/** @type {number} */ root) => ((root % 1) * 2 ** 32) | 0;
const FIRST_STATE = PRIMES.slice(0, 8).map((prime) => fraction(Math.sqrt(prime)));
const ROUND_CONSTANTS = PRIMES.map((prime) => fraction(Math.cbrt(prime)));
const BLOCK = 64;

const rotate = (/** @type {number} */ word, /** @type {number} */ by) => (word >>> by) | (word << (32 - by));

/**
 * The SHA-256 digest of some bytes, as FIPS 180-4 defines it.
 * @param {number[]} bytes
 */
function sha256(bytes) {
  const padded = new Uint8Array(Math.ceil((bytes.length + 9) / BLOCK) * BLOCK);
  const input = new DataView(padded.buffer);
  padded.set([...bytes, 0x80]);
  input.setUint32(padded.length - 4, bytes.length * 8);
  let sums = FIRST_STATE;
  const w = new Int32Array(BLOCK);
  for (let start = 0; start < padded.length; start += BLOCK) {
    let [a, b, c, d, e, f, g, h] = sums;
    for (let round = 0; round < BLOCK; round++) {
      if (round < 16) w[round] = input.getInt32(start + 4 * round);
      else {
        const [far, near] = [w[round - 15], w[round - 2]];
        const mixed = (rotate(far, 7) ^ rotate(far, 18) ^ (far >>> 3)) + w[round - 16] + w[round - 7];
        w[round] = mixed + (rotate(near, 17) ^ rotate(near, 19) ^ (near >>> 10));
      }
      const choice = (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + ((e & f) ^ (~e & g));
      const majority = (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
      const carried = h + choice + ROUND_CONSTANTS[round] + w[round];
      [a, b, c, d, e, f, g, h] = [(carried + majority) | 0, a, b, c, (d + carried) | 0, e, f, g];
    }
    sums = [a, b, c, d, e, f, g, h].map((word, index) => (word + sums[index]) | 0);
  }
  return sums.flatMap((word) => [24, 16, 8, 0].map((shift) => (word >>> shift) & 0xff));
}

/**
 * The bytes of ASCII text.
 * @param {string} text
 */
export function asciiBytes(text) {
  return Array.from(text, (letter) => letter.charCodeAt(0));
}

/**
 * The HMAC-SHA-256 of some text, as bytes.
 * @param {string} key At most 64 characters.
 * @param {string} text
 */
export function hmacBytes(key, text) {
  const padded = (/** @type {number} */ pad) => asciiBytes(key.padEnd(BLOCK, "\0")).map((byte) => byte ^ pad);
  return sha256([...padded(0x5c), ...sha256([...padded(0x36), ...asciiBytes(text)])]);
}

/**
 * The HMAC-SHA-256 of some text, in hexadecimal.
 * @param {string} key
 * @param {string} text
 */
export function hmac(key, text) {
  return hmacBytes(key, text)
    .map((byte) => byte.toString(16).padStart(2, "0"))
    .join("");
}
