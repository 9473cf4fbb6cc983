// The entry of the bundle that libniso-quickjs embeds. native/agent.c calls it once for each context.

/** @import { Native } from "../src/agent.js" */
/** @import { Controls } from "../src/install.js" */

import { host } from "../src/agent.js";
import { glueCallbacks, shared } from "../src/connect.js";
import { install, realmOf } from "../src/install.js";
import * as processes from "../src/processes.js";
import { afterRun, connectHost, startWorker, workerEnded } from "./host.js";

/** @type {any} */
const global = globalThis;

/** Takes away the accessors that stood for niso's globals, and returns what has replaced any of them since. @param {string[]} names */
function clearLazyGlobals(names) {
  const descriptors = names.map((name) => /** @type {const} */ ([name, Object.getOwnPropertyDescriptor(global, name)]));
  for (const [name, descriptor] of descriptors) if (descriptor?.get && descriptor.get === descriptor.set) delete global[name];
  return descriptors.filter(([name]) => Object.hasOwn(global, name));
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
    /** @param {boolean} definesGlobals @param {number | undefined} ticket */
    begin(definesGlobals, ticket) {
      if (!definesGlobals) return;
      const replaced = clearLazyGlobals(native.lazy_globals());
      const asWorker = ticket === undefined ? {} : { scope: /** @type {const} */ ("Worker"), ticket, onClose: native.close_worker };
      controls = install(global, { origin, startWorker, ...asWorker });
      for (const [name, descriptor] of replaced) Reflect.defineProperty(global, name, descriptor ?? {});
      if (ticket !== undefined) global.self = global;
      Object.assign(module, extrasOf(controls));
    },
    getGlobal: (/** @type {string} */ name) => global[name],
    setGlobal: (/** @type {string} */ name, /** @type {unknown} */ value) => void (global[name] = value),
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
