// AbortController and AbortSignal. The core has their state and their order of events, and the reasons stay here.

/** @import { PlatformObject } from "./objects.js" */
/** @import { Realm } from "./realm.js" */

import * as calls from "./calls.gen.js";
import { recordOf } from "./objects.js";

/**
 * Where the reason of a controller's or a timer's signal is put. Signals that follow that one share it, and so need not keep it alive.
 * @typedef {{ realm: Realm, name: string, reason?: unknown, timer?: PlatformObject }} Slot
 */

/** @type {Record<string, string>} */
const MESSAGES = { AbortError: "The operation was aborted", TimeoutError: "The operation timed out" };

/** @param {object} wrapper @param {string} name @param {unknown} [reason] */
function withSlot(wrapper, name, reason) {
  const signal = /** @type {PlatformObject} */ (recordOf(wrapper));
  // A timer's signal holds the thread while somebody waits for it, also through a signal that follows it.
  signal.hearsOtherThreads = name === "TimeoutError";
  signal.kept.slot = { realm: signal.realm, name, reason, timer: signal.hearsOtherThreads ? signal : undefined };
  return wrapper;
}

/** @param {PlatformObject} signal @returns {Iterable<[number, Slot]>} Each that the signal's reason may come from, by its id. */
const slotsOf = (signal) => signal.kept.slots ?? [[calls.AbortSignal_get_reasonId(signal), signal.kept.slot]];

/** @param {Realm} realm @param {object} wrapper */
export function createController(realm, wrapper) {
  withSlot(calls.AbortController_get_signal(calls.AbortController_new(realm, wrapper)), "AbortError");
}

/** @param {PlatformObject} self @param {unknown} reason */
export function abort(self, reason) {
  const signal = /** @type {PlatformObject} */ (recordOf(self.kept.signal));
  if (calls.AbortSignal_get_aborted(signal)) return;
  signal.kept.slot.reason = reason;
  reasonIn(signal.kept.slot); // now, so that a default one's stack shows this call
  calls.AbortController_abort(self, null);
}

/** @param {Realm} realm @param {unknown} reason */
export const abortedSignal = (realm, reason) => withSlot(calls.AbortSignal_abort(realm, null), "AbortError", reason);

/** @param {Realm} realm @param {number} milliseconds */
export const timeoutSignal = (realm, milliseconds) => withSlot(calls.AbortSignal_timeout(realm, milliseconds), "TimeoutError");

/** @param {Realm} realm @param {PlatformObject[]} signals */
export function anySignal(realm, signals) {
  const signal = /** @type {PlatformObject} */ (recordOf(calls.AbortSignal_any(realm, signals)));
  signal.hearsOtherThreads = false;
  signal.kept.slots = new Map(signals.flatMap((each) => [...slotsOf(each)]));
  return signal.wrapper;
}

/** @param {Slot} slot */
function reasonIn(slot) {
  if (slot.reason === undefined) slot.reason = slot.realm.error(slot.name, MESSAGES[slot.name]);
  return slot.reason;
}

/** @param {PlatformObject} self */
export function getReason(self) {
  if (!calls.AbortSignal_get_aborted(self)) return undefined;
  return reasonIn(self.kept.slot ?? self.kept.slots.get(calls.AbortSignal_get_reasonId(self)));
}

/** @param {PlatformObject} self */
export function throwIfAborted(self) {
  if (calls.AbortSignal_get_aborted(self)) throw getReason(self);
}
