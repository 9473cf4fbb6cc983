// Worker as Node has it. The runtime supplies the thread, and its messages travel through niso.

/** @import { WorkerOptions } from "node:worker_threads" */

import { EventEmitter } from "node:events";
import { leaveOutOfReport, reportedAs } from "../../../src/marks.js";
import { original } from "../runtime.js";
import { startWorkerThread } from "./birth.js";
import { receiveMessageOnPort } from "./port.js";
import { registerLine } from "./routing.js";

/** A symbol and no private field, so that a worker also works behind a Proxy. */
const STATE = Symbol("niso");

/**
 * On Node, what a thread has printed is passed on before its next message, in answer to which a program may well exit. That goes
 * by a port of Node's own, so it has to be looked for.
 * @param {any} thread @returns {() => void}
 */
function outputTaker(thread) {
  const member = (/** @type {object} */ holder, /** @type {string} */ name) => {
    const key = Object.getOwnPropertySymbols(holder).find(({ description }) => description === name);
    return key && thread[key];
  };
  const [port, handle] = [member(thread, "kPort"), member(original.threads.Worker.prototype, "kOnMessage")];
  if (!port || !handle) return () => {};
  return () => {
    // There is one piece at most for each of the two streams, until the thread is asked for more.
    for (let pieces = 0, received; pieces < 4 && (received = original.threads.receiveMessageOnPort(port)); pieces++) handle.call(thread, received.message);
  };
}

/** The runtime's Worker and the port to its thread, whose events become those of niso's. */
class WorkerState {
  hasRef = true;
  hasEnded = false;
  #isOnline = false;
  #worker;
  /** @type {[string, unknown] | undefined} A message that waits while the thread's output is taken. */
  #nextEvent;
  #takeOutput;

  /** @param {Worker} worker @param {ReturnType<typeof startWorkerThread>} started */
  constructor(worker, { thread, port, line, abandon }) {
    this.#worker = worker;
    this.thread = thread;
    this.port = port;
    this.#takeOutput = outputTaker(thread);
    leaveOutOfReport(line);
    reportedAs.set(port, (entry) => Object.assign(entry, { type: "Worker", object: worker, holdsThread: entry.holdsThread || this.hasRef }));
    registerLine(thread.threadId, line);
    this.#forwardMessages();
    thread.on("online", () => this.#goOnline());
    thread.on("error", (error) => {
      this.#drain();
      worker.emit("error", error);
    });
    thread.on("exit", (code) => {
      abandon();
      this.#drain();
      this.hasEnded = true;
      port.close();
      worker.emit("exit", code);
      worker.removeAllListeners();
    });
  }

  /** As in Node, a message that nothing listens for is lost, and a listener holds this thread. */
  #forwardMessages() {
    const worker = this.#worker;
    // Code in the thread that has the runtime's parentPort sends on that.
    for (const source of [this.port, this.thread]) {
      for (const type of ["message", "messageerror"]) source.on(type, (/** @type {unknown} */ value) => this.#emitMessage(type, value));
    }
    this.port.unref();
    worker.on("newListener", (type) => type === "message" && worker.listenerCount(type) === 0 && this.port.ref());
    worker.on("removeListener", (type) => type === "message" && worker.listenerCount(type) === 0 && this.port.unref());
  }

  /** @param {string} type @param {unknown} value */
  #emitMessage(type, value) {
    this.#goOnline(); // the runtime's own word of that comes by another way, and may be later
    this.#nextEvent = [type, value];
    try {
      this.#takeOutput();
    } finally {
      this.#emitNext();
    }
  }

  #emitNext() {
    const event = this.#nextEvent;
    this.#nextEvent = undefined;
    if (event) this.#worker.emit(event[0], event[1]);
  }

  #goOnline() {
    if (this.#isOnline) return;
    this.#isOnline = true;
    this.#worker.emit("online");
  }

  /** What the thread sent comes before the news of its end. */
  #drain() {
    this.#emitNext();
    for (;;) {
      let received;
      try {
        received = receiveMessageOnPort(this.port);
      } catch (error) {
        this.#emitMessage("messageerror", error);
        continue;
      }
      if (!received) return;
      this.#emitMessage("message", received.message);
    }
  }
}

/** @param {any} worker @returns {WorkerState} */
const stateOf = (worker) => worker[STATE];

export class Worker extends EventEmitter {
  /** @param {string | URL} filename @param {WorkerOptions} options */
  constructor(filename, options = {}) {
    super();
    Object.defineProperty(this, STATE, { value: new WorkerState(this, startWorkerThread(filename, options)) });
  }

  /** Once the thread has ended it does nothing, so that a pool can give the job to another. @param {[message: unknown, transferList?: unknown]} parameters */
  postMessage(...parameters) {
    const { hasEnded, port } = stateOf(this);
    if (!hasEnded) port.postMessage(...parameters);
  }

  ref() {
    const state = stateOf(this);
    state.hasRef = true;
    state.thread.ref();
    if (this.listenerCount("message") > 0) state.port.ref();
  }

  unref() {
    const state = stateOf(this);
    state.hasRef = false;
    state.thread.unref();
    state.port.unref();
  }

  async [Symbol.asyncDispose]() {
    await stateOf(this).thread.terminate();
  }
}

// What is about the thread itself, such as `terminate` and `stdout`, is the runtime's.
for (const name of new Set([...Object.getOwnPropertyNames(original.threads.Worker.prototype), "threadId", "resourceLimits", "performance"])) {
  if (name in Worker.prototype) continue;
  const isMethod = typeof Object.getOwnPropertyDescriptor(original.threads.Worker.prototype, name)?.value === "function";
  const member = /** @this {Worker} @param {unknown[]} parameters */ function (...parameters) {
    const thread = /** @type {any} */ (stateOf(this).thread);
    return isMethod ? thread[name](...parameters) : thread[name];
  };
  Object.defineProperty(Worker.prototype, name, { ...(isMethod ? { value: member, writable: true } : { get: member }), configurable: true });
}
