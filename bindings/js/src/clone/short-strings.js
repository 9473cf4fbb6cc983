// Makes short Latin-1 strings without a call into the engine, and reuses those seen lately. A
// reused key also spares the engine from hashing and interning it again.

const { fromCharCode } = String;

const SLOT_BYTES = 32;
export const SHORT_STRING = SLOT_BYTES;
/** Engines join strings up to this length by copying, and longer ones as ropes. */
const JOINED_FLAT = 12;
const SLOTS = 2048;

const recent = new Array(SLOTS).fill("");
/** The bytes of each recent string: comparing these is faster than `charCodeAt`. */
const recentBytes = new Uint8Array(SLOTS * SLOT_BYTES);
const recentLengths = new Uint8Array(SLOTS);

/**
 * @param {Uint8Array} bytes
 * @param {number} start
 * @param {number} length From 1 to SHORT_STRING.
 * @param {import("./contracts.js").Engine} engine
 */
export function shortString(bytes, start, length, engine) {
  const last = start + length - 1;
  // A sample of the bytes will do. In a string of one, `last - 1` is its length.
  const slot = (length * 601 + bytes[start] * 257 + bytes[start + (length >> 1)] * 67 + bytes[last - 1] * 11 + bytes[last]) & (SLOTS - 1);
  const known = slot * SLOT_BYTES;
  if (recentLengths[slot] === length) {
    let same = 0;
    while (same < length && recentBytes[known + same] === bytes[start + same]) same++;
    if (same === length) return recent[slot];
  }
  return remember(bytes, start, length, engine, slot);
}

/**
 * @param {Uint8Array} bytes
 * @param {number} start
 * @param {number} length
 * @param {import("./contracts.js").Engine} engine
 * @param {number} slot
 */
function remember(bytes, start, length, engine, slot) {
  const known = slot * SLOT_BYTES;
  const text = length > JOINED_FLAT ? engine.readLatin1(bytes, start, start + length) : join(bytes, start, start + length);
  for (let i = 0; i < length; i++) recentBytes[known + i] = bytes[start + i];
  recentLengths[slot] = length;
  return (recent[slot] = text);
}

/**
 * @param {Uint8Array} bytes
 * @param {number} at
 * @param {number} end
 */
function join(bytes, at, end) {
  let text = "";
  for (; at + 4 <= end; at += 4) text += fromCharCode(bytes[at], bytes[at + 1], bytes[at + 2], bytes[at + 3]);
  if (end - at === 3) return text + fromCharCode(bytes[at], bytes[at + 1], bytes[at + 2]);
  if (end - at === 2) return text + fromCharCode(bytes[at], bytes[at + 1]);
  return at < end ? text + fromCharCode(bytes[at]) : text;
}
