// MessagePort and MessageChannel as Node has them.

/** @import { PlatformObject } from "../../src/objects.js" */

import { isArrayBuffer } from "node:util/types";
import { realm as standardRealm } from "../realm.js";
import { host } from "../../src/agent.js";
import * as calls from "../../src/calls.gen.js";
import { receive } from "../../src/delivery.js";
import * as kinds from "../../src/kinds.gen.js";
import { recordOf } from "../../src/objects.js";
import { createChannel, post, sendOnPort } from "../../src/posting.js";
import { NONE, isObject, iteratorOf, toSelf } from "../../src/webidl.js";
import * as standard from "../index.js";
import { nodeError } from "./errors.js";
import { PortState } from "./port-state.js";

/** @param {unknown} port */
function recordOfPort(port) {
  const record = recordOf(port);
  if (record?.observer instanceof PortState) return record;
  throw nodeError(TypeError, "ERR_INVALID_THIS", 'Value of "this" must be of type MessagePort');
}

/** @param {unknown} port */
const stateOf = (port) => /** @type {PortState} */ (recordOfPort(port).observer);

/** @type {WeakMap<Function, (event: any) => unknown>} */
const adapters = new WeakMap();

/** A listener of `on` gets the value, and not the event. @param {Function} listener */
function adapt(listener) {
  if (typeof listener !== "function") throw nodeError(TypeError, "ERR_INVALID_ARG_TYPE", 'The "listener" argument must be a function');
  let adapter = adapters.get(listener);
  if (!adapter) {
    adapter = /** @this {object} */ function (event) {
      return listener.call(this, valueOf(this, event));
    };
    adapters.set(listener, adapter);
  }
  return adapter;
}

/** @param {object} port @param {any} event */
function valueOf(port, event) {
  if (event instanceof standard.MessageEvent) {
    const { data } = event;
    return data === null && event.type === "messageerror" && event.isTrusted ? stateOf(port).error : data;
  }
  return event instanceof standard.CustomEvent ? event.detail : event;
}

/** @param {any} argument A list, or options with one. @returns {readonly object[]} */
export function toTransferList(argument) {
  const list = isObject(argument) && iteratorOf(argument) === undefined ? argument.transfer : argument;
  if (list == null) return NONE;
  if (typeof iteratorOf(list) !== "function") throw nodeError(TypeError, "ERR_INVALID_ARG_TYPE", "The transfer list must be an iterable");
  const objects = [...list];
  if (!objects.every(isObject)) throw realm.error("DataCloneError", "The transfer list holds something that is not an object");
  if (objects.some(isUndetachable)) throw realm.error("DataCloneError", "The transfer list holds a buffer that cannot be detached");
  return objects;
}

/** HTML makes that a TypeError. @param {any} object */
function isUndetachable(object) {
  return isArrayBuffer(object) && !host.engine.isDetached(object) && !host.engine.isDetachable(object);
}

export class MessagePort extends standard.MessagePort {
  /** @param {unknown} message @param {unknown} transfer */
  postMessage(message, transfer = undefined) {
    const self = recordOfPort(this);
    if (arguments.length === 0) throw nodeError(TypeError, "ERR_MISSING_ARGS", "Not enough arguments to MessagePort.postMessage");
    post(self, message, transfer === undefined ? NONE : toTransferList(transfer), sendOnPort);
    return /** @type {PortState} */ (self.observer).phase === "open" ? true : undefined;
  }

  /** @param {() => void} [callback] */
  close(callback) {
    if (typeof callback === "function") this.once("close", callback);
    stateOf(this).close();
  }

  ref() {
    stateOf(this).setRef(true);
  }

  unref() {
    stateOf(this).setRef(false);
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

  /** @param {any[]} parameters */
  addEventListener(...parameters) {
    const state = stateOf(this);
    super.addEventListener(...parameters);
    (state.types ??= new Set()).add(String(parameters[0]));
    state.syncWithListeners();
  }

  /** @param {any[]} parameters */
  removeEventListener(...parameters) {
    super.removeEventListener(...parameters);
    stateOf(this).syncWithListeners();
  }

  /** @param {string} type @param {Function} listener */
  on(type, listener) {
    this.addEventListener(type, adapt(listener));
    return this;
  }

  /** @param {string} type @param {Function} listener */
  once(type, listener) {
    this.addEventListener(type, adapt(listener), { once: true });
    return this;
  }

  /** @param {string} type @param {Function} listener */
  off(type, listener) {
    this.removeEventListener(type, adapt(listener));
    this.removeEventListener(type, listener); // Node keeps both kinds in one list
    return this;
  }

  /** @param {string} [type] */
  removeAllListeners(type) {
    for (const each of type === undefined ? this.eventNames() : [String(type)]) {
      calls.EventTarget_removeAllListeners(recordOfPort(this), each);
      if (each === "message") stateOf(this).forgetHandler();
      if (each === "close") stateOf(this).watchForClose();
    }
    stateOf(this).syncWithListeners();
    return this;
  }

  /** @param {string} type */
  listenerCount(type) {
    return calls.EventTarget_listenerCount(recordOfPort(this), String(type)) - Number(type === "close");
  }

  eventNames() {
    return [...new Set(["message", "messageerror", ...(stateOf(this).types ?? [])])].filter((type) => this.listenerCount(type) > 0);
  }

  /** @param {string} type @param {unknown} value */
  emit(type, value) {
    const heard = this.listenerCount(type) > 0;
    const isMessage = type === "message" || type === "messageerror";
    this.dispatchEvent(isMessage ? new standard.MessageEvent(type, { data: value }) : new standard.CustomEvent(type, { detail: value }));
    return heard;
  }

  /** niso never warns of many listeners, so there is no limit to set. */
  setMaxListeners() {
    return this;
  }

  getMaxListeners() {
    return Infinity;
  }
}

for (const [alias, name] of Object.entries({ addListener: "on", removeListener: "off" })) {
  Object.defineProperty(MessagePort.prototype, alias, { ...Object.getOwnPropertyDescriptor(MessagePort.prototype, name) });
}
Object.defineProperty(MessagePort.prototype, "onclose", { value: undefined, writable: true, configurable: true });

export class MessageChannel {
  constructor() {
    const channel = createChannel(realm, realm.createWrapper(kinds.MessageChannel));
    /** @type {MessagePort} */
    this.port1 = calls.MessageChannel_get_port1(channel);
    /** @type {MessagePort} */
    this.port2 = calls.MessageChannel_get_port2(channel);
  }
}

/** As in Node, `isTrusted` is inherited: defining it on each event would be a fifth of a message's cost. */
class MessageEvent extends standard.MessageEvent {
  get isTrusted() {
    return calls.Event_get_isTrusted(toSelf(realm, this, "Event.isTrusted", kinds.Event));
  }
}

/** Ports that are made in it, or arrive in it, are Node's kind. */
export const realm = standardRealm.withSubclasses([[kinds.MessagePort, MessagePort], [kinds.MessageEvent, MessageEvent]], (record) => {
  if (record.kind === kinds.MessagePort) new PortState(record);
});
realm.cleansUpAfterListeners = false;

/** @param {unknown} port A MessagePort or a BroadcastChannel. @returns {{ message: any } | undefined} */
export function receiveMessageOnPort(port) {
  const self = recordOf(port);
  const isBroadcast = self?.kind === kinds.BroadcastChannel && !calls.BroadcastChannel_get_closed(self);
  if (!self || (!isBroadcast && self.kind !== kinds.MessagePort)) {
    throw nodeError(TypeError, "ERR_INVALID_ARG_TYPE", 'The "port" argument must be a MessagePort or an open BroadcastChannel');
  }
  return receive(self);
}
