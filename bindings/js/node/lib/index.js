// The entry of the script that is built into the addon. Each of the package's modules is made when it is first asked for.

import "./host.js";
import * as agent from "../../src/agent.js";
import { withAttachments } from "../../src/attachments.js";
import * as calls from "../../src/calls.gen.js";
import { receive } from "../../src/delivery.js";
import { install } from "../../src/install.js";
import { recordOf } from "../../src/objects.js";
import { adaptToGlobals } from "./compat/globals.js";
import { register } from "./compat/register.js";
import { runDepot } from "./depot.js";
import * as standard from "./niso.js";
import * as processes from "./process.js";
import { realm } from "./realm.js";
import { startThread } from "./start-thread.js";
import { fromRuntimePort, toRuntimePort } from "./threads/bridge.js";
import { createThreadsModule } from "./threads/module.js";
import { runWorker } from "./web-worker-thread.js";

/** @type {Record<string, () => unknown>} */
const makers = {
  niso: () => ({ ...standard, fromRuntimePort, toRuntimePort, isFallback: false }),
  install: () => ({ install }),
  process: () => ({ ...processes }),
  worker_threads: createThreadsModule,
  global: () => (adaptToGlobals(), standard),
  register: () => register(moduleNamed("worker_threads")),
  // These two are run by ../cjs/thread.cjs.
  worker: () => runWorker,
  depot: () => runDepot,
  // For the project's tests and its WPT host.
  internals: () => ({ calls, native: agent.native, realm, receive, recordOf, startThread, withAttachments }),
};

/** @type {Map<string, any>} */
const modules = new Map();

/** @param {string} name */
export function moduleNamed(name) {
  if (!modules.has(name)) modules.set(name, makers[name]());
  return modules.get(name);
}
