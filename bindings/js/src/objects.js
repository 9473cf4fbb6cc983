// The link between a script's object, its wrapper, and the core's object behind a handle.
//
// A record owns one reference to its handle, and gives that up when it is collected. Nothing but its
// wrapper refers to it strongly, except while the core says that it has listeners to stay alive for.

/** @import { CallbackTable } from "./callbacks.js" */
/** @import { Kind } from "./kinds.gen.js" */
/** @import { Realm } from "./realm.js" */

import { holdLoop, host, native } from "./agent.js";
import { addUnforgeables } from "./interface.js";
import * as kinds from "./kinds.gen.js";
import { weakRefTo } from "./weak.js";

/**
 * How a layer above the standard classes hears of what no event tells.
 * @typedef {object} Observer
 * @property {boolean} isDetached
 * @property {number} messageListeners
 * @property {unknown} error Why the message of the present task could not be read.
 * @property {() => void} listenerDropped
 * @property {() => void} syncWithListeners
 * @property {(type: string) => void} listenersRemoved
 * @property {() => void} detached
 * @property {(error: unknown) => void} unreadable Comes just before a messageerror.
 */

export class PlatformObject {
  /** @type {Observer | undefined} */
  observer;
  /** @type {CallbackTable | undefined} */
  callbacks;
  /** @type {WeakRef<PlatformObject> | undefined} */
  weakRef;
  /** @type {import("./agent.js").Context | undefined} In which a task calls its listeners. */
  context;
  /** Whether another thread could send to it, so that its listeners are worth waiting for. */
  hearsOtherThreads = true;
  /** Whether a layer or a script has said what that is to be, so that a transfer of the peer does not change it. */
  decidesHolding = false;
  /** A script has said that its messages are no reason for the thread to stay. */
  isUnreferenced = false;
  /** @type {import("./pairs.js").Pair | undefined} */
  pair;
  /** @type {PlatformObject | undefined} The other port of its pair, while that lives by this one. */
  keptPeer;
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

  /** Whether a message is sure to call no more than one. */
  hasOneListener() {
    return this.observer ? this.observer.messageListeners === 1 : this.callbacks?.uses === 1;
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

/** @type {((object: object) => PlatformObject | undefined) | undefined} */
let lateRecordOf;

/** For a host that makes objects itself, and their records only when those are first needed. @param {typeof lateRecordOf} find */
export function setLateRecords(find) {
  lateRecordOf = find;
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
    if (typeof value !== "object" || value === null) return undefined;
    return #record in value ? value.#record : lateRecordOf?.(value);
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
/** @type {Map<number, PlatformObject | undefined>} Undefined until the call that makes the object has returned, and while its peer keeps it. */
const keptAlive = new Map();

/** About how many bytes an object takes outside the engine's heap, and how many objects the engine is told of at once. */
const WEIGHT = 1024;
const WEIGHED_TOGETHER = 256;
let unweighed = 0;

/** Without this the collector would see only the wrappers, and let the core's objects pile up. @param {1 | -1} step */
function weigh(step) {
  if (Math.abs((unweighed += step)) < WEIGHED_TOGETHER) return;
  host.countMemory?.(unweighed * WEIGHT);
  unweighed = 0;
}

const finalizer = new FinalizationRegistry((/** @type {number} */ handle) => {
  if (!byHandle.get(handle)?.deref()) byHandle.delete(handle); // it may have a new wrapper by now
  native.release(handle);
  weigh(-1);
});

/** Takes over a reference to the handle. @param {PlatformObject} record @param {number} handle */
export function own(record, handle) {
  byHandle.set(handle, (record.weakRef ??= weakRefTo(record)));
  finalizer.register(record, handle);
  weigh(1);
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
  if (kind.parent === kinds.EventTarget) record.context = host.captureContext?.(record);
  realm.onAdopt?.(record);
  return record;
}

/** @param {number} handle */
export function find(handle) {
  return keptAlive.get(handle) ?? byHandle.get(handle)?.deref();
}

/** @param {number} handle @returns {Kind} */
function kindOf(handle) {
  return kinds.byName[native.interface_name(handle)];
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
  if (record === undefined) return;
  holdLoop(record, Boolean(alive) && record.hearsOtherThreads);
  record.pair?.noteKeepAlive(Boolean(alive));
}

/** @param {PlatformObject | undefined} record */
export const isKeptAlive = (record) => record !== undefined && keptAlive.has(record.handle);

/** Says whether the core's wish alone keeps the record from being collected. @param {PlatformObject} record @param {boolean} strongly */
export function keepStrongly(record, strongly) {
  if (isKeptAlive(record)) keptAlive.set(record.handle, strongly ? record : undefined);
}

/** @param {PlatformObject} record @param {boolean} hears */
export function setHearsOtherThreads(record, hears) {
  record.hearsOtherThreads = hears;
  if (keptAlive.has(record.handle)) holdLoop(record, hears);
}
