// One global object's share of the binding: its dom, its classes and its errors.

/** @import { Interface } from "./interface.js" */
/** @import { Kind } from "./kinds.gen.js" */
/** @import { ErrorDetails, InstallOptions } from "../types/install.js" */

import { host, native } from "./agent.js";
import { Cloner, sharedArrayBufferType } from "./clone/index.js";
import { createDOMException } from "./dom-exception.js";
import { reportException } from "./errors.js";
import { addUnforgeables, createInterface } from "./interface.js";
import { describers } from "./interfaces.gen.js";
import { Intrinsics } from "./intrinsics.js";
import * as kinds from "./kinds.gen.js";
import { uncloneable, untransferable } from "./marks.js";
import { PlatformObject, recordOf } from "./objects.js";
import { createWindow } from "./windows.js";
import { attachScope, terminateWorker } from "./workers.js";

/** @type {WeakMap<object, Realm>} By their Object.prototype. */
const realms = new WeakMap();
const finalizer = new FinalizationRegistry((dom) => native.dom_free(dom));

export class Realm {
  /** @type {Map<Kind, Interface>} */
  interfaces = new Map();
  /** @type {Set<PlatformObject>} Those whose threads may still run. */
  workers = new Set();
  /** @type {object | undefined} What `window.event` yields. */
  currentEvent;
  /** @type {((record: PlatformObject) => void) | undefined} */
  onAdopt;
  /** HTML runs microtasks after each listener, where Node waits for the last. */
  cleansUpAfterListeners = true;

  /** Defines nothing on the global. @param {any} global @param {InstallOptions} options */
  constructor(global, options) {
    this.global = global;
    this.options = options;
    this.agentCluster = options.agentCluster ?? "";
    this.intrinsics = new Intrinsics(global);
    realms.set(this.intrinsics.objectPrototype, this);
    this.noPorts = this.frozenArray([]);
    /** @type {new (message?: string, name?: string) => Error} */
    this.DOMException = global.DOMException ?? createDOMException(this);
    for (const describe of describers) {
      const description = describe(this);
      const { kind } = description;
      this.interfaces.set(kind, createInterface(this.intrinsics, description, kind.parent ? this.interface(kind.parent) : undefined));
    }
    this.createMessageEvent = factoryOf(this.interface(kinds.MessageEvent));
    this.cloner = this.#createCloner();

    this.timeAtBirth = (global.performance ?? host).now();
    /** @type {unknown} */
    this.dom = native.dom_new_frame(options.origin ?? "", options.closeEvents ?? true);
    finalizer.register(this, this.dom);
    /** @type {PlatformObject} */
    this.scope = this.#createScope();
  }

  #createCloner() {
    const cloner = new Cloner(host.engine, this.global, {
      isPort: (object) => recordOf(object)?.kind === kinds.MessagePort,
      nameOf: (object) => recordOf(object)?.kind.name,
      isUncloneable: uncloneable.has,
      isUntransferable: untransferable.has,
      error: (name, message) => this.error(name, message),
      DOMException: this.DOMException,
    });
    for (const type of host.typesFor(this.global)) cloner.register(type);
    if (this.options.shareMemory ?? true) cloner.register(sharedArrayBufferType(host.engine, this.global));
    return cloner;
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

  /** @param {Kind} kind */
  interface(kind) {
    return /** @type {Interface} */ (this.interfaces.get(kind));
  }

  /**
   * A view of this realm in which the objects of some interfaces are made as subclasses.
   * @param {[Kind, Function][]} subclasses
   * @param {(record: PlatformObject) => void} onAdopt Hears of each new object.
   * @returns {Realm}
   */
  withSubclasses(subclasses, onAdopt) {
    const interfaces = new Map(this.interfaces);
    for (const [kind, object] of subclasses) {
      const unforgeables = this.interface(kind).unforgeables.filter(({ name }) => !Object.hasOwn(object.prototype, name));
      interfaces.set(kind, { ...this.interface(kind), object, prototype: object.prototype, unforgeables });
    }
    const createMessageEvent = factoryOf(/** @type {Interface} */ (interfaces.get(kinds.MessageEvent)));
    return Object.assign(Object.create(Realm.prototype), this, { interfaces, createMessageEvent, onAdopt });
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
    return typeof cause?.code === "string" ? this.error(cause.code, cause.message) : cause;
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
    native.dom_close(this.dom);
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
