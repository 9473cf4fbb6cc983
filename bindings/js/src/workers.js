// Worker and its scope. The embedder supplies the thread. https://html.spec.whatwg.org/multipage/workers.html

/** @import { PlatformObject } from "./objects.js" */
/** @import { Realm } from "./realm.js" */

import { native } from "./agent.js";
import * as calls from "./calls.gen.js";
import * as kinds from "./kinds.gen.js";
import { resolveURL } from "./location.js";
import { adopt } from "./objects.js";

/** @param {Realm} realm @param {object} wrapper @param {string} url @param {{ name: string, type: string }} options */
export function createWorker(realm, wrapper, url, { name, type }) {
  const self = adopt(kinds.Worker, realm, native.worker_create_worker(realm.dom, name), wrapper);
  const ticket = calls.Worker_get_ticket(self);
  /** For a thread that ends, or never starts, without having used its ticket. */
  function abandon() {
    discardIfUnused(realm, ticket);
    realm.workers.delete(self);
  }
  try {
    self.kept.thread = realm.options.startWorker?.({ url, type, name, ticket, onExit: abandon });
  } catch (error) {
    abandon();
    throw error;
  }
  realm.workers.add(self);
}

/** An unused ticket would keep every port that was sent to its thread open. @param {Realm} realm @param {number} ticket */
export function discardIfUnused(realm, ticket) {
  try {
    calls.MessagePort_discardTicket(realm, ticket);
  } catch {
    // The thread did use it, and its ports closed when it ended.
  }
}

/** @param {PlatformObject} self */
export function terminateWorker(self) {
  calls.Worker_terminate(self);
  if (self.realm.workers.delete(self)) self.kept.thread?.terminate();
}

/** Makes a realm's global the scope of a worker. @param {Realm} realm */
export function attachScope(realm) {
  if (typeof realm.options.ticket !== "number") throw new TypeError("a Worker scope needs the ticket that startWorker was given");
  try {
    const handle = native.dedicated_worker_global_scope_attach(realm.dom, realm.options.ticket);
    return adopt(kinds.DedicatedWorkerGlobalScope, realm, handle, realm.global);
  } catch (cause) {
    throw realm.failure(cause);
  }
}

/** @param {PlatformObject} self */
export function closeScope(self) {
  calls.DedicatedWorkerGlobalScope_close(self);
  self.realm.options.onClose?.();
}

/**
 * https://html.spec.whatwg.org/multipage/workers.html#import-scripts-into-worker-global-scope
 * @param {PlatformObject} self @param {string[]} urls
 */
export function importScripts({ realm }, urls) {
  const { url: base = "", type, resolveURL: resolve = resolveURL, loadScript } = realm.options;
  if (type === "module") throw realm.typeError("A module worker cannot use importScripts");
  for (const url of urls.map((each) => resolve(each, base))) {
    let run;
    try {
      if (!loadScript) throw new Error("the embedder has given niso no loader");
      run = loadScript(url);
    } catch (/** @type {any} */ cause) {
      throw cause?.name === "SyntaxError" ? cause : realm.error("NetworkError", `importScripts cannot load ${url}: ${cause?.message ?? cause}`);
    }
    run();
  }
}
