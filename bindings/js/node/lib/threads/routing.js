// postMessageToThread. A value that the runtime can carry goes its way, which also reaches threads that have not loaded niso.
//
// For any other, the main thread has a line to each thread that niso has started, and passes on a port in which the
// message is waiting. The target answers on that port; if it closes instead, there was no target.

import { clearTimeout, setTimeout } from "node:timers";
import { isNode, original } from "../runtime.js";
import { examine, toTransferList } from "./cloning.js";
import { nodeError } from "./errors.js";
import { MessageChannel, realm, receiveMessageOnPort } from "./port.js";

const { threadId, postMessageToThread: postByRuntime } = original.threads;

/** @typedef {any} MessagePort */
/** @typedef {{ to: number, from: number, letter: MessagePort } | { born: number, line: MessagePort }} Errand */

/** @type {Map<number, MessagePort>} On the main thread, by thread id. */
const lines = new Map();
/** @type {MessagePort | undefined} */
let toMain;

/** @param {MessagePort} line */
function listen(line) {
  line.on("message", route).unref();
}

/** @param {Errand} errand */
function route(errand) {
  if ("born" in errand) return registerLine(errand.born, errand.line);
  if (errand.to === threadId) return deliver(errand.from, errand.letter);
  const next = toMain ?? lines.get(errand.to);
  if (next) next.postMessage(errand, [errand.letter]);
  else errand.letter.close();
}

/** @param {number} born A new thread's id. @param {MessagePort} line The peer of its `toMain`. */
export function registerLine(born, line) {
  if (toMain) return void toMain.postMessage({ born, line }, [line]);
  lines.set(born, line.once("close", () => lines.delete(born)));
  listen(line);
}

/** @param {number} from @param {MessagePort} letter */
function deliver(from, letter) {
  try {
    // Not by emit, which on Bun turns a listener's exception into an uncaught one.
    const listeners = /** @type {NodeJS.EventEmitter} */ (process).rawListeners("workerMessage");
    const value = receiveMessageOnPort(letter)?.message;
    for (const listener of listeners) listener.call(process, value, from);
    if (listeners.length > 0) letter.postMessage(true);
  } catch {
    letter.postMessage(false);
  }
  letter.close();
}

/** @param {number} to @param {unknown} value @param {object[] | number} [transferList] @param {number} [timeout] */
export async function postMessageToThread(to, value, transferList, timeout) {
  if (typeof transferList === "number") [transferList, timeout] = [undefined, transferList];
  const transfer = toTransferList(transferList);
  if (isNode && postByRuntime && examine(realm, value, transfer).isPlain) return postByRuntime(to, value, /** @type {any} */ (transfer), timeout);
  if (timeout !== undefined && !(timeout >= 0)) throw nodeError(TypeError, "ERR_INVALID_ARG_VALUE", "The timeout must be a number, 0 or more");
  if (to === threadId) throw nodeError(Error, "ERR_WORKER_MESSAGING_SAME_THREAD", "A thread cannot send a message to itself");
  const { port1: reply, port2: letter } = new MessageChannel();
  let timer;
  try {
    reply.postMessage(value, transfer);
    route({ to, from: threadId, letter });
    await new Promise((resolve, reject) => {
      const fail = (/** @type {string} */ code, /** @type {string} */ message) => reject(nodeError(Error, `ERR_WORKER_MESSAGING_${code}`, message));
      reply.once("message", (/** @type {boolean} */ ok) => (ok ? resolve(ok) : fail("ERRORED", `Thread ${to} threw while handling the message`)));
      reply.once("close", () => fail("FAILED", `Thread ${to} does not exist, or has no listener for workerMessage`));
      if (timeout !== undefined) timer = setTimeout(fail, timeout, "TIMEOUT", `Thread ${to} did not take the message in time`);
    });
  } finally {
    clearTimeout(timer);
    reply.close();
  }
}

/** @param {MessagePort} line */
export function connectToMain(line) {
  listen((toMain = line));
}
