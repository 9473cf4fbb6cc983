// Writes the objects that hold no other value, and the fixed parts of those that hold one.

/** @import { ViewShape } from "./buffers.js" */
/** @import { ByteWriter } from "./byte-writer.js" */
/** @import { Kind, Realm } from "./contracts.js" */

import { bufferLength, bufferMaxLength, bytesOf, copyBytes, isResizable } from "./buffers.js";
import { varintSize } from "./byte-writer.js";
import { ERROR_TAGS, ErrorTag, HostTag, MIN_SEGMENT, SEGMENT_ALIGNMENT, Tag, VIEW_TAGS, ViewFlag } from "./format.js";
import { Refusal } from "./refusal.js";
import * as slots from "./slots.js";

/**
 * @param {ByteWriter} out
 * @param {object} object
 * @param {Kind} kind
 * @param {Realm} realm
 */
export function writeLeaf(out, object, kind, realm) {
  switch (kind) {
    case "Date":
      return out.double(Tag.DATE, slots.dateValue(object));
    case "RegExp":
      out.byte(Tag.REGEXP);
      out.string(slots.regExpSource(object));
      return out.varint(slots.regExpFlagBits(object));
    case "Boolean":
      return out.byte(slots.booleanData(object) ? Tag.TRUE_BOX : Tag.FALSE_BOX);
    case "Number":
      return out.double(Tag.NUMBER_BOX, slots.numberData(object));
    case "BigInt":
      return out.bigInt(Tag.BIGINT_BOX, slots.bigIntData(object));
    case "String":
      out.byte(Tag.STRING_BOX);
      return out.string(slots.stringData(object));
    case "SharedArrayBuffer":
      throw new Refusal("is a SharedArrayBuffer, and this realm may not share memory");
    default:
      throw Refusal.uncloneable(realm.interfaces.describe(object));
  }
}

/**
 * The value of an own data property, as a list of one, or undefined.
 * @param {object} object
 * @param {string} key
 */
export function ownData(object, key) {
  const property = slots.getOwnPropertyDescriptor(object, key);
  return property && slots.hasOwn(property, "value") ? [property.value] : undefined;
}

/**
 * Writes all of an error that comes before its cause.
 * @param {ByteWriter} out
 * @param {Error} error
 * @param {Realm} realm
 */
export function writeErrorHead(out, error, realm) {
  const prototypeTag = ERROR_TAGS.get(error.name);
  out.byte(Tag.ERROR);
  if (prototypeTag !== undefined) out.byte(prototypeTag);
  const message = ownData(error, "message");
  if (message) {
    if (typeof message[0] === "symbol") throw new Refusal("is an error whose message is a symbol", "TypeError");
    out.byte(ErrorTag.MESSAGE);
    out.string(realm.intrinsics.String(message[0]));
  }
  const stack = error.stack;
  if (typeof stack !== "string") return;
  out.byte(ErrorTag.STACK);
  out.string(stack);
}

/**
 * https://webidl.spec.whatwg.org/#idl-DOMException
 * @param {ByteWriter} out
 * @param {{ name: string, message: string }} fields
 * @param {unknown} stack
 */
export function writeDOMException(out, { name, message }, stack) {
  out.tagged(Tag.HOST_OBJECT, HostTag.DOM_EXCEPTION);
  out.string(name);
  out.string(message);
  if (typeof stack === "string") out.string(stack);
  else out.byte(Tag.UNDEFINED);
}

/**
 * Writes the two numbers of a QuotaExceededError, ahead of it. They go into object counts, which every reader of the format skips.
 * https://webidl.spec.whatwg.org/#quotaexceedederror
 * @param {ByteWriter} out
 * @param {{ quota: unknown, requested: unknown }} error
 */
export function writeQuota(out, { quota, requested }) {
  const numbers = Float64Array.from([quota, requested], (number) => (typeof number === "number" ? number : NaN));
  for (const word of new Uint32Array(numbers.buffer)) out.tagged(Tag.OBJECT_COUNT, word);
}

/** @param {ArrayBuffer} buffer */
export function checkMaxLength(buffer) {
  // Version 15 has 32 bits for it.
  if (bufferMaxLength(buffer) > 0xffffffff && isResizable(buffer)) throw new Refusal("is an ArrayBuffer that can grow to 4 GiB or more");
}

/**
 * Writes all of a buffer that comes before its contents. A large one gets the padding that lets a receiver use it in place.
 * @param {ByteWriter} out
 * @param {ArrayBuffer} buffer
 * @param {number} offset Where in the message this will be.
 */
export function writeBufferHead(out, buffer, offset) {
  const size = bufferLength(buffer);
  const resizable = isResizable(buffer);
  if (resizable) checkMaxLength(buffer);
  if (size >= MIN_SEGMENT) {
    let contentsAt = offset + 1 + varintSize(size) + (resizable ? varintSize(bufferMaxLength(buffer)) : 0);
    while (contentsAt++ % SEGMENT_ALIGNMENT !== 0) out.byte(Tag.PADDING);
  }
  out.tagged(resizable ? Tag.RESIZABLE_BUFFER : Tag.BUFFER, size);
  if (resizable) out.varint(bufferMaxLength(buffer));
}

/** @typedef {{ buffer: ArrayBuffer, start: number }} Reservation */

/**
 * Writes a buffer but for its contents, for which it leaves room.
 * @param {ByteWriter} out
 * @param {ArrayBuffer} buffer
 * @returns {Reservation}
 */
export function reserveBuffer(out, buffer) {
  const size = bufferLength(buffer);
  writeBufferHead(out, buffer, out.length);
  out.skip(size);
  return { buffer, start: out.length - size };
}

/** @param {ByteWriter} out @param {Reservation} reservation */
export function fillBuffer(out, { buffer, start }) {
  copyBytes(out.bytes, bytesOf(buffer), start);
}

/**
 * Writes what follows a view's buffer.
 * @param {ByteWriter} out
 * @param {ViewShape} shape
 */
export function writeView(out, { name, byteOffset, byteLength, onResizable, tracksLength }) {
  out.tagged(Tag.VIEW, /** @type {number} */ (VIEW_TAGS.get(name)));
  out.varint(byteOffset);
  out.varint(tracksLength ? 0 : byteLength);
  out.varint((tracksLength ? ViewFlag.LENGTH_TRACKING : 0) | (onResizable ? ViewFlag.RESIZABLE_BUFFER : 0));
}
