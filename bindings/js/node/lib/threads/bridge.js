// Between niso's ports and the runtime's own. A bridge is one of each, whose messages this thread passes from either to the other.

/** @import { MessagePort as RuntimePort } from "node:worker_threads" */

import { types } from "node:util";
import { host } from "../../../src/agent.js";
import * as calls from "../../../src/calls.gen.js";
import { findPrototype } from "../../../src/clone/interfaces.js";
import * as kinds from "../../../src/kinds.gen.js";
import { leaveOutOfReport } from "../../../src/marks.js";
import { recordOf } from "../../../src/objects.js";
import { noteDeparture } from "../../../src/posting.js";
import { isHostTransferable } from "../host-handles.js";
import { isNode, original } from "../runtime.js";
import { invalidType } from "./errors.js";
import { MessageChannel, isRuntimePort, realm, receiveMessageOnPort, whileBlocked } from "./port.js";

const STREAMS = ["ReadableStream", "WritableStream", "TransformStream"];

/** @param {unknown} value */
const isOwnPort = (value) => recordOf(value)?.kind === kinds.MessagePort;

/**
 * A copy of the value's containers, in which each transferable object has been replaced. All else is left as it is.
 * @param {unknown} value @param {(transferable: any) => unknown} replace @param {Map<unknown, unknown>} seen
 * @returns {any}
 */
function mapTransferables(value, replace, seen = new Map()) {
  if (typeof value !== "object" || value === null || types.isProxy(value)) return value;
  if (seen.has(value)) return seen.get(value);
  const remember = (/** @type {any} */ copy) => (seen.set(value, copy), copy);
  const inner = (/** @type {unknown} */ member) => mapTransferables(member, replace, seen);
  if (isOwnPort(value) || isHostTransferable(value) || STREAMS.some((name) => findPrototype(host.engine, value, name))) return remember(replace(value));
  if (types.isMap(value) || types.isSet(value)) {
    const copy = remember(types.isMap(value) ? new Map() : new Set());
    value.forEach((member, key) => (copy.set ? copy.set(inner(key), inner(member)) : copy.add(inner(member))));
    return copy;
  }
  if (!Array.isArray(value) && Object.prototype.toString.call(value) !== "[object Object]") return value;
  if (!Array.isArray(value) && Object.getPrototypeOf(value) !== Object.prototype && !Object.values(value).some(isOwnPort)) return value;
  const copy = remember(Array.isArray(value) ? new Array(value.length) : {});
  for (const [key, member] of Object.entries(value)) Object.defineProperty(copy, key, { value: inner(member), writable: true, enumerable: true, configurable: true });
  return copy;
}

/**
 * A message and its transfer list for the runtime's own messaging, in which niso's ports have been bridged.
 * @param {unknown} value @param {Iterable<any>} transferList
 * @returns {[unknown, any[]]}
 */
export function runtimeArguments(value, transferList) {
  const listed = [...transferList];
  if (!listed.some(isOwnPort)) return [value, listed];
  const bridged = new Map(listed.map((each) => [each, isOwnPort(each) ? toRuntimePort(each) : each]));
  return [mapTransferables(value, (each) => bridged.get(each) ?? each), [...bridged.values()]];
}

/**
 * Sends on what has arrived, with all that has to be transferred.
 * @param {any} to @param {unknown} value @param {readonly object[]} ports @param {(port: any) => object} convert
 */
function pass(to, value, ports, convert) {
  const moved = new Map(ports.map((port) => [port, convert(port)]));
  const message = mapTransferables(value, (each) => {
    if (!moved.has(each)) moved.set(each, isOwnPort(each) || isRuntimePort(each) ? convert(each) : each);
    return moved.get(each);
  });
  to.postMessage(message, [...moved.values()]);
}

/** @param {any} port @param {(value: unknown, ports: readonly object[]) => void} receive */
function listenOnRuntimePort(port, receive) {
  let isUndefined = false; // which Node's event shows as null
  if (isNode) port.on("message", (/** @type {unknown} */ value) => (isUndefined = value === undefined));
  // A stream or a signal brings a port of its own, which is among the event's, and already has a handler.
  port.onmessage = (/** @type {any} */ { data, ports }) => receive(isUndefined ? undefined : data, ports.filter((/** @type {any} */ each) => !each.onmessage));
}

/** Neither port holds the thread: whoever waits for a message does that at the far end. @param {any} own @param {RuntimePort} theirs */
function join(own, theirs) {
  const outward = (/** @type {unknown} */ value, /** @type {readonly object[]} */ ports = []) => pass(theirs, value, ports, toRuntimePort);
  const inward = (/** @type {unknown} */ value, /** @type {readonly object[]} */ ports = []) => pass(own, value, ports, fromRuntimePort);
  function catchUp() {
    for (let received; (received = receiveMessageOnPort(own)); ) outward(received.message);
    for (let received; (received = original.threads.receiveMessageOnPort(theirs)); ) inward(received.message);
  }
  function close() {
    whileBlocked.delete(catchUp);
    own.close();
    theirs.close();
  }
  own.onmessage = (/** @type {any} */ { data, ports }) => outward(data, ports);
  listenOnRuntimePort(theirs, inward);
  for (const port of [own, theirs]) {
    port.addEventListener("close", close);
    port.unref?.(); // Deno gives some of its ports no such method
  }
  whileBlocked.add(catchUp);
  leaveOutOfReport(own);
}

/** Takes over one of niso's ports, and returns one of the runtime's that stands for it. @param {unknown} port @returns {RuntimePort} */
export function toRuntimePort(port) {
  if (isRuntimePort(port)) return port;
  const record = recordOf(port);
  if (record?.kind !== kinds.MessagePort) throw invalidType('The "port" argument must be a MessagePort');
  const [own] = calls.MessagePort_transferHere(realm, [record]);
  noteDeparture(record);
  const { port1, port2 } = new original.threads.MessageChannel();
  join(own, port1);
  return port2;
}

/** Takes over one of the runtime's ports, and returns one of niso's that stands for it. @param {unknown} port @returns {any} */
export function fromRuntimePort(port) {
  if (isOwnPort(port)) return port;
  if (!isRuntimePort(port)) throw invalidType('The "port" argument must be a MessagePort');
  const { port1, port2 } = new MessageChannel();
  join(port1, port);
  return port2;
}

/** Lets one of the runtime's ports send niso's. @param {RuntimePort} port */
export function acceptOwnPorts(port) {
  const { postMessage } = port;
  /** @param {any[]} parameters */
  function postBridged(...parameters) {
    const list = parameters[1]?.transfer ?? parameters[1];
    return Reflect.apply(postMessage, port, Array.isArray(list) ? runtimeArguments(parameters[0], list) : parameters);
  }
  return Object.defineProperty(port, "postMessage", { value: postBridged, writable: true, configurable: true });
}
