// What events and listeners need beyond the core: script values, signals, and the rules for calling a script.

/** @import { PlatformObject } from "./objects.js" */

import { host } from "./agent.js";
import * as callbacks from "./callbacks.js";
import * as calls from "./calls.gen.js";
import { currentDelivery, prepareForListener } from "./delivery.js";
import { detailsOf } from "./errors.js";
import { onAbort } from "./foreign-signals.js";
import * as kinds from "./kinds.gen.js";
import { borrow, recordOf } from "./objects.js";
import { IS_BETWEEN_SCRIPTS, IS_CLEAN, TASKS_DONE, shared } from "./shared.js";

/**
 * @param {PlatformObject} self
 * @param {string} type
 * @param {object | null} listener
 * @param {{ capture: boolean, passive: boolean, once: boolean, signal?: any }} options
 */
export function addEventListener(self, type, listener, options) {
  const { capture } = options;
  const ownSignal = recordOf(options.signal);
  const signal = ownSignal ? undefined : options.signal;
  if (listener === null || signal?.aborted) return;
  if (self.callbacks?.byValue.get(listener)?.watches) removeAborted(/** @type {callbacks.Callback} */ (self.callbacks.byValue.get(listener)));
  const usesBefore = self.callbacks?.byValue.get(listener)?.uses ?? 0;
  if (ownSignal) calls.EventTarget_addEventListenerUntil(self, type, listener, ownSignal, options);
  else calls.EventTarget_addEventListener(self, type, listener, options);
  const callback = self.callbacks?.byValue.get(listener);
  if (!callback || callback.uses === usesBefore) return; // a duplicate, whose signal has no say

  if (capture) callback.hasCaptured = true;
  if (self.realm.listsListeners) (callback.types ??= new Set()).add(type);
  const key = `${capture} ${type}`;
  callback.watches?.get(key)?.stop();
  callback.watches?.delete(key);
  if (signal) (callback.watches ??= new Map()).set(key, { signal, type, capture, stop: removeOnAbort(signal, callback.id) });
}

/** @type {typeof calls.EventTarget_removeEventListener} */
export function removeEventListener(self, type, listener, options) {
  calls.EventTarget_removeEventListener(self, type, listener, options);
  if (listener) self.callbacks?.byValue.get(listener)?.types?.delete(type);
}

/**
 * It knows the listener only by id, so that a lasting signal keeps no target alive.
 * @param {any} signal @param {number} id
 */
function removeOnAbort(signal, id) {
  return onAbort(signal, () => {
    const callback = callbacks.byId(id);
    if (callback) removeAborted(callback);
  });
}

/**
 * DOM removes such listeners before it fires "abort". A signal of the runtime's tells only by that event, which other listeners may
 * get first, or stop. So this is also done just before a listener would be called.
 * @param {callbacks.Callback} callback
 * @returns {string[]} The types for which it has been removed.
 */
function removeAborted(callback) {
  const types = [];
  for (const [key, { signal, type, capture, stop }] of callback.watches ?? []) {
    if (!signal.aborted) continue;
    stop();
    callback.watches?.delete(key);
    types.push(type);
    calls.EventTarget_removeEventListener(callback.owner, type, callback.value, { capture });
  }
  return types;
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
  return self.realm.frame.timeAtBirth + calls.Event_get_timeStamp(self);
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
  const callback = delivery ? delivery.target.callbacks?.find(id) : callbacks.byId(id);
  if (!callback) return;
  const { realm, wrapper, context } = callback.owner;
  const event = delivery ?? /** @type {PlatformObject} */ (borrow(realm, eventHandle));
  if (callback.watches !== undefined && removeAborted(callback).includes(calls.Event_get_type(event))) return;
  if (delivery === undefined && callback.owner.kind === kinds.Worker) addCause(callback.owner, event);
  event.kept.target = wrapper;
  const outerEvent = realm.currentEvent;
  const isBetweenScripts = shared[IS_BETWEEN_SCRIPTS];
  realm.currentEvent = event.wrapper;
  shared[IS_BETWEEN_SCRIPTS] = 0;
  shared[IS_CLEAN] = 0;
  // Only a capturing listener can add one that is called for the same event.
  const endsTask = isBetweenScripts && delivery && host.endTask && !realm.cleansUpAfterListeners && !callback.hasCaptured && callback.owner.hasOneListener();
  try {
    if (isBetweenScripts && context) context.runInAsyncScope(callAndReport, undefined, call, callback, event);
    else callAndReport(call, callback, event);
  } finally {
    if (isBetweenScripts && realm.cleansUpAfterListeners) host.runMicrotasks?.();
    shared[IS_BETWEEN_SCRIPTS] = isBetweenScripts;
    realm.currentEvent = outerEvent;
  }
  if (endsTask) endTaskEarly();
}

/**
 * Departure: HTML says nothing of why a worker's script did not load, since a browser has its console for that.
 * @param {PlatformObject} worker @param {PlatformObject} event
 */
function addCause(worker, event) {
  const cause = event.kind === kinds.Event && calls.Event_get_isTrusted(event) && calls.Worker_get_failure(worker);
  if (cause) Reflect.defineProperty(event.wrapper, "cause", { value: cause, writable: true, configurable: true });
}

/**
 * An exception is reported in the listener's context, by which a domain or a test runner knows whose it is.
 * @param {(callback: callbacks.Callback, event: PlatformObject) => void} call @param {callbacks.Callback} callback @param {PlatformObject} event
 */
function callAndReport(call, callback, event) {
  try {
    call(callback, event);
  } catch (error) {
    callback.owner.realm.realmOf(callback.value).reportException(error);
  }
}

/** Runs what follows a task while the core is still in its last listener, which spares the host a return to the runtime. */
function endTaskEarly() {
  shared[TASKS_DONE]++; // scripts now see the event as one whose dispatch is over
  shared[IS_BETWEEN_SCRIPTS] = 0;
  shared[IS_CLEAN] = Number(host.endTask?.());
  shared[IS_BETWEEN_SCRIPTS] = 1;
}

/** @param {callbacks.Callback} callback @param {PlatformObject} event */
function callListener({ owner, value }, event) {
  const realm = typeof value === "function" ? owner.realm : owner.realm.realmOf(value);
  const result = callbacks.callUserObject(realm, value, "handleEvent", owner.wrapper, [event.wrapper]);
  if (result !== undefined && realm.awaitsListeners) reportRejection(realm, result);
}

/** @param {import("./realm.js").Realm} realm @param {any} result */
function reportRejection(realm, result) {
  if (typeof result?.then === "function") result.then(undefined, (/** @type {unknown} */ error) => realm.reportException(error));
}

/**
 * https://html.spec.whatwg.org/multipage/webappapis.html#the-event-handler-processing-algorithm
 * @param {callbacks.Callback} callback @param {PlatformObject} event
 */
function callHandler({ owner, value }, event) {
  if (typeof value !== "function") return;
  const isOnError = event.kind === kinds.ErrorEvent && owner === owner.realm.scope && calls.Event_get_type(event) === "error";
  const parameters = isOnError ? [...Object.values(detailsOf(event)), calls.ErrorEvent_get_error(event)] : [event.wrapper];
  const result = Reflect.apply(value, owner.wrapper, parameters);
  if (result === isOnError) calls.Event_preventDefault(event);
  else if (typeof result === "object" && owner.realm.awaitsListeners) reportRejection(owner.realm, result);
}

/** @param {number} id @param {number} eventHandle */
export const invokeListener = (id, eventHandle) => invoke(id, eventHandle, callListener);
/** @param {number} id @param {number} eventHandle */
export const invokeHandler = (id, eventHandle) => invoke(id, eventHandle, callHandler);

/** The accessors of a handler attribute that the core does not have. @param {string} type */
export const handlerOf = (type) => ({
  get: (/** @type {PlatformObject} */ self) => self.kept[`on${type}`] ?? null,
  set: (/** @type {PlatformObject} */ self, /** @type {object | null} */ handler) => calls.EventTarget_setEventHandler(self, type, (self.kept[`on${type}`] = handler)),
});
