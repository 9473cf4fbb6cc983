// The link between a script's object, its wrapper, and the core's object behind a handle.
//
// A record owns one reference to its handle, and gives that up when it is collected. Nothing but its
// wrapper refers to it strongly, except while the core says that it has listeners to stay alive for.

/** @import { Callback } from "./callbacks.js" */
/** @import { Kind } from "./kinds.gen.js" */
/** @import { Realm } from "./realm.js" */

import { holdLoop, host, native } from "./agent.js";
import { addUnforgeables } from "./interface.js";
import * as kinds from "./kinds.gen.js";

/**
 * How a layer above the standard classes hears of what no event tells.
 * @typedef {object} Observer
 * @property {() => void} listenerDropped
 * @property {() => void} detached
 * @property {(error: unknown) => void} unreadable Comes just before a messageerror.
 */

export class PlatformObject {
  /** @type {Observer | undefined} */
  observer;
  /** @type {Map<object | number, Callback> | undefined} By value and by id. */
  callbacks;
  /** @type {WeakRef<PlatformObject> | undefined} */
  weakRef;
  /** @type {import("./agent.js").Context | undefined} In which a task calls its listeners. */
  context;
  /** Whether another thread could send to it, so that its listeners are worth waiting for. */
  hearsOtherThreads = true;
  #handle;

  /**
   * @param {Kind} kind
   * @param {Realm} realm
   * @param {number} handle
   * @param {object} wrapper
   * @param {Record<string, any>} kept Attribute values that the wrapper keeps.
   */
  constructor(kind, realm, handle, wrapper, kept = {}) {
    this.kept = kept;
    this.kind = kind;
    this.realm = realm;
    this.wrapper = wrapper;
    this.#handle = handle;
  }

  get handle() {
    return this.#handle;
  }

  /** @param {Kind} kind */
  is(kind) {
    let own = /** @type {Kind | null} */ (this.kind);
    while (own !== null && own !== kind) own = own.parent;
    return own !== null;
  }
}

// A constructor that returns its argument makes a subclass put its private fields on that object.
class Existing {
  /** @param {object} object */
  constructor(object) {
    return object;
  }
}

class Branded extends Existing {
  /** @type {PlatformObject | undefined} */
  #record;

  /** @param {object} object @param {PlatformObject} record */
  constructor(object, record) {
    super(object);
    this.#record = record;
  }

  /** @param {unknown} value */
  static recordOf(value) {
    return typeof value === "object" && value !== null && #record in value ? value.#record : undefined;
  }

  /** @param {object} object @param {PlatformObject} record */
  static rebrand(object, record) {
    if (#record in object) object.#record = record;
    else new Branded(object, record);
  }
}

export const { recordOf, rebrand } = Branded;

/** Makes a new object a record's wrapper. @param {object} wrapper @param {PlatformObject} record */
export function brand(wrapper, record) {
  new Branded(wrapper, record);
}

/** @type {Map<number, WeakRef<PlatformObject>>} */
const byHandle = new Map();
/** @type {Map<number, PlatformObject | undefined>} Undefined until the call that makes the object has returned. */
const keptAlive = new Map();

const finalizer = new FinalizationRegistry((/** @type {number} */ handle) => {
  if (!byHandle.get(handle)?.deref()) byHandle.delete(handle); // it may have a new wrapper by now
  native.release(handle);
});

/** Takes over a reference to the handle. @param {PlatformObject} record @param {number} handle */
export function own(record, handle) {
  byHandle.set(handle, (record.weakRef ??= new WeakRef(record)));
  finalizer.register(record, handle);
  if (keptAlive.has(handle)) keepAlive(handle, true);
}

/**
 * Makes the record for a handle that has none, and takes over a reference to it.
 * @param {Kind} kind
 * @param {Realm} realm
 * @param {number} handle
 * @param {object} wrapper
 */
export function adopt(kind, realm, handle, wrapper = realm.createWrapper(kind)) {
  const record = new PlatformObject(kind, realm, handle, wrapper);
  addUnforgeables(realm.interface(kind), wrapper);
  if (wrapper === realm.global) rebrand(wrapper, record);
  else brand(wrapper, record);
  own(record, handle);
  if (kind.parent === kinds.EventTarget) record.context = host.captureContext?.();
  realm.onAdopt?.(record);
  return record;
}

/** @param {number} handle */
export function find(handle) {
  return keptAlive.get(handle) ?? byHandle.get(handle)?.deref();
}

/** @param {number} handle @returns {Kind} */
function kindOf(handle) {
  return kinds[/** @type {keyof typeof kinds} */ (native.interface_name(handle))];
}

/**
 * The wrapper for a handle that a call has yielded.
 * @param {Realm} realm Where to make it, if there is none.
 * @param {number} handle
 * @param {Kind | null} kind Null if it may be one of several.
 */
export function wrap(realm, handle, kind) {
  if (handle === 0) return null;
  const known = find(handle);
  if (known) native.release(handle);
  return (known ?? adopt(kind ?? kindOf(handle), realm, handle)).wrapper;
}

/** The record for a handle that a callback was lent. @param {Realm} realm @param {number} handle */
export function borrow(realm, handle) {
  if (handle === 0) return undefined;
  const known = find(handle);
  if (known) return known;
  native.retain(handle);
  return adopt(kindOf(handle), realm, handle);
}

/** @param {readonly PlatformObject[]} records */
export function wrappersOf(records) {
  return records.map((record) => record.wrapper);
}

/** The core's signal. @param {number} handle @param {boolean | number} alive */
export function keepAlive(handle, alive) {
  const record = find(handle);
  if (alive) keptAlive.set(handle, record);
  else keptAlive.delete(handle);
  if (record) holdLoop(record, Boolean(alive) && record.hearsOtherThreads);
}

/** @param {PlatformObject} record @param {boolean} hears */
export function setHearsOtherThreads(record, hears) {
  record.hearsOtherThreads = hears;
  if (keptAlive.has(record.handle)) holdLoop(record, hears);
}
