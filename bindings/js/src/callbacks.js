// Script callbacks that the core holds by number. Only their owner's record refers to them strongly,
// so a listener that refers to its own target keeps nothing alive.

/** @import { PlatformObject } from "./objects.js" */
/** @import { Realm } from "./realm.js" */

import { weakRefTo } from "./weak.js";

/** @type {Map<number, WeakRef<PlatformObject>>} By the ids of their callbacks. */
const owners = new Map();
let latestId = 0;

export class Callback {
  id = ++latestId;
  /** How many drops the core owes. */
  uses = 0;
  /** @type {Map<string, { signal: any, type: string, capture: boolean, stop(): void }> | undefined} A listener's signals, by type and phase. */
  watches;
  /** @type {Set<string> | undefined} Those that it listens to, where a layer has to list its listeners. */
  types;
  hasCaptured = false;

  /** @param {PlatformObject} owner @param {any} value */
  constructor(owner, value) {
    this.owner = owner;
    this.value = value;
  }
}

/** A Map with more entries than this is not used to find callbacks by value. */
const MAX_SHARED_ENTRIES = 64;

/** The callbacks of one owner. */
export class CallbackTable {
  /** @type {Map<any, Callback>} */
  byId = new Map();
  /**
   * While there are few, this is the same Map, which saves memory. Then it becomes a WeakMap: in a large Map of V8's,
   * a key that is added and deleted over and over gets slower each time, until the Map is rebuilt.
   * @type {Map<any, Callback> | WeakMap<object, Callback>}
   */
  byValue = this.byId;

  /** Of all of them together. */
  uses = 0;
  /** @type {Callback | undefined} */
  #latest;

  /** Faster than `byId` for the one that was asked for last. @param {number} id */
  find(id) {
    return this.#latest?.id === id ? this.#latest : (this.#latest = this.byId.get(id));
  }

  /** @param {Callback} callback */
  add(callback) {
    this.byId.set(callback.id, callback);
    this.byValue.set(callback.value, callback);
    if (this.byValue !== this.byId || this.byId.size <= MAX_SHARED_ENTRIES) return;
    const all = [...new Set(this.byId.values())];
    this.byId = new Map(all.map((each) => [each.id, each]));
    this.byValue = new WeakMap(all.map((each) => [each.value, each]));
  }

  /** @param {Callback} callback */
  delete(callback) {
    this.#latest = undefined;
    this.byId.delete(callback.id);
    this.byValue.delete(callback.value);
  }
}

/** @param {number} id */
export function byId(id) {
  return owners.get(id)?.deref()?.callbacks?.byId.get(id);
}

/** The same for the same owner and value, so that the core can find duplicates. 0 if it has none.
 * @param {PlatformObject} owner @param {object | null | undefined} value */
export function idOf(owner, value) {
  return (value && owner.callbacks?.byValue.get(value)?.id) || 0;
}

/** The id to pass to a function that takes a drop. @param {PlatformObject} owner @param {object | null | undefined} value */
export function lend(owner, value) {
  if (value == null) return 0;
  let callback = owner.callbacks?.byValue.get(value);
  if (!callback) {
    callback = new Callback(owner, value);
    (owner.callbacks ??= new CallbackTable()).add(callback);
    owners.set(callback.id, (owner.weakRef ??= weakRefTo(owner)));
  }
  callback.uses++;
  /** @type {CallbackTable} */ (owner.callbacks).uses++;
  return callback.id;
}

/**
 * Puts another value behind a callback's id, which the core need not hear of. False if the core holds either
 * value for some other purpose too.
 * @param {Callback} callback @param {object} value
 */
export function replace(callback, value) {
  const byValue = callback.owner.callbacks?.byValue;
  if (callback.uses !== 1 || callback.watches || !byValue) return false;
  if (byValue.has(value)) return callback.value === value;
  byValue.delete(callback.value);
  byValue.set((callback.value = value), callback);
  return true;
}

/** @param {number} id */
export function drop(id) {
  const callback = byId(id);
  if (callback) callback.uses--;
  if (callback?.owner.callbacks) callback.owner.callbacks.uses--;
  if (!callback?.uses) {
    owners.delete(id);
    callback?.owner.callbacks?.delete(callback);
    callback?.watches?.forEach(({ stop }) => stop());
  }
  callback?.owner.observer?.listenerDropped();
}

/**
 * Calls a function, or an object's method. https://webidl.spec.whatwg.org/#call-a-user-objects-operation
 * @param {Realm} realm Where the error belongs if there is no such method.
 * @param {any} value
 * @param {string} operation
 * @param {unknown} thisValue
 * @param {unknown[]} parameters
 */
export function callUserObject(realm, value, operation, thisValue, parameters) {
  if (typeof value === "function") return Reflect.apply(value, thisValue, parameters);
  const method = realm.intrinsics.get(value, operation);
  if (typeof method !== "function") throw realm.typeError(`the callback's ${operation} is not a function`);
  return realm.intrinsics.apply(method, value, parameters);
}

/**
 * Calls a callback for the core, and reports what it throws.
 * @param {number} id
 * @param {string} operation
 * @param {(realm: Realm) => unknown[]} parametersIn
 */
export function invoke(id, operation, parametersIn) {
  const callback = byId(id);
  if (!callback) return undefined;
  const { realm } = callback.owner;
  try {
    return callUserObject(realm, callback.value, operation, undefined, parametersIn(realm));
  } catch (error) {
    return realm.reportException(error);
  }
}
