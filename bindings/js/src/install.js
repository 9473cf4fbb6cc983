// What an embedder uses: putting the binding on a global, and steering it from outside.

/** @import { HostType } from "./clone/contracts.js" */
/** @import { ErrorDetails, InstallOptions } from "../types/install.js" */

import { host, isHolding, native } from "./agent.js";
import { bufferedAmount, drained, setQueueLimit } from "./backpressure.js";
import * as calls from "./calls.gen.js";
import { expose, propertiesIn } from "./interface.js";
import * as kinds from "./kinds.gen.js";
import { reportedAs, uncloneable } from "./marks.js";
import { find, rebrand } from "./objects.js";
import { noteDeparture } from "./posting.js";
import { Realm } from "./realm.js";
import * as idl from "./webidl.js";

/**
 * The interface objects that a realm's scripts get, by name.
 * @param {Realm} realm
 * @returns {Record<string, any>}
 */
export function exposedInterfaces(realm) {
  const { scope, startWorker } = realm.options;
  const exposed = [...realm.interfaces.values()].filter(({ description: { kind, exposed, hidden } }) => {
    const isHere = exposed.includes("*") || (scope ? [scope] : ["Window", "Worker"]).every((name) => exposed.includes(name));
    return isHere && !hidden && (kind !== kinds.Worker || startWorker);
  });
  return Object.fromEntries(exposed.map(({ description, object }) => [description.kind.name, object]));
}

/** @param {any} global @param {InstallOptions} options */
export function install(global, options = {}) {
  if (typeof global?.Object !== "function" || typeof global.Reflect !== "object") {
    throw new TypeError("install needs a realm's global object, such as the globalThis of a vm context");
  }
  const realm = new Realm(global, options);
  if (options.spin === false) host.stopSpinning?.();
  for (const [name, object] of Object.entries(exposedInterfaces(realm))) expose(global, name, object);
  if (!global.DOMException) expose(global, "DOMException", realm.DOMException);
  const { prototype, globalMembers } = realm.interface(realm.scope.kind);
  if (options.scope) Object.setPrototypeOf(global, prototype);
  if (options.scope) delete global[Symbol.toStringTag]; // QuickJS's own would hide the interface's
  Object.defineProperties(global, globalMembers);
  if (options.scope) rebrand(receiverOfAccessors(global), realm.scope);
  return new Controls(realm);
}

/** In a contextified vm context, that is the object that the context was made from. @param {any} global @returns {object} */
function receiverOfAccessors(global) {
  const key = "nisoProbe";
  Object.defineProperty(global, key, { get() { return [this]; }, configurable: true });
  const [receiver] = global[key];
  delete global[key];
  return receiver;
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

  /** @param {number} bytes */
  setQueueLimit(bytes) {
    setQueueLimit(this.#realm, bytes);
  }

  report() {
    const report = JSON.parse(native.dom_report());
    for (const port of report.ports) {
      const record = find(port.handle);
      port.object = record?.wrapper;
      port.holdsThread = [record, record?.observer, record?.kept.drainWaiters].some(isHolding);
      reportedAs.get(port.object)?.(port);
    }
    report.ports = report.ports.filter((/** @type {{ type: string }} */ { type }) => type);
    return report;
  }

  /** @param {unknown} error @param {Partial<ErrorDetails>} [details] */
  reportException(error, details) {
    this.#realm.reportException(error, details);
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
    const found = [...this.#realm.interfaces.values()].find(({ description }) => description.kind.name === interfaceName);
    const isEvent = found?.description.kind === kinds.Event || found?.description.kind.parent === kinds.Event;
    if (!found || !isEvent) throw this.#realm.error("NotSupportedError", `${interfaceName} is not an interface of events`);
    const event = new found.object("");
    calls.Event_uninitialize(idl.toSelf(this.#realm, event, "createEvent", kinds.Event));
    return event;
  }

  /** @param {object} holder @param {string} name */
  defineHandler(holder, name) {
    const realm = this.#realm;
    const accessors = {
      /** @returns {unknown} */
      get [name]() {
        return idl.toSelf(realm, this, name, kinds.EventTarget).kept[name] ?? null;
      },
      set [name](/** @type {unknown} */ value) {
        const self = idl.toSelf(realm, this, name, kinds.EventTarget);
        calls.EventTarget_setEventHandler(self, name.slice("on".length), (self.kept[name] = idl.isObject(value) ? value : null));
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

  scriptFailed() {
    calls.DedicatedWorkerGlobalScope_fail(this.#scope(kinds.DedicatedWorkerGlobalScope));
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
