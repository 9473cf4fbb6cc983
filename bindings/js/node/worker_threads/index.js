// "niso/worker_threads": node:worker_threads over niso. docs/worker_threads.md lists the differences.

import load from "../load.cjs";

const threads = load("worker_threads");
export default threads;
export const {
  BroadcastChannel, MessageChannel, MessagePort, SHARE_ENV, Worker, fromRuntimePort, getEnvironmentData, isFallback, isInternalThread, isMainThread,
  isMarkedAsUntransferable, locks, markAsUncloneable, markAsUntransferable, moveMessagePortToContext, parentPort, postMessageToThread,
  receiveMessageOnPort, resourceLimits, setEnvironmentData, threadId, threadName, toRuntimePort, workerData,
} = threads;
