// One global object's share of the binding: its dom, its classes and its errors.

/** @import { Platform } from "./clone/contracts.js" */
/** @import { Cloner } from "./clone/index.js" */
/** @import { Interface } from "./interface.js" */
/** @import { Kind } from "./kinds.gen.js" */
/** @import { ErrorDetails, InstallOptions } from "../types/install.js" */

import { host } from "./agent.js";
import { Intrinsics as CloneIntrinsics } from "./clone/intrinsics.js";
import { createCloner, createSiblingCloner } from "./codec.js";
import { NISO_REASON_QUEUE_FULL } from "./constants.gen.js";
import { createDOMException } from "./dom-exception.js";
import { reportException } from "./errors.js";
import { Frame } from "./frame.js";
import { addUnforgeables, createInterface } from "./interface.js";
import { describers } from "./interfaces.gen.js";
import { Intrinsics } from "./intrinsics.js";
import { makeIterable } from "./iteration.js";
import * as kinds from "./kinds.gen.js";
import { uncloneable } from "./marks.js";
import { PlatformObject } from "./objects.js";
import { createWindow } from "./windows.js";
import { attachScope, terminateWorker } from "./workers.js";

/** @type {WeakMap<object, Realm>} By their Object.prototype. */
const realms = new WeakMap();

export class Realm {
  /** @type {Map<Kind, Interface>} Each is made when it is first needed. */
  interfaces = new Map();
  /** @type {Set<PlatformObject>} Those whose threads may still run. */
  workers = new Set();
  /** @type {object | undefined} What `window.event` yields. */
  currentEvent;
  /** @type {((record: PlatformObject) => void) | undefined} */
  onAdopt;
  /** HTML runs microtasks after each listener, where Node waits for the last. */
  cleansUpAfterListeners = true;
  /** Node reports the rejection of a promise that a listener returns as that listener's exception. */
  awaitsListeners = false;
  /** Whether each callback notes the types that it listens to. */
  listsListeners = false;
  /** @type {(() => object) | undefined} */
  messageEventFactory;

  /** Defines nothing on the global. @param {any} global @param {InstallOptions} options */
  constructor(global, options) {
    this.global = global;
    this.options = options;
    this.agentCluster = options.agentCluster ?? "";
    this.intrinsics = new Intrinsics(global);
    realms.set(this.intrinsics.objectPrototype, this);
    this.sharesMemory = (options.shareMemory ?? true) && this.intrinsics.sharedBufferPrototype !== undefined;
    this.noPorts = this.frozenArray([]);
    /** @type {(new (message?: string, name?: string) => Error) | undefined} */
    this.madeDOMException = global.DOMException;
    this.cloneIntrinsics = new CloneIntrinsics(global);
    /** @type {Cloner | undefined} A host with a codec for plain values may never need it. */
    this.madeCloner = host.plain && this.cloneIntrinsics.isLocal ? undefined : createCloner(this);
    /** Whether a mark or a registered type has a say in how an ordinary object is cloned. */
    this.isSpecial = (/** @type {object} */ object) => uncloneable.has(object) || this.cloner.claims(object);

    this.frame = new Frame(global, options);
    /** @type {PlatformObject} */
    this.scope = this.#createScope();
  }

  /** @returns {new (message?: string, name?: string) => Error} */
  get DOMException() {
    return (this.madeDOMException ??= /** @type {any} */ (createDOMException(this)));
  }

  /** @returns {Cloner} */
  get cloner() {
    return (this.madeCloner ??= createCloner(this));
  }

  get dom() {
    return this.frame.dom ?? this.open();
  }

  /** Makes the realm's dom, unless it exists. It throws if niso cannot start, and can then be called again. */
  open() {
    try {
      return this.frame.open();
    } catch (cause) {
      throw this.failure(cause);
    }
  }

  #createScope() {
    switch (this.options.scope) {
      case "Window":
        return createWindow(this);
      case "Worker":
        return attachScope(this);
      case undefined:
        return new PlatformObject(kinds.PlainGlobalScope, this, 0, this.global);
      default:
        throw new TypeError(`the scope is "${this.options.scope}", but must be "Window", "Worker" or left out`);
    }
  }

  /** @param {Kind} kind @returns {Interface} */
  interface(kind) {
    const known = this.interfaces.get(kind);
    if (known !== undefined) return known;
    const made = createInterface(this.intrinsics, describers[kind.name](this), kind.parent ? this.interface(kind.parent) : undefined);
    this.interfaces.set(kind, made);
    if (kind === kinds.MessagePort) makeIterable(this, made.prototype);
    host.adaptInterface?.(this, made);
    return made;
  }

  createMessageEvent() {
    return (this.messageEventFactory ??= factoryOf(this.interface(kinds.MessageEvent)))();
  }

  /**
   * A view of this realm in which the objects of some interfaces are made as subclasses.
   * @param {[Kind, Function][]} subclasses
   * @param {(record: PlatformObject) => void} onAdopt Hears of each new object.
   * @param {Platform["clonesAsData"]} clonesAsData
   * @returns {Realm}
   */
  withSubclasses(subclasses, onAdopt, clonesAsData) {
    const interfaces = new Map(Object.values(kinds.byName).map((kind) => [kind, this.interface(kind)]));
    for (const [kind, object] of subclasses) {
      const unforgeables = this.interface(kind).unforgeables.filter(({ name }) => !Object.hasOwn(object.prototype, name));
      interfaces.set(kind, { ...this.interface(kind), object, prototype: object.prototype, unforgeables });
    }
    const madeCloner = createSiblingCloner(this, clonesAsData);
    return Object.assign(Object.create(Realm.prototype), this, { interfaces, messageEventFactory: undefined, onAdopt, madeCloner });
  }

  /** @param {Kind} kind @returns {object} */
  createWrapper(kind) {
    return Object.create(this.interface(kind).prototype);
  }

  /** @template T @param {T[]} list A new one, which becomes the realm's. @returns {T[]} */
  array(list) {
    const { prototype } = this.intrinsics.Array;
    return prototype === Array.prototype ? list : Object.setPrototypeOf(list, prototype);
  }

  /** @template T @param {T[]} list */
  frozenArray(list) {
    return Object.freeze(this.array(list));
  }

  /** @param {string} message */
  typeError(message) {
    return new this.intrinsics.TypeError(message);
  }

  /** @param {string} name @param {string} message */
  error(name, message) {
    return name === "TypeError" ? this.typeError(message) : new this.DOMException(message, name);
  }

  /** What to throw for what a native function threw. @param {any} cause */
  failure(cause) {
    if (typeof cause?.code !== "string") return cause;
    const error = this.error(cause.code, cause.message);
    // A DOMException's code is a number that the web fixes for each name, so this needs a property of its own.
    if (cause.reason === NISO_REASON_QUEUE_FULL) Object.defineProperty(error, "reason", { value: "queue-full", writable: true, configurable: true });
    return error;
  }

  /** The realm that a script's object comes from, as far as its prototypes tell, or else this one. @param {object} object */
  realmOf(object) {
    for (let link = object; link !== null && !host.engine.isProxy(link); link = Object.getPrototypeOf(link)) {
      const realm = realms.get(link);
      if (realm) return link === this.intrinsics.objectPrototype ? this : realm;
    }
    return this;
  }

  /** @param {unknown} error @param {Partial<ErrorDetails>} [details] @returns {undefined} */
  reportException(error, details) {
    reportException(this, error, details);
  }

  /** @param {unknown} error Null if it was thrown in a worker. @param {ErrorDetails} details */
  reportToHost(error, details) {
    try {
      if (this.options.onUncaught) this.options.onUncaught(error, details);
      else host.reportUncaught(error === null && details.message !== "Uncaught null" ? errorFrom(details) : error);
    } catch (failure) {
      host.reportUncaught(failure);
    }
  }

  close() {
    this.workers.forEach(terminateWorker);
    this.frame.close();
  }
}

/** Makes instances faster than `Object.create` does. @param {Interface} of @returns {() => object} */
function factoryOf(of) {
  /** @type {any} */
  const Instance = function () {};
  Instance.prototype = of.prototype;
  return () => {
    const instance = new Instance();
    addUnforgeables(of, instance);
    return instance;
  };
}

/** @param {ErrorDetails} details */
function errorFrom({ message, filename, lineno, colno }) {
  return Object.assign(new Error(message), { stack: `${message}\n    at ${filename}:${lineno}:${colno}` });
}
