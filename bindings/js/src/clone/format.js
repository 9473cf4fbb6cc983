// The constants of V8's serialization format, and of niso's host objects within it.
// https://github.com/v8/v8/blob/main/src/objects/value-serializer.cc

import * as constants from "../constants.gen.js";

export const OLDEST_VERSION = 13;
/** From this version on, a view has flags. */
export const VIEW_FLAGS_VERSION = 14;
export const WRITTEN_VERSION = 15;
export const NEWEST_VERSION = 16;

/** How many containers may enclose a value, when writing and when reading. */
export const MAX_DEPTH = constants.NISO_MAX_VALUE_DEPTH;
export const MAX_MESSAGE_BYTES = constants.NISO_MAX_VALUE_SIZE;
/** From this size on, a buffer is sent from where it lies, and received in place. */
export const MIN_SEGMENT = constants.NISO_MIN_SEGMENT;
/** What such a buffer's offset in its message is a multiple of, so that any typed array can lie there. */
export const SEGMENT_ALIGNMENT = 8;
export const MAX_ARRAY_LENGTH = 2 ** 32 - 1;

export const Tag = Object.freeze({
  VERSION: 0xff,
  PADDING: 0x00,
  OBJECT_COUNT: 0x3f, // ?
  HOLE: 0x2d, // -
  UNDEFINED: 0x5f, // _
  NULL: 0x30, // 0
  TRUE: 0x54, // T
  FALSE: 0x46, // F
  INT32: 0x49, // I
  UINT32: 0x55, // U
  DOUBLE: 0x4e, // N
  BIGINT: 0x5a, // Z
  UTF8: 0x53, // S
  LATIN1: 0x22, // "
  UTF16: 0x63, // c
  REFERENCE: 0x5e, // ^
  OBJECT: 0x6f, // o
  OBJECT_END: 0x7b, // {
  SPARSE_ARRAY: 0x61, // a
  SPARSE_ARRAY_END: 0x40, // @
  DENSE_ARRAY: 0x41, // A
  DENSE_ARRAY_END: 0x24, // $
  DATE: 0x44, // D
  TRUE_BOX: 0x79, // y
  FALSE_BOX: 0x78, // x
  NUMBER_BOX: 0x6e, // n
  BIGINT_BOX: 0x7a, // z
  STRING_BOX: 0x73, // s
  REGEXP: 0x52, // R
  MAP: 0x3b, // ;
  MAP_END: 0x3a, // :
  SET: 0x27, // '
  SET_END: 0x2c, // ,
  BUFFER: 0x42, // B
  RESIZABLE_BUFFER: 0x7e, // ~
  GAP: 0x74, // t, which never leaves the thread; see gaps.js
  SHARED_BUFFER: 0x75, // u, which only V8's own serializer writes
  VIEW: 0x56, // V
  ERROR: 0x72, // r
  HOST_OBJECT: 0x5c, // \
});

export const ErrorTag = Object.freeze({
  MESSAGE: 0x6d, // m
  STACK: 0x73, // s
  CAUSE: 0x63, // c
  END: 0x2e, // .
});

/** What follows Tag.HOST_OBJECT. Stored bytes depend on these numbers. */
export const HostTag = Object.freeze({
  PORT: 0x50, // P
  DOM_EXCEPTION: 0x45, // E
  REGISTERED: 0x54, // T
});

export const ViewFlag = Object.freeze({ LENGTH_TRACKING: 1, RESIZABLE_BUFFER: 2 });

/** @param {Record<string, string>} letters */
const tagsByName = (letters) => new Map(Object.entries(letters).map(([name, letter]) => [name, letter.charCodeAt(0)]));

/** A plain Error has no tag. */
export const ERROR_TAGS = tagsByName({
  EvalError: "E",
  RangeError: "R",
  ReferenceError: "F",
  SyntaxError: "S",
  TypeError: "T",
  URIError: "U",
});

export const VIEW_TAGS = tagsByName({
  Int8Array: "b",
  Uint8Array: "B",
  Uint8ClampedArray: "C",
  Int16Array: "w",
  Uint16Array: "W",
  Int32Array: "d",
  Uint32Array: "D",
  Float16Array: "h",
  Float32Array: "f",
  Float64Array: "F",
  BigInt64Array: "q",
  BigUint64Array: "Q",
  DataView: "?",
});

/**
 * The tag of the view for each kind of host object that Node's v8.serialize writes. The second Uint8Array is a Buffer.
 * https://github.com/nodejs/node/blob/main/lib/v8.js
 */
export const NODE_VIEW_TAGS = "bBCwWdDfF?BqQh";

export const REGEXP_FLAGS = [
  { letter: "d", accessor: "hasIndices", bit: constants.NISO_REGEXP_HAS_INDICES },
  { letter: "g", accessor: "global", bit: constants.NISO_REGEXP_GLOBAL },
  { letter: "i", accessor: "ignoreCase", bit: constants.NISO_REGEXP_IGNORE_CASE },
  { letter: "m", accessor: "multiline", bit: constants.NISO_REGEXP_MULTILINE },
  { letter: "s", accessor: "dotAll", bit: constants.NISO_REGEXP_DOT_ALL },
  { letter: "u", accessor: "unicode", bit: constants.NISO_REGEXP_UNICODE },
  { letter: "v", accessor: "unicodeSets", bit: constants.NISO_REGEXP_UNICODE_SETS },
  { letter: "y", accessor: "sticky", bit: constants.NISO_REGEXP_STICKY },
];
