// Starts a thread of the runtime's, so that attachments can reach it and niso loads quickly there.

/** @import { WorkerOptions } from "node:worker_threads" */

import { depositKeptValues } from "./attachments.js";
import { hasDepot, withLink } from "./depot.js";
import { addonCarriesPouches } from "./pouches.js";
import { addon, isNode, original, script } from "./runtime.js";

let hasSharedCode = !isNode || !original.threads.isMainThread;

/**
 * The options of a Worker, with some replaced. Node also reads inherited ones, and Bun only an object's own.
 * @param {WorkerOptions} options @param {WorkerOptions} changes @returns {WorkerOptions}
 */
export const withOptions = (options, changes) => Object.setPrototypeOf({ ...options, ...changes }, options);

/** @param {string | URL} file @param {WorkerOptions} [options] */
export function startThread(file, options = {}) {
  if (!hasSharedCode) addon.setCodeCache(script.createCachedData());
  hasSharedCode = true;
  if (addonCarriesPouches()) return new original.threads.Worker(file, options);
  return withLink(options.workerData, options.transferList ?? [], (workerData, transferList) => {
    if (hasDepot()) depositKeptValues();
    return new original.threads.Worker(file, withOptions(options, { workerData, transferList }));
  });
}
