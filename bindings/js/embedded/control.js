// What the native half of an embedded host calls: once to begin, and then for each of its public functions.

/** @import { InstallOptions } from "../types/install.js" */

import { host, native } from "../src/agent.js";
import { describeError } from "../src/errors.js";
import { globalValue, joinOwnClasses } from "../src/globals.js";
import { Controls, install, realmOf } from "../src/install.js";
import { connect, connectWithin, failureOf, flush, fromFd, joinGroup, listen, peerOf, portToParent, toFd } from "../src/processes.js";
import { Realm } from "../src/realm.js";
import { afterRun, startWorker, trackRejection, workerEnded } from "./host.js";

/**
 * @typedef {object} Settings
 * @property {string} origin
 * @property {string} [globals] Names with spaces between them.
 * @property {boolean} sharesMemory
 * @property {boolean} isWindow
 * @property {boolean} definesNothing The embedder calls `install` itself.
 * @property {boolean} isLazy The native half has put an accessor in the place of each global.
 * @property {number} [ticket] This and the rest are a worker's.
 * @property {string} [url]
 * @property {boolean} [isModule]
 */

/** @type {any} */
const global = globalThis;
/** @type {Controls | undefined} */
let controls;
/** @type {object | undefined} */
let module;

function installed() {
  if (!controls) throw new TypeError("niso was installed with no_globals, so use the controls that its `install` returns");
  return controls;
}

/** @param {Settings} settings @returns {InstallOptions} */
function optionsFor({ origin, globals, sharesMemory, isWindow, ticket, url, isModule }) {
  /** @type {InstallOptions} */
  const options = {
    origin,
    globals: globals?.split(" ").filter((name) => name !== ""),
    shareMemory: sharesMemory,
    startWorker: (request) => startWorker(request, realmOf(installed()).DOMException),
  };
  if (ticket === undefined) return isWindow ? { ...options, scope: "Window" } : options;
  return { ...options, scope: "Worker", ticket, url, type: isModule ? "module" : "classic", onClose: native.close_worker, loadScript: native.load_script };
}

/** What `niso` and `niso/process` export on Node, short of starting a child. */
function createModule() {
  const members = { install, version: native.version() };
  if (!controls) return members;
  const own = controls;
  const methods = /** @type {const} */ ([
    "registerType", "markUncloneable", "markClassUncloneable", "exportPort", "importPort", "bufferedAmount", "drained", "setQueueLimit", "report",
    "createSharedBuffer", "comlinkEndpoint",
  ]);
  const functions = Object.entries({ listen, connect, connectWithin, fromFd, toFd, flush, failureOf, peerOf, joinGroup, portToParent });
  return {
    ...members,
    ...Object.fromEntries(methods.map((name) => [name, own[name].bind(own)])),
    ...Object.fromEntries(functions.map(([name, call]) => [name, /** @type {Function} */ (call).bind(undefined, realmOf(own))])),
    get NDArray() {
      return own.NDArray;
    },
    // Asking for this class is what lets its constructor work.
    get Descriptor() {
      return own.Descriptor;
    },
  };
}

/** @param {unknown} error */
const report = (error) => (controls ? controls.reportException(error) : host.reportUncaught(error));

export const control = {
  /** Returns the handle of the global scope. @param {Settings} settings */
  begin(settings) {
    if (settings.definesNothing) return 0;
    const options = optionsFor(settings);
    controls = settings.isLazy ? new Controls(new Realm(global, options)) : install(global, options);
    if (settings.isLazy) joinOwnClasses(realmOf(controls));
    if (options.scope) global.self = global;
    return realmOf(controls).scope.handle;
  },
  /** It is undefined while `begin` itself looks for the embedder's own. @param {string} name */
  getGlobal: (name) => controls && globalValue(realmOf(controls), name),
  module: () => (module ??= createModule()),
  importPort: (/** @type {number} */ ticket) => installed().importPort(ticket),
  exportPort: (/** @type {object} */ port) => installed().exportPort(port),
  markClassUncloneable: (/** @type {Function} */ constructor) => installed().markClassUncloneable(constructor),
  report,
  /** @param {object} promise @param {unknown} reason @param {boolean} isHandled */
  trackRejection(promise, reason, isHandled) {
    if (isHandled) trackRejection(promise, () => controls?.reportRejectionHandled(promise, reason));
    else trackRejection(promise, () => (controls ? controls.reportRejection(promise, reason) : host.reportUncaught(reason)));
  },
  close: () => controls?.close(),
  /** The embedder may have added its own classes since `begin`. @param {string} url */
  scriptBegins(url) {
    realmOf(installed()).options.url = url;
    joinOwnClasses(realmOf(installed()));
  },
  /** @param {unknown} cause */
  scriptFailed(cause) {
    const { message, filename, lineno } = describeError(cause);
    installed().scriptFailed(message.replace(/^Uncaught /, "") + (filename && ` (${filename}:${lineno})`));
  },
  /** @param {Promise<unknown> | undefined} evaluation That of a module. */
  scriptDone(evaluation) {
    evaluation?.catch(report);
    installed().scriptDone();
  },
  afterRun,
  workerEnded,
};
