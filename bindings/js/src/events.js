// What events and listeners need beyond the core: script values, signals, and the rules for calling a script.

/** @import { PlatformObject } from "./objects.js" */

import { host } from "./agent.js";
import * as callbacks from "./callbacks.js";
import * as calls from "./calls.gen.js";
import { currentDelivery, prepareForListener } from "./delivery.js";
import { detailsOf } from "./errors.js";
import * as kinds from "./kinds.gen.js";
import { borrow } from "./objects.js";
import { IS_BETWEEN_SCRIPTS, shared } from "./shared.js";

/**
 * @param {PlatformObject} self
 * @param {string} type
 * @param {object | null} listener
 * @param {{ capture: boolean, passive: boolean, once: boolean, signal?: any }} options
 */
export function addEventListener(self, type, listener, options) {
  const { signal, capture } = options;
  if (listener === null || signal?.aborted) return;
  const usesBefore = self.callbacks?.get(listener)?.uses ?? 0;
  calls.EventTarget_addEventListener(self, type, listener, options);
  const callback = self.callbacks?.get(listener);
  if (!callback || callback.uses === usesBefore) return; // a duplicate, whose signal has no say

  const key = `${capture} ${type}`;
  callback.unsubscribers?.get(key)?.();
  if (signal) (callback.unsubscribers ??= new Map()).set(key, removeOnAbort(signal, callback.id, type, capture));
}

/**
 * It knows the listener only by id, so that a lasting signal keeps no target alive.
 * @param {any} signal @param {number} id @param {string} type @param {boolean} capture
 */
function removeOnAbort(signal, id, type, capture) {
  function remove() {
    const callback = callbacks.byId(id);
    if (callback && signal.aborted) calls.EventTarget_removeEventListener(callback.owner, type, callback.value, { capture });
  }
  signal.addEventListener("abort", remove, { capture: true });
  return () => signal.removeEventListener("abort", remove, { capture: true });
}

/** @param {PlatformObject} self @param {PlatformObject} event */
export function dispatchEvent(self, event) {
  const proceed = calls.EventTarget_dispatchEvent(self, event);
  event.kept.target = self.wrapper; // only so that the wrapper lives as long as the event
  return proceed;
}

/**
 * The core ignores a reset during a dispatch, and so must what the wrapper keeps.
 * @template {any[]} Rest
 * @param {PlatformObject} self @param {(self: PlatformObject, ...rest: Rest) => void} reset @param {Rest} rest
 */
function resetUnlessDispatching(self, reset, rest) {
  if (calls.Event_get_eventPhase(self) === 0) reset(self, ...rest);
}

/** @type {typeof calls.MessageEvent_initMessageEvent} */
export const initMessageEvent = (self, ...rest) => resetUnlessDispatching(self, calls.MessageEvent_initMessageEvent, rest);
/** @type {typeof calls.CustomEvent_initCustomEvent} */
export const initCustomEvent = (self, ...rest) => resetUnlessDispatching(self, calls.CustomEvent_initCustomEvent, rest);

/** @param {PlatformObject} self */
export function getTimeStamp(self) {
  return self.realm.timeAtBirth + calls.Event_get_timeStamp(self);
}

/** @param {PlatformObject} self */
export function getCurrentEvent(self) {
  return self.realm.currentEvent;
}

/**
 * https://dom.spec.whatwg.org/#concept-event-listener-inner-invoke, steps 2.6 to 2.13
 * @param {number} id
 * @param {number} eventHandle
 * @param {(callback: callbacks.Callback, event: PlatformObject) => void} call
 */
function invoke(id, eventHandle, call) {
  if (!prepareForListener(eventHandle)) return;
  const delivery = currentDelivery(eventHandle);
  const callback = delivery ? delivery.target.callbacks?.get(id) : callbacks.byId(id);
  if (!callback) return;
  const { realm, wrapper, context } = callback.owner;
  const event = delivery ?? /** @type {PlatformObject} */ (borrow(realm, eventHandle));
  event.kept.target = wrapper;
  const outerEvent = realm.currentEvent;
  const isBetweenScripts = shared[IS_BETWEEN_SCRIPTS];
  realm.currentEvent = event.wrapper;
  shared[IS_BETWEEN_SCRIPTS] = 0;
  try {
    if (isBetweenScripts && context) context.runInAsyncScope(call, undefined, callback, event);
    else call(callback, event);
  } catch (error) {
    realm.realmOf(callback.value).reportException(error);
  } finally {
    if (isBetweenScripts && realm.cleansUpAfterListeners) host.runMicrotasks?.();
    shared[IS_BETWEEN_SCRIPTS] = isBetweenScripts;
    realm.currentEvent = outerEvent;
  }
}

/** @param {callbacks.Callback} callback @param {PlatformObject} event */
function callListener({ owner, value }, event) {
  const realm = typeof value === "function" ? owner.realm : owner.realm.realmOf(value);
  callbacks.callUserObject(realm, value, "handleEvent", owner.wrapper, [event.wrapper]);
}

/**
 * https://html.spec.whatwg.org/multipage/webappapis.html#the-event-handler-processing-algorithm
 * @param {callbacks.Callback} callback @param {PlatformObject} event
 */
function callHandler({ owner, value }, event) {
  if (typeof value !== "function") return;
  const isOnError = event.kind === kinds.ErrorEvent && owner === owner.realm.scope && calls.Event_get_type(event) === "error";
  const parameters = isOnError ? [...Object.values(detailsOf(event)), calls.ErrorEvent_get_error(event)] : [event.wrapper];
  if (Reflect.apply(value, owner.wrapper, parameters) === isOnError) calls.Event_preventDefault(event);
}

/** @param {number} id @param {number} eventHandle */
export const invokeListener = (id, eventHandle) => invoke(id, eventHandle, callListener);
/** @param {number} id @param {number} eventHandle */
export const invokeHandler = (id, eventHandle) => invoke(id, eventHandle, callHandler);
