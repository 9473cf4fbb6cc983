// postMessage and structuredClone: serialize, hand the bytes to the core, and only then detach.

/** @import { Realm } from "./realm.js" */
/** @import { PlatformObject } from "./objects.js" */

import { host } from "./agent.js";
import * as calls from "./calls.gen.js";
import { find, recordOf, setHearsOtherThreads } from "./objects.js";
import { Prefixes } from "./prefixes.js";
import { NONE } from "./webidl.js";

const outgoing = new Prefixes();

/**
 * @callback Send
 * @param {PlatformObject} self
 * @param {Uint8Array} bytes
 * @param {readonly PlatformObject[]} ports
 * @param {readonly number[]} attachments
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
    const attachments = parcel.attachments.length === 0 ? NONE : parcel.attachments.map((value) => host.attach({ value, agentCluster }));
    send(self, outgoing.of(parcel.buffer, parcel.length), ports, attachments);
    parcel.commit();
    if (ports.length > 0) ports.forEach(noteDeparture);
  } finally {
    parcel.release();
  }
}

/** Only a plain send can stay out of the core's runtime. @type {Send} */
export function sendOnPort(self, bytes, ports, attachments) {
  if (attachments.length === 0) calls.MessagePort_send(self, bytes, ports);
  else calls.MessagePort_sendWithAttachments(self, bytes, ports, attachments);
}

/** Both overloads of an interface's postMessage. @param {Send} send */
export function postMessageBy(send) {
  return {
    /** @param {PlatformObject} self @param {unknown} message @param {object[]} transfer */
    withList: (self, message, transfer) => post(self, message, transfer, send),
    /** @param {PlatformObject} self @param {unknown} message @param {{ transfer: readonly object[] }} options */
    withOptions: (self, message, options) => post(self, message, options.transfer, send),
  };
}

/** @type {Send} */
const sendBroadcast = (self, bytes, _ports, attachments) => calls.BroadcastChannel_sendWithAttachments(self, bytes, attachments);

/** @param {PlatformObject} self @param {unknown} message */
export function broadcast(self, message) {
  // That the channel is closed comes before anything that serializing may do or throw.
  if (self.kept.closed && calls.BroadcastChannel_get_closed(self)) calls.BroadcastChannel_send(self, new Uint8Array());
  post(self, message, NONE, sendBroadcast);
}

/** @param {PlatformObject} self */
export function closeBroadcast(self) {
  self.kept.closed = true;
  calls.BroadcastChannel_close(self);
}

/**
 * https://html.spec.whatwg.org/multipage/structured-data.html#dom-structuredclone
 * @param {PlatformObject} self @param {unknown} value @param {{ transfer: readonly object[] }} options
 */
export function structuredClone({ realm }, value, { transfer }) {
  const parcel = realm.cloner.serialize(value, transfer);
  try {
    const ports = recordsOf(parcel.ports);
    const moved = ports.length === 0 ? NONE : calls.MessagePort_transferHere(realm, ports);
    parcel.commit();
    ports.forEach(noteDeparture);
    return realm.cloner.deserialize(outgoing.of(parcel.buffer, parcel.length), moved, parcel.attachments);
  } finally {
    parcel.release();
  }
}

/**
 * While neither port of a channel has left, only this thread can send on it, so listening need not keep
 * the thread from ending.
 * @param {Realm} realm @param {object} wrapper
 */
export function createChannel(realm, wrapper) {
  const self = calls.MessageChannel_new(realm, wrapper);
  const [port1, port2] = recordsOf([calls.MessageChannel_get_port1(self), calls.MessageChannel_get_port2(self)]);
  if (port1.observer) return self; // which decides for itself what holds the thread
  port1.hearsOtherThreads = port2.hearsOtherThreads = false;
  port1.kept.peerHandle = port2.handle;
  port2.kept.peerHandle = port1.handle;
  return self;
}

/** @param {PlatformObject} port One that has just been detached. */
export function noteDeparture(port) {
  const peer = port.kept.peerHandle && find(port.kept.peerHandle);
  if (peer) setHearsOtherThreads(peer, true);
  port.observer?.detached();
}
