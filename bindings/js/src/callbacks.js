// Script callbacks that the core holds by number. Only their owner's record refers to them strongly,
// so a listener that refers to its own target keeps nothing alive.

/** @import { PlatformObject } from "./objects.js" */
/** @import { Realm } from "./realm.js" */

/** @type {Map<number, WeakRef<PlatformObject>>} By the ids of their callbacks. */
const owners = new Map();
let latestId = 0;

export class Callback {
  id = ++latestId;
  /** How many drops the core owes. */
  uses = 0;
  /** @type {Map<string, () => void> | undefined} Stops watching a listener's signal, by type and phase. */
  unsubscribers;

  /** @param {PlatformObject} owner @param {any} value */
  constructor(owner, value) {
    this.owner = owner;
    this.value = value;
  }
}

/** @param {number} id */
export function byId(id) {
  return owners.get(id)?.deref()?.callbacks?.get(id);
}

/** The same for the same owner and value, so that the core can find duplicates. 0 if it has none.
 * @param {PlatformObject} owner @param {object | null | undefined} value */
export function idOf(owner, value) {
  return (value && owner.callbacks?.get(value)?.id) || 0;
}

/** The id to pass to a function that takes a drop. @param {PlatformObject} owner @param {object | null | undefined} value */
export function lend(owner, value) {
  if (value == null) return 0;
  let callback = owner.callbacks?.get(value);
  if (!callback) {
    callback = new Callback(owner, value);
    (owner.callbacks ??= new Map()).set(value, callback).set(callback.id, callback);
    owners.set(callback.id, (owner.weakRef ??= new WeakRef(owner)));
  }
  callback.uses++;
  return callback.id;
}

/**
 * Puts another value behind a callback's id, which the core need not hear of. False if the core holds either
 * value for some other purpose too.
 * @param {Callback} callback @param {object} value
 */
export function replace(callback, value) {
  const { callbacks } = callback.owner;
  if (callback.uses !== 1 || callback.unsubscribers || !callbacks) return false;
  if (callbacks.has(value)) return callback.value === value;
  callbacks.delete(callback.value);
  callbacks.set((callback.value = value), callback);
  return true;
}

/** @param {number} id */
export function drop(id) {
  const callback = byId(id);
  if (!callback || --callback.uses === 0) {
    owners.delete(id);
    callback?.owner.callbacks?.delete(id);
    callback?.owner.callbacks?.delete(callback.value);
    callback?.unsubscribers?.forEach((unsubscribe) => unsubscribe());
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
