// What niso/worker_threads exports. It is an ordinary object, so that tracers and test spies can patch it as they do Node's.

import { uncloneable, untransferable } from "../../../src/marks.js";
import { builtin, original } from "../runtime.js";
import { claimBirth, getEnvironmentData, getWorkerData, setEnvironmentData, setWorkerData } from "./birth.js";
import { acceptOwnPorts, fromRuntimePort, toRuntimePort } from "./bridge.js";
import { BroadcastChannel } from "./broadcast.js";
import { moveMessagePortToContext } from "./contexts.js";
import { MessageChannel, MessagePort, receiveMessageOnPort } from "./port.js";
import { connectToMain, postMessageToThread } from "./routing.js";
import { Worker } from "./worker.js";

const { threads } = original;

// A mark counts for niso's messaging and for the runtime's.

/** @param {any} object */
function markAsUncloneable(object) {
  uncloneable.add(object);
  threads.markAsUncloneable?.(object);
}

/** @param {any} object */
function markAsUntransferable(object) {
  untransferable.add(object);
  threads.markAsUntransferable(object);
}

/** @param {any} object */
const isMarkedAsUntransferable = (object) => untransferable.has(object) || threads.isMarkedAsUntransferable?.(object) === true;

/** Nothing can ask the runtime which objects it is not to clone, so niso has to hear of each. */
function hearRuntimeMarks() {
  const runtimeModule = builtin("node:worker_threads");
  for (const mark of [markAsUncloneable, markAsUntransferable]) if (mark.name in runtimeModule) Reflect.set(runtimeModule, mark.name, mark);
  builtin("node:module").syncBuiltinESMExports();
}

export function createThreadsModule() {
  hearRuntimeMarks();
  const born = claimBirth();
  if (born) connectToMain(born.line);
  const module = {
    isInternalThread: false,
    locks: undefined,
    threadName: undefined,
    ...threads,
    BroadcastChannel, MessageChannel, MessagePort, Worker, fromRuntimePort, getEnvironmentData, isMarkedAsUntransferable, markAsUncloneable,
    markAsUntransferable, moveMessagePortToContext, postMessageToThread, receiveMessageOnPort, setEnvironmentData, toRuntimePort,
    isFallback: false,
    // In a thread that the runtime's own Worker has started, that is who listens.
    parentPort: born?.parentPort ?? (threads.parentPort && acceptOwnPorts(threads.parentPort)),
  };
  Object.defineProperty(module, "workerData", { get: getWorkerData, set: setWorkerData });
  return Object.defineProperty(module, "default", { value: module, writable: true, configurable: true }); // which `require` has always given
}
