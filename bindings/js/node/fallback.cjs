// The package's modules where niso cannot run: in a browser, and on a platform that it does not support.
// They have the runtime's own classes, and `isFallback`. What only niso has throws when it is used.
"use strict";

const CLASSES = [
  "AbortController", "AbortSignal", "BroadcastChannel", "CustomEvent", "ErrorEvent", "Event", "EventTarget", "MessageChannel", "MessageEvent",
  "MessagePort", "Worker",
];
const BRIDGE = { toRuntimePort: (/** @type {unknown} */ port) => port, fromRuntimePort: (/** @type {unknown} */ port) => port };

/** @param {string} obstacle @param {string} names Separated by spaces. */
function refusingAll(obstacle, names) {
  const refusing = (/** @type {string} */ name) => function () {
    throw new DOMException(`${name} needs niso's native library, which does not run on this platform: ${obstacle}`, "NotSupportedError");
  };
  return Object.fromEntries(names.split(" ").map((name) => [name, refusing(name)]));
}

/** What a browser has of Node's module. @param {any} global @param {(names: string) => object} missing */
function threadsOfBrowser(global, missing) {
  const { BroadcastChannel, MessageChannel, MessagePort, Worker } = global;
  const isMainThread = typeof global.WorkerGlobalScope !== "function";
  return {
    BroadcastChannel, MessageChannel, MessagePort, Worker, isMainThread, parentPort: isMainThread ? null : global, workerData: null,
    ...missing("getEnvironmentData setEnvironmentData markAsUncloneable markAsUntransferable isMarkedAsUntransferable"),
    ...missing("moveMessagePortToContext postMessageToThread receiveMessageOnPort"),
  };
}

/** @param {string} name @param {any} global @param {string} obstacle @param {object} [threads] The runtime's node:worker_threads. @returns {any} */
function moduleNamed(name, global, obstacle, threads) {
  const missing = (/** @type {string} */ names) => refusingAll(obstacle, names);
  switch (name) {
    case "niso":
      return {
        ...Object.fromEntries(CLASSES.map((each) => [each, global[each]])),
        ...missing("registerType exportPort importPort bufferedAmount drained comlinkEndpoint setQueueLimit report createSharedBuffer Descriptor NDArray"),
        ...BRIDGE,
        structuredClone: global.structuredClone.bind(global),
        isFallback: true,
      };
    case "worker_threads":
      return { ...(threads ?? threadsOfBrowser(global, missing)), ...BRIDGE, isFallback: true };
    case "install":
      return missing("install");
    case "process":
      return missing("PortServer listen connect connectWithin fromFd toFd flush failureOf peerOf joinGroup spawn fork parentPort");
    default:
      return undefined; // niso/global and niso/register have nothing to put in the runtime's place
  }
}

/** Makes what load.cjs exports. @param {any} global @param {string} obstacle Why the addon cannot run. @param {object} [threads] */
module.exports = (global, obstacle, threads) => Object.assign((/** @type {string} */ name) => moduleNamed(name, global, obstacle, threads), { obstacle });
