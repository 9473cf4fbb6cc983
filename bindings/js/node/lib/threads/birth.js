// What a Worker hands to its thread, and how the thread finds that.
//
// The thread's workerData is the runtime's, so that code which knows nothing of niso sees it too. niso's part is a few
// tickets in the environment data, which the runtime copies to each new thread.

/** @import { WorkerOptions } from "node:worker_threads" */

import { Controls } from "../../../src/install.js";
import { discardIfUnused } from "../../../src/workers.js";
import { startDepot } from "../depot.js";
import { builtin, original } from "../runtime.js";
import { startThread, withOptions } from "../start-thread.js";
import { examine, toList } from "./cloning.js";
import { MessageChannel, realm, receiveMessageOnPort } from "./port.js";
import { withPreload } from "./preload.js";

/**
 * @typedef {object} Birth
 * @property {number} parent The ticket of the thread's parentPort.
 * @property {number} line That of its line to the main thread; see routing.js.
 * @property {number} [data] That of a port with one message, if the thread's data has something that only niso can carry.
 * @property {string[]} [execArgv]
 * @property {Int32Array} [threadId] Whose birth it is, since a thread passes its environment data on. It is 0 while the parent is at work.
 */

const BIRTH_KEY = "niso: the birth of a worker";
const { threads } = original;
const controls = new Controls(realm);

/** @type {Set<unknown>} Those of the environment data that have been set through niso, and so may be of its types. */
const ownKeys = new Set();

// ---- The parent's side

/** @param {string | URL} filename @param {WorkerOptions} options */
export function startWorkerThread(filename, options) {
  const { workerData, transferList } = options;
  const transfer = transferList == null ? [] : toList(transferList, "The transferList");
  const environment = new Map([...ownKeys].map((key) => [key, threads.getEnvironmentData(/** @type {any} */ (key))]));
  const { isPlain, hasAttachments } = examine(realm, { workerData, environment }, transfer);

  const channels = Array.from({ length: isPlain ? 2 : 3 }, () => new MessageChannel());
  const [port, line, dataPort] = channels.map(({ port1 }) => port1);
  const tickets = channels.map(({ port2 }) => controls.exportPort(port2));
  /** For a thread that ends, or never starts, without having used them. */
  const abandon = () => tickets.forEach((ticket) => discardIfUnused(realm, ticket));
  const threadId = globalThis.SharedArrayBuffer && new Int32Array(new SharedArrayBuffer(4));
  /** @type {InstanceType<typeof threads.Worker> | undefined} */
  let thread;
  try {
    thread = withPreload(options, (changes, execArgv) => {
      threads.setEnvironmentData(BIRTH_KEY, { parent: tickets[0], line: tickets[1], data: tickets[2], execArgv, threadId });
      if (isPlain) return startThread(filename, withOptions(options, { ...changes, workerData, transferList: /** @type {any} */ (transfer) }));
      return startWithCopy(filename, withOptions(options, { ...changes, workerData, transferList: [] }), environment);
    });
    if (hasAttachments) startDepot();
    dataPort?.postMessage({ workerData, environment }, transfer);
    return { thread, port, line, abandon };
  } catch (error) {
    thread?.terminate();
    abandon();
    for (const each of [port, line]) each.close();
    throw error;
  } finally {
    dataPort?.close();
    threads.setEnvironmentData(BIRTH_KEY, /** @type {any} */ (undefined));
    if (threadId) Atomics.store(threadId, 0, thread?.threadId ?? -1);
    if (threadId) Atomics.notify(threadId, 0);
  }
}

/**
 * Until it loads niso, the thread has what the runtime makes of the data, or nothing if the runtime refuses that.
 * @param {string | URL} filename @param {WorkerOptions} options @param {Map<any, any>} environment
 */
function startWithCopy(filename, options, environment) {
  try {
    return startThread(filename, options);
  } catch (/** @type {any} */ error) {
    if (error?.name !== "DataCloneError" && error?.code !== "ERR_MISSING_TRANSFERABLE_IN_TRANSFER_LIST") throw error;
  }
  try {
    for (const key of environment.keys()) threads.setEnvironmentData(key, /** @type {any} */ (undefined));
    return startThread(filename, withOptions(options, { workerData: undefined }));
  } finally {
    for (const [key, value] of environment) threads.setEnvironmentData(key, value);
  }
}

// ---- The thread's side

/** Undefined in the main thread, and in one that the runtime's own Worker has started. @returns {Birth | undefined} */
function takeBirth() {
  const found = /** @type {Birth | undefined} */ (threads.getEnvironmentData(BIRTH_KEY));
  if (found === undefined) return undefined;
  threads.setEnvironmentData(BIRTH_KEY, /** @type {any} */ (undefined));
  while (found.threadId && Atomics.load(found.threadId, 0) === 0) Atomics.wait(found.threadId, 0, 0, 10);
  return !found.threadId || found.threadId[0] === threads.threadId ? found : undefined;
}

/** @type {number | undefined} */
let dataTicket;

/** @returns {{ parentPort: any, line: any } | undefined} */
export function claimBirth() {
  const birth = takeBirth();
  if (birth === undefined) return undefined;
  if (birth.execArgv) process.execArgv = birth.execArgv;
  dataTicket = birth.data;
  if (dataTicket !== undefined) showDataToRuntime();
  return { parentPort: controls.importPort(birth.parent), line: controls.importPort(birth.line) };
}

/** The data is read only when it is asked for, so that the thread can register its types first. */
export function getWorkerData() {
  if (dataTicket === undefined) return threads.workerData;
  const port = controls.importPort(dataTicket);
  dataTicket = undefined;
  try {
    const { workerData, environment } = /** @type {{ message: any }} */ (receiveMessageOnPort(port)).message;
    for (const [key, value] of environment) setEnvironmentData(key, value);
    return (threads.workerData = workerData);
  } finally {
    port.close();
  }
}

/** @param {unknown} value */
export function setWorkerData(value) {
  getWorkerData();
  threads.workerData = value;
}

function showDataToRuntime() {
  Reflect.defineProperty(builtin("node:worker_threads"), "workerData", { get: getWorkerData, set: setWorkerData, enumerable: true, configurable: true });
  builtin("node:module").syncBuiltinESMExports();
}

/** @param {any} key */
export function getEnvironmentData(key) {
  getWorkerData();
  return threads.getEnvironmentData(key);
}

/** @param {any} key @param {any} [value] */
export function setEnvironmentData(key, value) {
  getWorkerData();
  if (value === undefined) ownKeys.delete(key);
  else ownKeys.add(key);
  threads.setEnvironmentData(key, value);
}
