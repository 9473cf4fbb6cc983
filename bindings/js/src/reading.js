// Reading an event's message into a value, with its large buffers left where they lie.

/** @import { BufferSource } from "./clone/contracts.js" */
/** @import { PlatformObject } from "./objects.js" */

import { host, native } from "./agent.js";
import { readAttached } from "./codec.js";
import { inbox } from "./shared.js";
import { NONE } from "./webidl.js";

/**
 * A buffer that lies in a message keeps all of that in memory. So one that is small beside it, such as a picture's
 * thumbnail, is copied, until the copies make up this share of the message.
 */
const COPIED_SHARE = 1 / 16;
const INBOX_SIZE = inbox.length;

/** @param {PlatformObject} event @param {number} messageSize @returns {BufferSource} */
function inPlace(event, messageSize) {
  let allowance = messageSize * COPIED_SHARE;
  return {
    adopt(contents) {
      if (contents.length > allowance) return native.keep_bytes(event.handle, contents) ?? undefined;
      allowance -= contents.length;
      return undefined;
    },
  };
}

/**
 * @param {PlatformObject} event
 * @param {Uint8Array} bytes
 * @param {readonly object[]} ports
 * @param {boolean} mayHaveAttachments
 * @returns {any}
 */
export function readEvent(event, bytes, ports, mayHaveAttachments) {
  if (host.plain !== undefined && ports.length === 0) {
    const { objectPrototype, arrayPrototype } = event.realm.intrinsics;
    const value = host.plain.read(bytes, objectPrototype, arrayPrototype, NONE);
    if (value !== NONE) return value;
  }
  // What fits the inbox is a copy, since copying so little twice costs less than keeping it.
  const buffers = bytes.length > INBOX_SIZE && host.adoptsBytes ? inPlace(event, bytes.length) : undefined;
  return mayHaveAttachments ? readAttached(event, bytes, ports, buffers) : event.realm.cloner.deserialize(bytes, ports, NONE, buffers);
}

/** @type {((bytes: Uint8Array) => void) | undefined} */
let reader;

/** The glue's call, within `lend_data`. @param {Uint8Array} bytes */
export function readLentData(bytes) {
  reader?.(bytes);
}

/**
 * Calls `read` with the bytes of an event that is not being dispatched. They are valid only during the call.
 * @template T
 * @param {PlatformObject} event
 * @param {(bytes: Uint8Array) => T} read
 * @returns {T}
 */
export function withDataOf(event, read) {
  /** @type {{ value?: any, error?: unknown }} An exception must not pass through the glue. */
  let outcome = {};
  reader = (bytes) => {
    try {
      outcome = { value: read(bytes) };
    } catch (error) {
      outcome = { error };
    }
  };
  const copy = native.lend_data(event.handle);
  reader = undefined;
  if (copy) return read(copy);
  if ("error" in outcome) throw outcome.error;
  return outcome.value;
}
