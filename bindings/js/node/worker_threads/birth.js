// What a thread gets from its parent: a port, on which the first message holds the rest.

/** @import { MessagePort } from "./port.js" */

import hostThreads from "node:worker_threads";
import { Controls } from "../../src/install.js";
import { unsupported } from "./errors.js";
import { realm, receiveMessageOnPort } from "./port.js";

/**
 * @typedef {object} Birth
 * @property {any} workerData
 * @property {Map<unknown, unknown>} environmentData
 * @property {MessagePort | null} toMain For postMessageToThread.
 */

export const controls = new Controls(realm);

/** @returns {Birth & { parentPort: MessagePort | null }} */
function readBirth() {
  const ticket = hostThreads.workerData?.nisoTicket;
  if (ticket !== undefined) {
    const parentPort = controls.importPort(ticket);
    return { ...receiveMessageOnPort(parentPort)?.message, parentPort };
  }
  const refuse = () => {
    throw unsupported("parentPort in a thread that its own Worker class did not start");
  };
  const parentPort = hostThreads.isMainThread ? null : new Proxy(/** @type {any} */ ({}), { get: refuse, set: refuse });
  return { workerData: null, environmentData: new Map(), toMain: null, parentPort };
}

export const { workerData, environmentData, toMain, parentPort } = readBirth();
