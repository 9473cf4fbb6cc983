// MessagePort, MessageChannel and structuredClone as Node has them.

/** @import { MessagePort as RuntimePort } from "node:worker_threads" */
/** @import { PlatformObject } from "../../../src/objects.js" */

import * as calls from "../../../src/calls.gen.js";
import { receive } from "../../../src/delivery.js";
import * as kinds from "../../../src/kinds.gen.js";
import { recordOf } from "../../../src/objects.js";
import { createPorts, post, sendOnPort, structuredClone as cloneIn } from "../../../src/posting.js";
import { NONE, isObject, toSelf } from "../../../src/webidl.js";
import { addMethods, emitterMethods } from "../compat/emitter.js";
import { countAsInstances } from "../compat/events.js";
import * as standard from "../niso.js";
import { realm as standardRealm } from "../realm.js";
import { original } from "../runtime.js";
import { clonesAsData, toList, toTransferList } from "./cloning.js";
import { invalidThis, invalidType, missingArgument, nodeError } from "./errors.js";
import { PortState } from "./port-state.js";

/** @param {unknown} port */
function recordOfPort(port) {
  const record = recordOf(port);
  if (record?.observer instanceof PortState) return record;
  throw invalidThis("MessagePort");
}

/** @param {unknown} port */
const stateOf = (port) => /** @type {PortState} */ (recordOfPort(port).observer);

/** @param {unknown} value @returns {value is RuntimePort} */
export const isRuntimePort = (value) => value instanceof original.threads.MessagePort;

/** @type {Set<() => void>} What has to be done after a send and before a receive, since the thread may not return to its event loop in between. */
export const whileBlocked = new Set();
let isCatchingUp = false;

function catchUp() {
  if (isCatchingUp) return;
  isCatchingUp = true;
  try {
    for (const step of whileBlocked) step();
  } finally {
    isCatchingUp = false;
  }
}

/** The part that Node's ports inherit. */
class PortTarget extends standard.MessagePort {
  /** @param {any[]} parameters */
  addEventListener(...parameters) {
    const state = stateOf(this);
    super.addEventListener(...parameters);
    state.syncWithListeners();
  }

  /** @param {any[]} parameters */
  removeEventListener(...parameters) {
    super.removeEventListener(...parameters);
    stateOf(this).syncWithListeners();
  }
}
addMethods(PortTarget.prototype, { ...emitterMethods, onclose: undefined });

class Port extends PortTarget {
  /** @param {unknown} message @param {unknown} transfer */
  postMessage(message, transfer = undefined) {
    const self = recordOfPort(this);
    if (arguments.length === 0) throw nodeError(TypeError, "ERR_MISSING_ARGS", "Not enough arguments to MessagePort.postMessage");
    post(self, message, transfer === undefined ? NONE : toTransferList(transfer), sendOnPort);
    if (whileBlocked.size > 0) catchUp();
    return /** @type {PortState} */ (self.observer).isDetached ? undefined : true;
  }

  start() {
    super.start();
  }

  /** @param {() => void} [callback] */
  close(callback) {
    if (typeof callback === "function") /** @type {any} */ (this).once("close", callback);
    stateOf(this).close();
  }

  ref() {
    stateOf(this).setRef(true);
  }

  unref() {
    stateOf(this).setRef(false);
    recordOfPort(this).isUnreferenced = true;
  }

  hasRef() {
    return stateOf(this).hasRef;
  }

  get onmessage() {
    return calls.MessagePort_get_onmessage(recordOfPort(this));
  }

  set onmessage(handler) {
    stateOf(this).setHandler(typeof handler === "function" ? handler : null);
  }

  get onmessageerror() {
    return super.onmessageerror;
  }

  set onmessageerror(handler) {
    super.onmessageerror = handler;
  }

  /** @param {number} depth @param {object} options @param {(value: unknown, options: object) => string} inspect */
  [Symbol.for("nodejs.util.inspect.custom")](depth, options, inspect) {
    const state = recordOf(this)?.observer;
    if (!(state instanceof PortState) || depth < 0) return "[MessagePort]";
    return `MessagePort [EventTarget] ${inspect({ active: state.phase !== "closed", ...(state.phase !== "closed" && { refed: state.hasRef }), ...this }, options)}`;
  }
}

// These two are functions, since a class that is called without `new` would throw an error that has no code.

export function MessagePort() {
  throw nodeError(TypeError, "ERR_CONSTRUCT_CALL_INVALID", "Illegal constructor");
}
MessagePort.prototype = Object.defineProperty(Port.prototype, "constructor", { value: MessagePort });
Object.setPrototypeOf(MessagePort, standard.MessagePort);
countAsInstances(MessagePort, isRuntimePort);

/** @type {new () => { port1: any, port2: any }} */
export const MessageChannel = /** @type {any} */ (/** @this {any} */ function MessageChannel() {
  if (!new.target) throw nodeError(TypeError, "ERR_CONSTRUCT_CALL_REQUIRED", "Class constructor MessageChannel cannot be invoked without `new`");
  const ports = createPorts(realm);
  this.port1 = ports[0].wrapper;
  this.port2 = ports[1].wrapper;
});

/** As in Node, `isTrusted` is inherited: defining it on each event would be a fifth of a message's cost. */
class MessageEvent extends standard.MessageEvent {
  get isTrusted() {
    return calls.Event_get_isTrusted(toSelf(realm, this, "Event.isTrusted", kinds.Event));
  }
}

/** @param {PlatformObject} record */
function onAdopt(record) {
  if (record.kind === kinds.MessagePort) new PortState(record);
}

/** Ports that are made in it, or arrive in it, are Node's kind. */
export const realm = standardRealm.withSubclasses([[kinds.MessagePort, MessagePort], [kinds.MessageEvent, MessageEvent]], onAdopt, clonesAsData);
realm.cleansUpAfterListeners = false;
realm.awaitsListeners = realm.listsListeners = true;

/** @param {unknown} port A MessagePort or a BroadcastChannel. @returns {{ message: any } | undefined} */
export function receiveMessageOnPort(port) {
  if (whileBlocked.size > 0) catchUp();
  const self = recordOf(port);
  if (self?.kind === kinds.MessagePort || (self?.kind === kinds.BroadcastChannel && !calls.BroadcastChannel_get_closed(self))) return receive(self);
  if (isRuntimePort(port) || port instanceof original.threads.BroadcastChannel) return original.threads.receiveMessageOnPort(/** @type {RuntimePort} */ (port));
  throw invalidType('The "port" argument must be a MessagePort instance');
}

/** @param {unknown} value @param {any} options */
export function structuredClone(value, options = undefined) {
  if (arguments.length === 0) throw missingArgument("value");
  if (options != null && !isObject(options)) throw invalidType("structuredClone: the options are not an object");
  const transfer = options?.transfer;
  return cloneIn({ realm }, value, { transfer: transfer === undefined ? NONE : toList(transfer, "structuredClone: options.transfer") });
}
