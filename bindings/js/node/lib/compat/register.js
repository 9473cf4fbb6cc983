// niso/register: niso takes the place of Node's own module by changing its exports, which `require`, `import` and
// process.getBuiltinModule all hand out. Node's internals do not go by them.

import { runtimeArguments } from "../threads/bridge.js";
import { structuredClone } from "../threads/port.js";
import { preloadInWorkers } from "../threads/preload.js";
import { builtin, entryPath, isNode, original } from "../runtime.js";
import { countAsInstances, isNamed, offerEventsToRuntime } from "./events.js";

/** @param {Record<string, any>} threads What niso/worker_threads exports. */
export function register(threads) {
  // The other runtimes have no way to load a module into each worker, whose parentPort would then be the wrong one.
  if (!isNode || original.threads.isInternalThread) return;
  const nodeThreads = builtin("node:worker_threads");
  for (const name of Object.keys(threads)) {
    const isNodesToo = Object.hasOwn(nodeThreads, name) && Object.getOwnPropertyDescriptor(nodeThreads, name)?.configurable;
    if (isNodesToo) Object.defineProperty(nodeThreads, name, /** @type {PropertyDescriptor} */ (Object.getOwnPropertyDescriptor(threads, name)));
  }
  for (const name of ["BroadcastChannel", "MessageChannel", "MessagePort"]) replaceGlobal(name, threads[name], false);
  replaceGlobal("structuredClone", structuredClone, true);
  // Node tells of a new thread with its own object for that, as in the "worker" event of the process.
  countAsInstances(threads.Worker, (value) => value instanceof original.threads.Worker);
  adoptMessageEvents();
  offerEventsToRuntime();
  bridgeToHooks();
  builtin("node:module").syncBuiltinESMExports();
  // A child of `fork` inherits the flag, and would look for the package from its own working directory.
  process.execArgv = process.execArgv.map((flag) => flag.replace(/^(--import=|--require=)?niso\/register$/, (_, option = "") => option + entryPath("register")));
  preloadInWorkers(entryPath("register"));
}

/** @param {string} name @param {unknown} value @param {boolean} enumerable */
function replaceGlobal(name, value, enumerable) {
  Reflect.deleteProperty(globalThis, name); // redefining one of Node's lazy globals would load its module
  Object.defineProperty(globalThis, name, { value, writable: true, enumerable, configurable: true });
}

/**
 * The global stays Node's class, of which the events of niso's ports are to be instances. Node loads that with all of `fetch`,
 * and does so even for a look at the property. So it is put off through the class that it extends.
 */
function adoptMessageEvents() {
  const isInstance = Function.prototype[Symbol.hasInstance];
  const isMessageEvent = isNamed("MessageEvent");
  /** @this {Function} @param {unknown} value */
  function hasInstance(value) {
    return isInstance.call(this, value) || (this.name === "MessageEvent" && this === globalThis.MessageEvent && isMessageEvent(value));
  }
  Object.defineProperty(original.Event, Symbol.hasInstance, { value: hasInstance, configurable: true });
}

/** The hooks of `module.register` run on a thread of Node's, which needs Node's own ports. */
function bridgeToHooks() {
  const Module = /** @type {any} */ (builtin("node:module"));
  const { register: registerHooks } = Module;
  /** @this {unknown} @param {any[]} parameters */
  Module.register = function register(...parameters) {
    const options = parameters.at(-1);
    if (parameters.length > 1 && options?.transferList) {
      const [data, transferList] = runtimeArguments(options.data, options.transferList);
      parameters[parameters.length - 1] = { ...options, data, transferList };
    }
    return Reflect.apply(registerHooks, this, parameters);
  };
}
