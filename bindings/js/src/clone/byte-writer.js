import { copyBytes } from "./buffers.js";
import * as format from "./format.js";
import { Refusal } from "./refusal.js";
import { filledList } from "./slots.js";

const { MAX_MESSAGE_BYTES, Tag } = format;
const INITIAL_BYTES = 16 * 1024;
/** One huge message should not hold its memory for good. */
const RETAINED_BYTES = 4 * 1024 * 1024;
/** Up to this length, a loop beats a call into the engine. */
const SHORT_STRING = 40;
/** A tag and the longest varint. */
const HEAD_BYTES = 9;
/** How many keys are kept with their bytes, and the most bytes that one may take. */
const KEY_SLOTS = 256;
const KEY_BYTES = 32;
const KEY_WORDS = KEY_BYTES / 4;

/** Appends the format's primitives to a growing buffer. */
export class ByteWriter {
  bytes = new Uint8Array(INITIAL_BYTES);
  length = 0;
  #capacity = INITIAL_BYTES;
  /** The bytes of the message that lie elsewhere. */
  #leftOut = 0;
  #view = new DataView(this.bytes.buffer);
  #engine;
  #keys = filledList(KEY_SLOTS, () => "");
  /** The bytes of each key. Those of the empty one are its tag and a zero. */
  #keyWords = new Int32Array(KEY_SLOTS * KEY_WORDS);

  /** @param {import("./contracts.js").Engine} engine */
  constructor(engine) {
    this.#engine = engine;
    for (let slot = 0; slot < KEY_SLOTS; slot++) this.#keyWords[slot * KEY_WORDS] = Tag.LATIN1;
  }

  reset() {
    this.length = this.#leftOut = 0;
    if (this.#capacity > RETAINED_BYTES) this.#allocate(INITIAL_BYTES);
  }

  /** @param {number} count */
  reserve(count) {
    if (this.length + count > this.#capacity) this.#grow(this.length + count);
  }

  /** @param {number} count Bytes that belong to the message, and are not written here. */
  leaveOut(count) {
    checkMessageSize(this.length + (this.#leftOut += count));
  }

  /** @param {number} needed */
  #grow(needed) {
    checkMessageSize(needed + this.#leftOut);
    const written = new Uint8Array(this.bytes.buffer, 0, this.length);
    // The margin saves a second copy when a few end tags follow one large string.
    this.#allocate(Math.min(Math.max(needed + INITIAL_BYTES, this.#capacity * 2), MAX_MESSAGE_BYTES));
    copyBytes(this.bytes, written);
  }

  /** @param {number} capacity */
  #allocate(capacity) {
    this.bytes = new Uint8Array(capacity);
    this.#view = new DataView(this.bytes.buffer);
    this.#capacity = capacity;
  }

  /** @param {number} byte */
  byte(byte) {
    this.reserve(1);
    this.bytes[this.length++] = byte;
  }

  /** @param {number} value A safe integer, not negative. */
  varint(value) {
    this.reserve(HEAD_BYTES);
    this.#putVarint(value);
  }

  /**
   * @param {number} tag
   * @param {number} value
   */
  tagged(tag, value) {
    this.reserve(HEAD_BYTES);
    const { bytes, length } = this;
    bytes[length] = tag;
    if (value < 0x80) {
      bytes[length + 1] = value;
      this.length = length + 2;
    } else {
      this.length = length + 1;
      this.#putVarint(value);
    }
  }

  /** @param {number} value */
  #putVarint(value) {
    const bytes = this.bytes;
    let at = this.length;
    for (; value > 0x7fffffff; value = Math.floor(value / 128)) bytes[at++] = value | 0x80;
    for (value |= 0; value > 0x7f; value >>= 7) bytes[at++] = value | 0x80;
    bytes[at] = value;
    this.length = at + 1;
  }

  /** @param {number} value */
  number(value) {
    const integer = value | 0;
    if (integer === value && (integer !== 0 || 1 / value > 0)) this.tagged(Tag.INT32, ((integer << 1) ^ (integer >> 31)) >>> 0);
    else this.double(Tag.DOUBLE, value);
  }

  /**
   * @param {number} tag
   * @param {number} value
   */
  double(tag, value) {
    this.reserve(9);
    this.bytes[this.length] = tag;
    this.#view.setFloat64(this.length + 1, value, true);
    this.length += 9;
  }

  /**
   * @param {number} tag
   * @param {bigint} value
   */
  bigInt(tag, value) {
    // Through hexadecimal, since shifting out one word at a time is quadratic.
    const hex = value === 0n ? "" : (value < 0n ? -value : value).toString(16);
    const size = Math.ceil(hex.length / 16) * 8;
    this.tagged(tag, size * 2 + (value < 0n ? 1 : 0));
    this.reserve(size);
    for (let written = 0, end = hex.length; written < size; written += 4, end -= 8) {
      this.#view.setUint32(this.length + written, end > 0 ? parseInt(hex.substring(end - 8, end), 16) : 0, true);
    }
    this.length += size;
  }

  /** @param {string} text */
  string(text) {
    const count = text.length;
    if (count > SHORT_STRING) return this.#longString(text);
    this.reserve(count + 2);
    const bytes = this.bytes;
    let at = this.length;
    bytes[at++] = Tag.LATIN1;
    bytes[at++] = count;
    for (let i = 0; i < count; i++) {
      const unit = text.charCodeAt(i);
      if (unit > 0xff) return this.#utf16(text);
      bytes[at++] = unit;
    }
    this.length = at;
  }

  /** @param {string} text */
  #longString(text) {
    if (!this.#engine.isLatin1(text)) return this.#utf16(text);
    this.tagged(Tag.LATIN1, text.length);
    this.reserve(text.length);
    this.#engine.writeLatin1(text, this.bytes, this.length);
    this.length += text.length;
  }

  /** @param {string} text */
  #utf16(text) {
    const size = text.length * 2;
    // V8 pads so that the code units start at an even offset.
    if ((this.length + 1 + varintSize(size)) % 2 === 1) this.byte(Tag.PADDING);
    this.tagged(Tag.UTF16, size);
    this.reserve(size);
    if (text.length > SHORT_STRING) this.#engine.writeUtf16(text, this.bytes, this.length);
    else for (let i = 0; i < text.length; i++) this.#view.setUint16(this.length + 2 * i, text.charCodeAt(i), true);
    this.length += size;
  }

  /**
   * Writes an array index as a number, as V8 does, and any other key as a string.
   * @param {string} key
   */
  key(key) {
    const first = key === "" ? 0 : key.charCodeAt(0);
    if (first >= 0x30 && first <= 0x39 && isArrayIndex(key)) this.number(+key);
    else this.string(key);
  }

  /**
   * The same as `key`, but faster if this key was the last one in the same place.
   * @param {string} key
   * @param {number} place Any number that says where in a value the key is.
   */
  keyAt(key, place) {
    const slot = place & (KEY_SLOTS - 1);
    const start = this.length;
    if (this.#keys[slot] !== key || start + KEY_BYTES > this.#capacity) return this.#keepKey(key, slot);
    const words = this.#keyWords;
    const view = this.#view;
    const end = start + 2 + key.length;
    for (let at = start, word = slot * KEY_WORDS; at < end; at += 4) view.setInt32(at, words[word++], true);
    this.length = end;
  }

  /**
   * @param {string} key
   * @param {number} slot
   */
  #keepKey(key, slot) {
    const start = this.length;
    this.key(key);
    const end = this.length;
    if (this.bytes[start] !== Tag.LATIN1 || end - start > KEY_BYTES || start + KEY_BYTES > this.#capacity) return;
    for (let at = start, word = slot * KEY_WORDS; at < end; at += 4) this.#keyWords[word++] = this.#view.getInt32(at, true);
    this.#keys[slot] = key;
  }

  /** @param {number} count Bytes to leave for the caller to fill. */
  skip(count) {
    this.reserve(count);
    this.length += count;
  }
}

/** @param {number} size */
export function checkMessageSize(size) {
  if (size > MAX_MESSAGE_BYTES) throw new Refusal("makes the message 2 GiB or larger");
}

/** @param {string} key */
function isArrayIndex(key) {
  const index = +key >>> 0;
  return index !== 0xffffffff && `${index}` === key;
}

/** @param {number} value */
export function varintSize(value) {
  let size = 1;
  for (; value > 0x7f; value = Math.floor(value / 128)) size++;
  return size;
}
