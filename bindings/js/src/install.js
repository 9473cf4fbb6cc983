// What an embedder uses: putting the binding on a global, and steering it from outside.

/** @import { HostType } from "./clone/contracts.js" */
/** @import { ErrorDetails, InstallOptions } from "../types/install.js" */

import { host, isHolding, native } from "./agent.js";
import { bufferedAmount, drained, setQueueLimit } from "./backpressure.js";
import * as calls from "./calls.gen.js";
import { createSharedBuffer, valueClassesOf } from "./codec.js";
import { comlinkEndpoint } from "./comlink-endpoint.js";
import { handlerOf } from "./events.js";
import { checkGlobals, defineGlobals } from "./globals.js";
import { propertiesIn } from "./interface.js";
import * as kinds from "./kinds.gen.js";
import { reportedAs, uncloneable, uncloneableClasses } from "./marks.js";
import { find, rebrand } from "./objects.js";
import { noteDeparture } from "./posting.js";
import { Realm } from "./realm.js";
import { reportRejection, reportRejectionHandled } from "./rejections.js";
import * as idl from "./webidl.js";

/** @param {any} global @param {InstallOptions} options */
export function install(global, options = {}) {
  if (typeof global?.Object !== "function" || typeof global.Reflect !== "object") {
    throw new TypeError("install needs a realm's global object, such as the globalThis of a vm context");
  }
  checkGlobals(options.globals);
  const realm = new Realm(global, options);
  realm.open(); // so that a bad origin or a refused start is thrown to the embedder, and not to a script
  if (options.spin === false) host.stopSpinning?.();
  defineGlobals(realm);
  return new Controls(realm);
}

/** For a host, which has more to offer than the controls do. @type {(controls: Controls) => Realm} */
export let realmOf;

/** types/install.d.ts describes each method. */
export class Controls {
  #realm;

  static {
    realmOf = (controls) => controls.#realm;
  }

  /** @param {Realm} realm */
  constructor(realm) {
    this.#realm = realm;
  }

  /** @param {HostType} type */
  registerType(type) {
    this.#realm.cloner.register(type);
  }

  /** @param {object} object */
  markUncloneable(object) {
    uncloneable.add(object);
  }

  /** @param {Function} constructor */
  markClassUncloneable(constructor) {
    const { name, prototype } = idl.toFunction(this.#realm, constructor, "markClassUncloneable: constructor");
    uncloneableClasses.add(idl.toObject(this.#realm, prototype, "markClassUncloneable: constructor.prototype"), String(name || "instance of a marked class"));
  }

  /** @param {object} port @returns {number} */
  exportPort(port) {
    const record = idl.toPlatformObject(this.#realm, port, "exportPort: port", kinds.MessagePort);
    const ticket = calls.MessagePort_export(record);
    noteDeparture(record);
    return ticket;
  }

  /** @param {number} ticket */
  importPort(ticket) {
    return calls.MessagePort_import(this.#realm, idl.toInteger(this.#realm, ticket, "importPort: ticket", 64, true, "enforce"));
  }

  /** @param {object} port */
  bufferedAmount(port) {
    return bufferedAmount(this.#realm, port);
  }

  /** @param {object} port @param {number} [mark] */
  drained(port, mark) {
    return drained(this.#realm, port, mark);
  }

  /** @param {object} port @param {object} [options] */
  comlinkEndpoint(port, options) {
    return comlinkEndpoint(this.#realm, port, options);
  }

  /** @param {number} bytes */
  setQueueLimit(bytes) {
    setQueueLimit(this.#realm, bytes);
  }

  /** @param {number} size */
  createSharedBuffer(size) {
    return createSharedBuffer(this.#realm, size);
  }

  get Descriptor() {
    const { object, unlock } = valueClassesOf(this.#realm).descriptor;
    unlock();
    return object;
  }

  get NDArray() {
    return valueClassesOf(this.#realm).ndArray.object;
  }

  report() {
    this.#realm.open();
    const report = JSON.parse(native.dom_report());
    for (const port of report.ports) {
      const record = find(port.handle);
      port.object = record?.wrapper;
      port.holdsThread = [record, record?.observer, record?.kept.drainWaits].some(isHolding);
      reportedAs.get(port.object)?.(port);
    }
    report.ports = report.ports.filter((/** @type {{ type: string }} */ { type }) => type);
    return report;
  }

  /** @param {unknown} error @param {Partial<ErrorDetails>} [details] */
  reportException(error, details) {
    this.#realm.reportException(error, details);
  }

  /** @param {object} promise @param {unknown} reason */
  reportRejection(promise, reason) {
    reportRejection(this.#realm, promise, reason);
  }

  /** @param {object} promise @param {unknown} reason */
  reportRejectionHandled(promise, reason) {
    reportRejectionHandled(this.#realm, promise, reason);
  }

  /** @param {object} target @param {object} event @returns {boolean} */
  fire(target, event) {
    return calls.EventTarget_fireEvent(
      idl.toPlatformObject(this.#realm, target, "fire: target", kinds.EventTarget),
      idl.toPlatformObject(this.#realm, event, "fire: event", kinds.Event),
    );
  }

  /** @param {string} interfaceName */
  createEvent(interfaceName) {
    const kind = kinds.byName[interfaceName];
    const isEvent = kind === kinds.Event || (kind?.parent === kinds.Event && kind !== kinds.PromiseRejectionEvent);
    if (!isEvent) throw this.#realm.error("NotSupportedError", `${interfaceName} is not an interface of events`);
    const event = new (this.#realm.interface(kind).object)("");
    calls.Event_uninitialize(idl.toSelf(this.#realm, event, "createEvent", kinds.Event));
    return event;
  }

  /** @param {object} holder @param {string} name */
  defineHandler(holder, name) {
    const realm = this.#realm;
    const { get, set } = handlerOf(name.slice("on".length));
    const accessors = {
      /** @returns {unknown} */
      get [name]() {
        return get(idl.toSelf(realm, this, name, kinds.EventTarget));
      },
      set [name](/** @type {unknown} */ value) {
        set(idl.toSelf(realm, this, name, kinds.EventTarget), idl.isObject(value) ? value : null);
      },
    };
    Object.defineProperties(holder, propertiesIn(realm.intrinsics, accessors));
  }

  /** @param {object} object */
  alias(object) {
    rebrand(object, this.#realm.scope);
  }

  /** @returns {number} */
  get windowId() {
    return calls.Window_get_id(this.#scope(kinds.Window));
  }

  /** @param {number} id */
  findWindow(id) {
    return calls.WindowProxy_findWindow(this.#realm, idl.toInteger(this.#realm, id, "findWindow: id", 64, true, "enforce"));
  }

  scriptDone() {
    calls.DedicatedWorkerGlobalScope_start(this.#scope(kinds.DedicatedWorkerGlobalScope));
  }

  /** @param {unknown} [cause] */
  scriptFailed(cause = "") {
    calls.DedicatedWorkerGlobalScope_failWith(this.#scope(kinds.DedicatedWorkerGlobalScope), String(cause));
  }

  close() {
    this.#realm.close();
  }

  /** @param {kinds.Kind} kind */
  #scope(kind) {
    if (this.#realm.scope.is(kind)) return this.#realm.scope;
    throw new TypeError(`the realm's global is not a ${kind.name}`);
  }
}
