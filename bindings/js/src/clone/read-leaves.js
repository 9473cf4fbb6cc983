// Reads the objects that hold no other value, and the fixed parts of those that hold one.

/** @import { ByteReader } from "./byte-reader.js" */
/** @import { BufferSource, MovedBuffer, Realm } from "./contracts.js" */

import { bufferLength, bytesOf, copyBytes, isResizable, trackingView } from "./buffers.js";
import { Unreadable } from "./byte-reader.js";
import { ErrorTag, MIN_SEGMENT, REGEXP_FLAGS, Tag, VIEW_FLAGS_VERSION, ViewFlag } from "./format.js";
import { defineData, setPrototypeOf } from "./slots.js";

const { deleteProperty } = Reflect;

/**
 * @param {ByteReader} input
 * @param {number} tag
 * @param {Realm} realm
 * @returns {object}
 */
export function readLeaf(input, tag, { intrinsics: { Object, Date, RegExp } }) {
  switch (tag) {
    case Tag.DATE:
      return new Date(input.double());
    case Tag.REGEXP:
      return new RegExp(input.string(), regExpFlags(input.uint32()));
    case Tag.TRUE_BOX:
    case Tag.FALSE_BOX:
      return Object(tag === Tag.TRUE_BOX);
    case Tag.NUMBER_BOX:
      return Object(input.double());
    case Tag.BIGINT_BOX:
      return Object(input.bigInt());
    case Tag.STRING_BOX:
      return Object(input.string());
    default:
      throw new Unreadable(`it has the unknown tag 0x${tag.toString(16)}`);
  }
}

/** Reads the object counts that come before a value, whose first tag has been read. It keeps the first few. @param {ByteReader} input */
export function readCounts(input) {
  /** @type {number[]} */
  const counts = [];
  do counts[Math.min(counts.length, 8)] = input.varint();
  while (input.accept(Tag.OBJECT_COUNT));
  return counts;
}

/** @param {number} bits */
function regExpFlags(bits) {
  let letters = "";
  for (const { letter, bit } of REGEXP_FLAGS) {
    if (bits & bit) letters += letter;
    bits &= ~bit;
  }
  if (bits !== 0) throw new Unreadable("a RegExp has unknown flags");
  return letters;
}

/**
 * Reads an error up to its cause or its end.
 * @param {ByteReader} input
 * @param {Realm} realm
 */
export function readErrorHead(input, { intrinsics: { errorsByTag, Error } }) {
  const first = input.varint();
  const Subclass = errorsByTag.get(first);
  const error = new (Subclass ?? Error)();
  // The receiver's own stack would mislead.
  setStack(error, undefined);
  return { error, causeIsNext: readErrorFields(input, error, Subclass ? input.varint() : first) };
}

/**
 * @param {ByteReader} input
 * @param {Error} error
 * @param {number} tag The first field's.
 * @returns {boolean} True if a cause is next, false at the error's end.
 */
export function readErrorFields(input, error, tag) {
  for (; tag !== ErrorTag.END; tag = input.varint()) {
    if (tag === ErrorTag.CAUSE) return true;
    if (tag === ErrorTag.MESSAGE) defineData(error, "message", input.string(), false);
    else if (tag === ErrorTag.STACK) setStack(error, input.string());
    else throw new Unreadable("an error has an unknown field");
  }
  return false;
}

/** One that is absent is left out, since Node takes `undefined` for NaN. @param {readonly number[]} counts */
function quotaOptions(counts) {
  const [quota, requested] = new Float64Array(Uint32Array.from(counts).buffer);
  return { ...(quota >= 0 && { quota }), ...(requested >= 0 && { requested }) };
}

/**
 * @param {ByteReader} input
 * @param {Realm} realm
 * @param {readonly number[]} counts The object counts that came before it; see `writeQuota`.
 */
export function readDOMException(input, { platform, intrinsics }, counts) {
  const name = input.string();
  const message = input.string();
  const QuotaExceededError = counts.length === 4 && name === "QuotaExceededError" && intrinsics.global.QuotaExceededError;
  const exception = QuotaExceededError ? new QuotaExceededError(message, quotaOptions(counts)) : new platform.DOMException(message, name);
  setStack(exception, input.accept(Tag.UNDEFINED) ? undefined : input.string());
  return exception;
}

/**
 * @param {object} error
 * @param {string | undefined} stack
 */
function setStack(error, stack) {
  // Redefining it in place would have V8 format the stack that is being replaced.
  deleteProperty(error, "stack");
  defineData(error, "stack", stack, false);
}

/**
 * @param {ByteReader} input
 * @param {number} tag
 * @param {Realm} realm
 * @param {BufferSource | undefined} source
 * @returns {ArrayBuffer}
 */
export function readBuffer(input, tag, { intrinsics }, source) {
  const size = input.varint();
  const options = tag === Tag.RESIZABLE_BUFFER ? { maxByteLength: input.uint32() } : undefined;
  const moved = source?.moved && movedBufferAt(input.position, source.moved);
  if (moved && bufferLength(moved) !== size) throw new Unreadable("a moved buffer has the wrong size");
  if (moved) return intrinsics.isLocal ? moved : setPrototypeOf(moved, intrinsics.ArrayBuffer.prototype);
  // Before allocating, so that the size is known to be true.
  const contents = input.borrow(size);
  const adopted = size >= MIN_SEGMENT && options === undefined ? source?.adopt?.(contents) : undefined;
  if (adopted) return intrinsics.isLocal ? adopted : setPrototypeOf(adopted, intrinsics.ArrayBuffer.prototype);
  const buffer = new intrinsics.ArrayBuffer(size, options);
  copyBytes(bytesOf(buffer), contents);
  return buffer;
}

/** @param {number} offset @param {readonly MovedBuffer[]} moved */
function movedBufferAt(offset, moved) {
  for (let low = 0, high = moved.length; low < high; ) {
    const middle = (low + high) >> 1;
    if (moved[middle].offset === offset) return moved[middle].buffer;
    if (moved[middle].offset < offset) low = middle + 1;
    else high = middle;
  }
  return undefined;
}

/**
 * @param {ByteReader} input
 * @param {object} buffer
 * @param {Realm} realm
 * @returns {object}
 */
export function readView(input, buffer, { engine, intrinsics }) {
  const View = intrinsics.viewsByTag.get(input.varint());
  if (!View) throw new Unreadable("it has a kind of view that this realm lacks");
  const kind = engine.kindOf(buffer);
  if (kind !== "ArrayBuffer" && kind !== "SharedArrayBuffer") throw new Unreadable("a view has no buffer");
  const byteOffset = input.varint();
  const length = input.varint() / (View.BYTES_PER_ELEMENT ?? 1);
  if (input.version >= VIEW_FLAGS_VERSION && input.uint32() & ViewFlag.LENGTH_TRACKING) {
    if (kind === "ArrayBuffer" && !isResizable(buffer)) throw new Unreadable("a view tracks the length of a fixed buffer");
    return trackingView(View, buffer, byteOffset, kind === "SharedArrayBuffer");
  }
  if (length % 1 !== 0) throw new Unreadable("a view ends within an element");
  return new View(buffer, byteOffset, length);
}

/**
 * Reads a view that has no buffer of its own in the message.
 * @param {ByteReader} input
 * @param {number} viewTag
 * @param {Realm} realm
 */
export function readNodeView(input, viewTag, { intrinsics }) {
  const View = intrinsics.viewsByTag.get(viewTag);
  if (!View) throw new Unreadable("it has a kind of view that this realm lacks");
  const contents = input.borrow(input.uint32());
  if (contents.length % (View.BYTES_PER_ELEMENT ?? 1) !== 0) throw new Unreadable("a view ends within an element");
  const buffer = new intrinsics.ArrayBuffer(contents.length);
  copyBytes(bytesOf(buffer), contents);
  return new View(buffer);
}
