import * as format from "./format.js";
import * as shortStrings from "./short-strings.js";

const { Tag } = format;
const { SHORT_STRING, shortString } = shortStrings;
const NO_BYTES = new Uint8Array(0);
const doubleView = new DataView(new ArrayBuffer(8));
const hexDigits = new Uint8Array(1024);

/** @param {number} nibble */
const hexDigit = (nibble) => nibble + (nibble < 10 ? 0x30 : 0x57);

/** Says what is wrong with a message. The Cloner turns it into an error of the realm. */
export class Unreadable {
  /** @param {string} reason */
  constructor(reason) {
    this.reason = reason;
  }
}

const truncated = () => new Unreadable("it ends too early");

/**
 * @param {Uint8Array} bytes
 * @param {number} at
 */
const wordAt = (bytes, at) => bytes[at] | (bytes[at + 1] << 8) | (bytes[at + 2] << 16) | (bytes[at + 3] << 24);

/** Reads the format's primitives, never past the end. */
export class ByteReader {
  /** @type {Uint8Array} */
  #bytes = NO_BYTES;
  #at = 0;
  #end = 0;
  #engine;

  /** That of the format, once it has been read. */
  version = 0;

  /** @param {import("./contracts.js").Engine} engine */
  constructor(engine) {
    this.#engine = engine;
  }

  /** @param {Uint8Array} bytes */
  reset(bytes = NO_BYTES) {
    this.#bytes = bytes;
    this.#at = 0;
    this.#end = bytes.length;
  }

  get position() {
    return this.#at;
  }

  /** Whether nothing but padding is left. */
  isAtEnd() {
    while (this.#at < this.#end && this.#bytes[this.#at] === Tag.PADDING) this.#at++;
    return this.#at === this.#end;
  }

  byte() {
    if (this.#at >= this.#end) throw truncated();
    return this.#bytes[this.#at++];
  }

  tag() {
    let tag = this.byte();
    while (tag === Tag.PADDING) tag = this.byte();
    return tag;
  }

  /**
   * Consumes the next tag only if it is the given one.
   * @param {number} tag
   */
  accept(tag) {
    if (this.isAtEnd() || this.#bytes[this.#at] !== tag) return false;
    this.#at++;
    return true;
  }

  varint() {
    const first = this.byte();
    return first < 0x80 ? first : this.#longVarint(first & 0x7f);
  }

  /** @param {number} value */
  #longVarint(value) {
    let shift = 7;
    for (; shift < 28; shift += 7) {
      const byte = this.byte();
      value |= (byte & 0x7f) << shift;
      if (byte < 0x80) return value;
    }
    for (; shift < 70; shift += 7) {
      const byte = this.byte();
      value += (byte & 0x7f) * 2 ** shift;
      if (byte < 0x80 && value <= Number.MAX_SAFE_INTEGER) return value;
      if (byte < 0x80) break;
    }
    throw new Unreadable("a number in it is too large");
  }

  uint32() {
    const value = this.varint();
    if (value > 0xffffffff) throw new Unreadable("a number in it is too large");
    return value;
  }

  int32() {
    const zigzag = this.uint32();
    return (zigzag >>> 1) ^ -(zigzag & 1);
  }

  /**
   * Steps over `count` bytes, and gives the offset of the first.
   * @param {number} count
   */
  #take(count) {
    const start = this.#at;
    if (count > this.#end - start) throw truncated();
    this.#at = start + count;
    return start;
  }

  /** @param {number} count */
  borrow(count) {
    const start = this.#take(count);
    return new Uint8Array(this.#bytes.buffer, this.#bytes.byteOffset + start, count);
  }

  double() {
    const start = this.#take(8);
    const bytes = this.#bytes;
    doubleView.setInt32(0, wordAt(bytes, start), true);
    doubleView.setInt32(4, wordAt(bytes, start + 4), true);
    return doubleView.getFloat64(0, true);
  }

  bigInt() {
    const sizeAndSign = this.uint32();
    const start = this.#take(sizeAndSign >>> 1);
    let hex = "0x0";
    // In pieces, since an engine keeps a node for each concatenation until the string is used.
    for (let at = this.#at; at > start; ) {
      let count = 0;
      while (at > start && count < hexDigits.length) {
        const byte = this.#bytes[--at];
        hexDigits[count++] = hexDigit(byte >> 4);
        hexDigits[count++] = hexDigit(byte & 15);
      }
      hex += this.#engine.readLatin1(hexDigits, 0, count);
    }
    return sizeAndSign & 1 ? -BigInt(hex) : BigInt(hex);
  }

  latin1() {
    const size = this.varint();
    const start = this.#take(size);
    if (size > SHORT_STRING) return this.#engine.readLatin1(this.#bytes, start, this.#at);
    return size === 0 ? "" : shortString(this.#bytes, start, size, this.#engine);
  }

  /** @param {number} tag */
  string(tag = this.tag()) {
    if (tag === Tag.LATIN1) return this.latin1();
    if (tag !== Tag.UTF16 && tag !== Tag.UTF8) throw new Unreadable("a string is missing");
    const size = this.varint();
    const start = this.#take(size);
    if (tag === Tag.UTF8) return this.#utf8(start);
    if (size % 2 === 1) throw new Unreadable("a UTF-16 string has an odd size");
    return this.#engine.readUtf16(this.#bytes, start, this.#at);
  }

  /**
   * An engine reads what is invalid as U+FFFD, so each of those must be spelled out in the bytes.
   * @param {number} start
   */
  #utf8(start) {
    const bytes = this.#bytes;
    const text = this.#engine.readUtf8(bytes, start, this.#at);
    let replaced = 0;
    for (let at = 0; at < text.length; at++) if (text[at] === "\ufffd") replaced++;
    for (let at = start; replaced > 0 && at + 2 < this.#at; at++) {
      if (bytes[at] === 0xef && bytes[at + 1] === 0xbf && bytes[at + 2] === 0xbd) replaced--;
    }
    if (replaced > 0) throw new Unreadable("a UTF-8 string is invalid");
    return text;
  }

  /**
   * Consumes the next value only if it is the Latin-1 string with these code units.
   * @param {number[]} units Fewer than 128.
   */
  acceptLatin1(units) {
    const bytes = this.#bytes;
    const start = this.#at + 2;
    const length = units.length;
    if (start + length > this.#end || bytes[start - 2] !== Tag.LATIN1 || bytes[start - 1] !== length) return false;
    for (let i = 0; i < length; i++) if (bytes[start + i] !== units[i]) return false;
    this.#at = start + length;
    return true;
  }

  /** @param {number} tag */
  key(tag) {
    if (tag === Tag.LATIN1) return this.latin1();
    if (tag === Tag.INT32) return this.int32();
    if (tag === Tag.UINT32) return this.uint32();
    return tag === Tag.DOUBLE ? this.double() : this.string(tag);
  }
}
