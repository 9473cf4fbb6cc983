// What the module exports.

import hostThreads from "node:worker_threads";
import { environmentData } from "./birth.js";
import { uncloneable, untransferable } from "../../src/marks.js";
import { unsupported } from "./errors.js";

export { parentPort, workerData } from "./birth.js";
export { BroadcastChannel } from "./broadcast.js";
export { MessageChannel, MessagePort, receiveMessageOnPort } from "./port.js";
export { postMessageToThread } from "./routing.js";
export { Worker } from "./worker.js";

export const { SHARE_ENV, isInternalThread = false, isMainThread, locks, resourceLimits, threadId, threadName } = /** @type {any} */ (hostThreads);

export const markAsUncloneable = uncloneable.add;
export const markAsUntransferable = untransferable.add;
export const isMarkedAsUntransferable = untransferable.has;

/** @param {unknown} key */
export function getEnvironmentData(key) {
  return environmentData.get(key);
}

/** @param {unknown} key @param {unknown} [value] */
export function setEnvironmentData(key, value) {
  if (value === undefined) environmentData.delete(key);
  else environmentData.set(key, value);
}

export function moveMessagePortToContext() {
  throw unsupported("moveMessagePortToContext");
}
