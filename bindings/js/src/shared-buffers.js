// SharedArrayBuffers over niso's shared memory, which other processes and other languages can hold too.

/** @import { Realm } from "./realm.js" */

import { host, native } from "./agent.js";
import { sharedLength } from "./clone/buffers.js";
import { sharedArrayBufferType } from "./clone/index.js";
import { setPrototypeOf } from "./clone/slots.js";
import { NISO_MAX_SHARED_BUFFER_SIZE } from "./constants.gen.js";
import { DESCRIPTOR_WEIGHT, Hold } from "./holds.js";
import { weakRefTo } from "./weak.js";

const Bytes = Uint8Array;
const OwnSharedBuffer = globalThis.SharedArrayBuffer;

// An engine leaves shared memory out of the sums that make its collector run. So each buffer is counted here, once for the
// thread however often it arrives, for as long as a token lives that all its objects refer to.

/** @typedef {{ buffer?: SharedArrayBuffer }} Token */

/** @type {WeakMap<SharedArrayBuffer, Token>} */
const tokens = new WeakMap();
/** @type {Map<number, WeakRef<Token>>} */
const tokensByNumber = new Map();

const finalizer = new FinalizationRegistry((/** @type {{ number: number, weight: number }} */ { number, weight }) => {
  if (!tokensByNumber.get(number)?.deref()) tokensByNumber.delete(number); // it may have a new token by now
  host.countMemory?.(-weight);
});

/** @param {number} number @param {number} size @returns {Token} */
function newToken(number, size) {
  const token = {};
  const weight = size > DESCRIPTOR_WEIGHT ? size : DESCRIPTOR_WEIGHT; // each buffer takes one
  tokensByNumber.set(number, weakRefTo(token));
  finalizer.register(token, { number, weight });
  host.countMemory?.(weight);
  return token;
}

/** @param {Realm} realm @param {Hold} hold It stays the caller's. @returns {SharedArrayBuffer} */
export function bufferOver(realm, hold) {
  if (realm.intrinsics.sharedBufferPrototype === undefined) throw realm.error("NotSupportedError", "This realm has no SharedArrayBuffer");
  const { size, number } = hold.describe();
  if (size > (host.maxSharedBufferSize ?? Infinity)) {
    throw realm.error("NotSupportedError", `A shared buffer of ${size} bytes is above this engine's limit of ${host.maxSharedBufferSize}`);
  }
  const known = tokensByNumber.get(number)?.deref();
  if (known?.buffer) return known.buffer;
  // An engine keeps no address for an empty buffer, so only its token tells it from an ordinary one.
  const buffer = size === 0 ? new OwnSharedBuffer(0) : native.hold_to_buffer(hold.handle);
  if (!buffer) throw realm.error("NotSupportedError", "This runtime cannot make a SharedArrayBuffer over memory that processes share");
  const token = known ?? newToken(number, size);
  tokens.set(buffer, token);
  if (host.reusesSharedBuffers) token.buffer = buffer;
  return setPrototypeOf(buffer, realm.intrinsics.sharedBufferPrototype);
}

/** A new hold on the buffer's memory, or undefined for an ordinary one. @param {SharedArrayBuffer} buffer */
export function holdOn(buffer) {
  const isEmpty = sharedLength(buffer) === 0;
  const handle = isEmpty ? tokens.has(buffer) && native.shared_buffer_new(0) : native.hold_from_buffer(new Bytes(buffer, 0, 1));
  return handle ? new Hold(handle) : undefined;
}

/** @param {Realm} realm @param {unknown} size */
export function createSharedBuffer(realm, size) {
  if (typeof size !== "number" || !Number.isSafeInteger(size) || size < 0) {
    throw realm.typeError(`createSharedBuffer: size is not an integer from 0 to ${NISO_MAX_SHARED_BUFFER_SIZE}`);
  }
  /** @type {Hold | undefined} */
  let hold;
  try {
    return bufferOver(realm, (hold = new Hold(native.shared_buffer_new(size))));
  } catch (cause) {
    throw realm.failure(cause);
  } finally {
    hold?.drop();
  }
}

/** The type of every SharedArrayBuffer, under which a second object for the memory gets the token of the first. @param {any} global */
export function sharedBufferType(global) {
  /** @param {SharedArrayBuffer} buffer */
  function aliasSharedBuffer(buffer) {
    const alias = host.engine.aliasSharedBuffer(buffer);
    const token = tokens.get(buffer);
    if (token) tokens.set(alias, token);
    return alias;
  }
  return sharedArrayBufferType({ ...host.engine, aliasSharedBuffer }, global);
}
