// Between the values that a message carries by reference and the glue's attachments. Each of those is the object of a
// hold, which can go to any process, or else the number under which the host keeps a value.

/** @import { MovedBuffer } from "./clone/contracts.js" */
/** @import { PlatformObject } from "./objects.js" */
/** @import { Realm } from "./realm.js" */

import { host, native } from "./agent.js";
import { NISO_ATTACHMENT_MOVED, NISO_ATTACHMENT_SHARED_BUFFER } from "./constants.gen.js";
import { Hold } from "./holds.js";
import { bufferOver, holdOn } from "./shared-buffers.js";

/** A hold has no room for its sender's agent cluster, so it always belongs to the default one. */
const CLUSTER_OF_HOLDS = "";

/** @param {unknown} value @returns {value is SharedArrayBuffer} */
const isMemory = (value) => host.engine.kindOf(Object(value)) === "SharedArrayBuffer";

/** @param {Realm} realm */
const unreachable = (realm) => realm.error("DataCloneError", "The message holds something that cannot reach this realm");

/**
 * Calls `send` with the attachments for a parcel's values and moved buffers.
 * @param {Realm} realm
 * @param {{ attachments: readonly unknown[], moved: readonly MovedBuffer[] }} parcel
 * @param {{ agentCluster: string, isBroadcast: boolean }} audience
 * @param {(attachments: any[]) => void} send
 */
export function withAttachments(realm, { attachments: values, moved }, audience, send) {
  if (values.some((value) => Hold.is(value) && !value.handle)) {
    throw realm.error("DataCloneError", "A Descriptor was closed while its message was being serialized");
  }
  /** @type {(Hold | undefined)[]} */
  const holds = [];
  /** @type {any[]} */
  const attachments = [];
  let areTakenOver = false;
  try {
    // These go first, since they may fail, and the host may have to detach its values.
    for (const value of values) holds.push(isMemory(value) && audience.agentCluster === CLUSTER_OF_HOLDS ? holdOn(value) : undefined);
    for (let index = 0; index < moved.length; index++) holds.push(new Hold(/** @type {object} */ (host.moveBuffer?.(moved[index].buffer, moved[index].offset))));
    for (const [index, hold] of holds.entries()) {
      const value = values[index];
      attachments.push((Hold.is(value) ? value : hold)?.handle ?? host.attach({ value, ...audience }));
    }
    areTakenOver = true;
    send(attachments);
  } catch (cause) {
    throw realm.failure(cause);
  } finally {
    for (const hold of holds) hold?.drop();
    if (!areTakenOver) for (const each of attachments) if (typeof each === "number") host.abandon?.(each);
  }
}

/**
 * Calls `read` with the values that an event's message carries, and its moved buffers. A descriptor is a hold, which ends with the call.
 * @template T
 * @param {PlatformObject} event
 * @param {(values: unknown[], moved: MovedBuffer[]) => T} read
 */
export function withValuesOf({ realm, handle }, read) {
  /** @type {(number | Hold)[]} */
  const attachments = native.message_event_get_attachments(handle).map((/** @type {any} */ each) => (typeof each === "number" ? each : new Hold(each)));
  try {
    /** @type {MovedBuffer[]} */
    const moved = [];
    const values = [];
    for (const each of attachments) {
      const description = Hold.is(each) ? each.describe() : undefined;
      if (!Hold.is(each)) values.push(keptValue(realm, each));
      else if (description?.kind === NISO_ATTACHMENT_SHARED_BUFFER) values.push(sharedBuffer(realm, each));
      else if (description?.kind !== NISO_ATTACHMENT_MOVED) values.push(each);
      else if (description.size > 0) moved.push({ buffer: native.hold_to_buffer(each.handle), offset: description.offset });
    }
    return read(values, moved);
  } finally {
    for (const each of attachments) if (Hold.is(each)) each.drop();
  }
}

/** @param {Realm} realm @param {number} id */
function keptValue(realm, id) {
  const attachment = host.attached(id);
  const staysInCluster = attachment && (isMemory(attachment.value) || host.staysInCluster?.(attachment.value));
  if (!attachment || (staysInCluster && attachment.agentCluster !== realm.agentCluster)) throw unreachable(realm);
  return attachment.value;
}

/** @param {Realm} realm @param {Hold} hold */
function sharedBuffer(realm, hold) {
  if (realm.agentCluster !== CLUSTER_OF_HOLDS) throw unreachable(realm);
  try {
    return bufferOver(realm, hold);
  } catch (/** @type {any} */ cause) {
    throw realm.error("DataCloneError", `The message holds a shared buffer. ${cause.message}`);
  }
}
