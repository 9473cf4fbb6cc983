// What node:events and Node's ports have beyond an EventTarget's methods, for niso's targets.

/** @import { PlatformObject } from "../../../src/objects.js" */

import * as calls from "../../../src/calls.gen.js";
import { recordOf } from "../../../src/objects.js";
import { CustomEvent, MessageEvent } from "../niso.js";
import { invalidThis, invalidType } from "../threads/errors.js";

/** @type {WeakMap<Function, (event: any) => unknown>} */
const adapters = new WeakMap();
/** @type {WeakMap<Function, Function>} The listener that an adapter calls. */
const adapted = new WeakMap();
/** @type {WeakMap<object, unknown>} The value of an event that `emit` has made, which the event would turn from undefined into null. */
const emitted = new WeakMap();

/** A listener of `on` gets the value, and not the event. @param {Function} listener */
function adapt(listener) {
  if (typeof listener !== "function") throw invalidType('The "listener" argument must be a function');
  let adapter = adapters.get(listener);
  if (!adapter) {
    adapter = /** @this {object} */ function (event) {
      return listener.call(this, valueOf(this, event));
    };
    adapters.set(listener, adapter);
    adapted.set(adapter, listener);
  }
  return adapter;
}

/** @param {object} target @param {any} event */
function valueOf(target, event) {
  const data = recordOf(event)?.kept.data;
  if (data != null) return data;
  if (emitted.has(event)) return emitted.get(event);
  if (!(event instanceof MessageEvent)) return event instanceof CustomEvent ? event.detail : event;
  return (event.type === "messageerror" && event.isTrusted && recordOf(target)?.observer?.error) || event.data;
}

/** @param {unknown} target @returns {PlatformObject} */
function recordOfTarget(target) {
  const record = recordOf(target);
  if (!record) throw invalidThis("EventTarget");
  return record;
}

/** @param {PlatformObject} record */
const callbacksOf = (record) => [...new Set(record.callbacks?.byId.values())];

/** What the functions of node:events look for, if their argument is not one of Node's own targets. @type {Record<string, (this: any, ...parameters: any[]) => any>} */
export const helperMethods = {
  listenerCount(type) {
    const record = recordOfTarget(this);
    return calls.EventTarget_listenerCount(record, String(type)) - Number(type === "close" && record.observer !== undefined);
  },
  listeners(type) {
    if (helperMethods.listenerCount.call(this, type) === 0) return [];
    return callbacksOf(recordOfTarget(this)).filter(({ types }) => types?.has(String(type))).map(({ value }) => adapted.get(value) ?? value);
  },
  /** niso never warns of many listeners, so the number only has to be given back. */
  setMaxListeners(count) {
    return Object.defineProperty(this, "_maxListeners", { value: count, writable: true, configurable: true }); // where node:events looks
  },
  getMaxListeners() {
    return this._maxListeners ?? Infinity;
  },
};

/** Those of Node's ports. @type {typeof helperMethods} */
export const emitterMethods = {
  ...helperMethods,
  on(type, listener) {
    this.addEventListener(type, adapt(listener));
    return this;
  },
  once(type, listener) {
    this.addEventListener(type, adapt(listener), { once: true });
    return this;
  },
  off(type, listener) {
    this.removeEventListener(type, adapt(listener));
    this.removeEventListener(type, listener); // Node keeps both kinds in one list
    return this;
  },
  removeAllListeners(type) {
    const record = recordOfTarget(this);
    for (const each of type === undefined ? this.eventNames() : [String(type)]) {
      calls.EventTarget_removeAllListeners(record, each);
      for (const { types } of callbacksOf(record)) types?.delete(each);
      record.observer?.listenersRemoved(each);
    }
    return this;
  },
  eventNames() {
    const named = callbacksOf(recordOfTarget(this)).flatMap(({ types }) => [...(types ?? [])]);
    return [...new Set(["message", "messageerror", "close", ...named])].filter((type) => this.listenerCount(type) > 0);
  },
  emit(type, value) {
    const heard = this.listenerCount(type) > 0;
    const event = type === "message" || type === "messageerror" ? new MessageEvent(type, { data: value }) : new CustomEvent(type, { detail: value });
    emitted.set(event, value);
    this.dispatchEvent(event);
    return heard;
  },
};
emitterMethods.addListener = emitterMethods.on;
emitterMethods.removeListener = emitterMethods.off;

/** Defines methods as a class does. @param {object} prototype @param {object} methods */
export function addMethods(prototype, methods) {
  for (const key of Reflect.ownKeys(methods)) Object.defineProperty(prototype, key, { value: Reflect.get(methods, key), writable: true, configurable: true });
}
