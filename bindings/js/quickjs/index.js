// The entry of the bundle that libniso-quickjs embeds. native/agent.c calls it once for each context.

/** @import { Native } from "../src/agent.js" */

import { host } from "../src/agent.js";
import { glueCallbacks, shared } from "../src/connect.js";
import { Controls, exposedInterfaces, install, realmOf } from "../src/install.js";
import * as processes from "../src/processes.js";
import { Realm } from "../src/realm.js";
import { afterRun, connectHost, startWorker, workerEnded } from "./host.js";

/** @type {any} */
const global = globalThis;

/** @type {Record<string, unknown>} What each accessor of native/globals.c stands for. */
const globalValues = Object.create(null);

/**
 * Like `install`, but leaves alone what scripts have done to the accessors: replaced, deleted or frozen them.
 * @param {Record<string, Function>} accessors
 * @param {string} origin
 */
function installOver(accessors, origin) {
  const realm = new Realm(global, { origin, startWorker });
  const members = Object.defineProperties({}, realm.interface(realm.scope.kind).globalMembers);
  Object.assign(globalValues, exposedInterfaces(realm), members, { DOMException: realm.DOMException });
  for (const [name, accessor] of Object.entries(accessors)) {
    if (Object.getOwnPropertyDescriptor(global, name)?.get !== accessor) continue;
    Reflect.defineProperty(global, name, { value: globalValues[name], writable: true });
  }
  return new Controls(realm);
}

/** @param {Native} native @param {string} origin @returns {unknown[]} In the order of native/host.h. */
export function connect(native, origin) {
  connectHost(native);
  const module = { install, version: native.version() };
  /** @type {Controls | undefined} */
  let controls;
  function installed() {
    if (!controls) throw new TypeError("niso was installed with no_globals, so use the controls that its `install` returns");
    return controls;
  }

  const control = {
    /** @param {Record<string, Function> | undefined} accessors @param {number | undefined} ticket */
    begin(accessors, ticket) {
      if (accessors) controls = installOver(accessors, origin);
      if (ticket !== undefined) {
        controls = install(global, { origin, startWorker, scope: "Worker", ticket, onClose: native.close_worker });
        global.self = global;
      }
      if (controls) Object.assign(module, extrasOf(controls));
    },
    getGlobal: (/** @type {string} */ name) => globalValues[name],
    importPort: (/** @type {number} */ ticket) => installed().importPort(ticket),
    exportPort: (/** @type {object} */ port) => installed().exportPort(port),
    report: (/** @type {unknown} */ error) => (controls ? controls.reportException(error) : host.reportUncaught(error)),
    close: () => controls?.close(),
    scriptFailed: () => installed().scriptFailed(),
    /** @param {Promise<unknown> | undefined} evaluation That of a module. */
    scriptDone(evaluation) {
      evaluation?.catch(control.report);
      installed().scriptDone();
    },
    afterRun,
    workerEnded,
  };
  return [glueCallbacks, new Uint8Array(shared.buffer), module, control];
}

/** What `niso` and `niso/process` export on Node, short of starting a child. @param {Controls} controls */
function extrasOf(controls) {
  const methods = /** @type {const} */ (["registerType", "exportPort", "importPort", "bufferedAmount", "drained", "setQueueLimit", "report"]);
  const { listen, connect, fromFd, toFd, flush, failureOf, portToParent } = processes;
  const functions = Object.entries({ listen, connect, fromFd, toFd, flush, failureOf, portToParent });
  return Object.fromEntries([
    ...methods.map((name) => [name, controls[name].bind(controls)]),
    ...functions.map(([name, call]) => [name, /** @type {Function} */ (call).bind(undefined, realmOf(controls))]),
  ]);
}
