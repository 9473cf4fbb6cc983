// postMessage and structuredClone: serialize, hand the bytes to the core, and only then detach.

/** @import { Parcel } from "./clone/index.js" */
/** @import { Realm } from "./realm.js" */
/** @import { PlatformObject } from "./objects.js" */

import { host, native } from "./agent.js";
import * as calls from "./calls.gen.js";
import { withAttachments } from "./codec.js";
import * as kinds from "./kinds.gen.js";
import { uncloneable } from "./marks.js";
import { adopt, recordOf } from "./objects.js";
import { Pair } from "./pairs.js";
import { Prefixes } from "./prefixes.js";
import { NONE } from "./webidl.js";

const { isArray } = Array;
const outgoing = new Prefixes();

/**
 * @callback Send
 * @param {PlatformObject} self
 * @param {Uint8Array | Uint8Array[]} bytes The message in one piece, or its segments.
 * @param {readonly PlatformObject[]} ports
 * @param {readonly any[]} attachments
 * @returns {void}
 */

/** @param {readonly object[]} wrappers @returns {readonly PlatformObject[]} */
const recordsOf = (wrappers) => (wrappers.length === 0 ? NONE : /** @type {PlatformObject[]} */ (wrappers.map(recordOf)));

/**
 * https://html.spec.whatwg.org/multipage/web-messaging.html#message-port-post-message-steps
 * @param {PlatformObject} self
 * @param {unknown} message
 * @param {readonly object[]} transfer
 * @param {Send} send
 * @param {string} agentCluster The sender's, which for a window is not that of `self`.
 */
export function post(self, message, transfer, send, agentCluster = self.realm.agentCluster) {
  const parcel = self.realm.cloner.serialize(message, transfer);
  try {
    const ports = recordsOf(parcel.ports);
    const bytes = parcel.segments ?? outgoing.of(parcel.buffer, parcel.length);
    if (parcel.attachments.length + parcel.moved.length === 0) send(self, bytes, ports, NONE);
    else sendAttached(send, self, bytes, ports, parcel, agentCluster);
    self.pair?.expectTask();
    parcel.commit();
    if (ports.length > 0) ports.forEach(noteDeparture);
  } finally {
    parcel.release();
  }
}

/**
 * Apart from `post`, where the closure would make every message allocate.
 * @param {Send} send @param {PlatformObject} self @param {Uint8Array | Uint8Array[]} bytes
 * @param {readonly PlatformObject[]} ports @param {Parcel} parcel @param {string} agentCluster
 */
function sendAttached(send, self, bytes, ports, parcel, agentCluster) {
  withAttachments(self.realm, parcel, { agentCluster, isBroadcast: send === sendBroadcast }, (attachments) => send(self, bytes, ports, attachments));
}

/** Only a plain send can stay out of the core's runtime. @type {Send} */
export function sendOnPort(self, bytes, ports, attachments) {
  if (isArray(bytes)) calls.MessagePort_sendSegments(self, bytes, ports, attachments);
  else if (attachments.length === 0) calls.MessagePort_send(self, bytes, ports);
  else calls.MessagePort_sendWithAttachments(self, bytes, ports, attachments);
}

/** @type {Send} */
export function sendToWorker(self, bytes, ports, attachments) {
  if (isArray(bytes)) calls.Worker_sendSegments(self, bytes, ports, attachments);
  else calls.Worker_sendWithAttachments(self, bytes, ports, attachments);
}

/** @type {Send} */
export function sendFromWorker(self, bytes, ports, attachments) {
  if (isArray(bytes)) calls.DedicatedWorkerGlobalScope_sendSegments(self, bytes, ports, attachments);
  else calls.DedicatedWorkerGlobalScope_sendWithAttachments(self, bytes, ports, attachments);
}

/** @param {string} targetOrigin @returns {Send} */
export const sendToWindow = (targetOrigin) => (self, bytes, ports, attachments) => {
  if (isArray(bytes)) calls.WindowProxy_sendSegments(self, bytes, targetOrigin, ports, attachments);
  else calls.WindowProxy_sendWithAttachments(self, bytes, targetOrigin, ports, attachments);
};

/** What a host's codec for plain values sends on. */
export const Route = { PORT: 0, TO_WORKER: 1, FROM_WORKER: 2, BROADCAST: 3 };

/** @param {Realm} realm @returns {((object: object) => boolean) | undefined} The `isSpecial` of a PlainCodec. */
const specialIn = (realm) => (uncloneable.isUsed || realm.madeCloner?.hasForeignTypes ? realm.isSpecial : undefined);

/** Returns whether the host's own codec has sent the value. @param {PlatformObject} self @param {unknown} message @param {number} route */
function postPlain(self, message, route) {
  const { realm } = self;
  try {
    if (!host.plain?.post(route, self.handle, message, realm.intrinsics.objectPrototype, specialIn(realm))) return false;
  } catch (cause) {
    throw realm.failure(cause);
  }
  self.pair?.expectTask();
  return true;
}

/** Both overloads of an interface's postMessage. @param {Send} send @param {number} route */
export function postMessageBy(send, route) {
  /** @param {PlatformObject} self @param {unknown} message @param {readonly object[]} transfer */
  function withList(self, message, transfer) {
    if (host.plain === undefined || transfer.length > 0 || !postPlain(self, message, route)) post(self, message, transfer, send);
  }
  return {
    withList,
    /** @param {PlatformObject} self @param {unknown} message @param {{ transfer: readonly object[] }} options */
    withOptions: (self, message, options) => withList(self, message, options.transfer),
  };
}

/** @type {Send} */
function sendBroadcast(self, bytes, ports, attachments) {
  if (ports.length > 0) throw self.realm.error("DataCloneError", "A type that attaches a port cannot be broadcast");
  if (isArray(bytes)) calls.BroadcastChannel_sendSegments(self, bytes, attachments);
  else calls.BroadcastChannel_sendWithAttachments(self, bytes, attachments);
}

/** @param {PlatformObject} self @param {unknown} message */
export function broadcast(self, message) {
  // That the channel is closed comes before anything that serializing may do or throw.
  if (self.kept.closed && calls.BroadcastChannel_get_closed(self)) calls.BroadcastChannel_send(self, new Uint8Array());
  if (!postPlain(self, message, Route.BROADCAST)) post(self, message, NONE, sendBroadcast);
}

/** @param {PlatformObject} self */
export function closeBroadcast(self) {
  self.kept.closed = true;
  calls.BroadcastChannel_close(self);
}

/**
 * https://html.spec.whatwg.org/multipage/structured-data.html#dom-structuredclone
 * @param {{ realm: Realm }} self @param {unknown} value @param {{ transfer: readonly object[] }} options
 */
export function structuredClone({ realm }, value, { transfer }) {
  if (host.plain !== undefined && transfer.length === 0) {
    const clone = host.plain.clone(value, realm.intrinsics.objectPrototype, realm.intrinsics.arrayPrototype, NONE, specialIn(realm));
    if (clone !== NONE) return clone;
  }
  const parcel = realm.cloner.serialize(value, transfer);
  try {
    const ports = recordsOf(parcel.ports);
    const buffers = parcel.copyGaps();
    const moved = ports.length === 0 ? NONE : calls.MessagePort_transferHere(realm, ports);
    parcel.commit();
    ports.forEach(noteDeparture);
    return realm.cloner.deserialize(outgoing.of(parcel.buffer, parcel.length), moved, parcel.attachments, buffers);
  } finally {
    parcel.release();
  }
}

/** @param {Realm} realm @param {object} wrapper */
export function createChannel(realm, wrapper) {
  const self = calls.MessageChannel_new(realm, wrapper);
  const [port1, port2] = recordsOf([calls.MessageChannel_get_port1(self), calls.MessageChannel_get_port2(self)]);
  new Pair(port1, port2);
  return self;
}

/** The two ports of a new channel, which itself gets no object. @param {Realm} realm */
export function createPorts(realm) {
  const { dom } = realm;
  let channel = 0;
  try {
    channel = native.message_channel_new(dom);
    const port1 = adopt(kinds.MessagePort, realm, native.message_channel_get_port1(channel));
    const port2 = adopt(kinds.MessagePort, realm, native.message_channel_get_port2(channel));
    new Pair(port1, port2);
    return [port1, port2];
  } catch (cause) {
    throw realm.failure(cause);
  } finally {
    if (channel !== 0) native.release(channel);
  }
}

/** @param {PlatformObject} self */
export function closePort(self) {
  self.pair?.split(self, false);
  calls.MessagePort_close(self);
  self.kept.onEnd?.();
}

/** @param {PlatformObject} port One that has just been detached. */
export function noteDeparture(port) {
  port.pair?.split(port, true);
  port.observer?.detached();
  port.kept.onEnd?.();
}
