// Starts a thread of the runtime's, linked to the others so that attachments can reach it.

import workerThreads from "node:worker_threads";
import { linksForNewThread } from "./attachments.js";

/**
 * @param {string | URL} file
 * @param {workerThreads.WorkerOptions} [options] Its workerData must be an object, if there is one.
 */
export function startThread(file, options = {}) {
  const nisoLinks = linksForNewThread();
  try {
    return new workerThreads.Worker(file, {
      ...options,
      workerData: { ...options.workerData, nisoLinks },
      transferList: [...(options.transferList ?? []), ...nisoLinks],
    });
  } catch (error) {
    for (const link of nisoLinks) link.close();
    throw error;
  }
}
