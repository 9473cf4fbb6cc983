// Worker as Node has it. The runtime supplies the thread, and every message travels through niso.

/** @import hostThreads from "node:worker_threads" */

import { EventEmitter } from "node:events";
import { leaveOutOfReport, reportedAs } from "../../src/marks.js";
import { discardIfUnused } from "../../src/workers.js";
import { startThread } from "../threads.js";
import { controls, environmentData } from "./birth.js";
import { unsupported } from "./errors.js";
import { MessageChannel, realm, receiveMessageOnPort, toTransferList } from "./port.js";
import { register } from "./routing.js";

export class Worker extends EventEmitter {
  #thread;
  #port;
  #online = false;
  #hasRef = true;

  /** @param {string | URL} filename @param {hostThreads.WorkerOptions} options */
  constructor(filename, { workerData, transferList, ...hostOptions } = {}) {
    super();
    const { port1: port, port2: parentPort } = new MessageChannel();
    const { port1: line, port2: toMain } = new MessageChannel();
    const ticket = controls.exportPort(/** @type {any} */ (parentPort));
    const abandon = () => discardIfUnused(realm, ticket);
    try {
      port.postMessage({ workerData, environmentData, toMain }, [toMain, ...toTransferList(transferList)]);
      this.#thread = startThread(filename, { ...hostOptions, workerData: { nisoTicket: ticket } });
    } catch (error) {
      abandon();
      line.close();
      throw error;
    }
    this.#port = port;
    leaveOutOfReport(line);
    reportedAs.set(port, (entry) => Object.assign(entry, { type: "Worker", object: this, holdsThread: entry.holdsThread || this.#hasRef }));
    register(this.#thread.threadId, line);
    this.#forwardMessages();
    this.#thread.on("online", () => this.#goOnline());
    this.#thread.on("error", (error) => {
      this.#drain();
      this.emit("error", error);
    });
    this.#thread.on("exit", (code) => {
      abandon();
      this.#drain();
      port.close();
      this.emit("exit", code);
    });
  }

  /** As in Node, a message that nothing listens for is lost, and a listener holds this thread. */
  #forwardMessages() {
    for (const type of ["message", "messageerror"]) this.#port.on(type, (/** @type {unknown} */ value) => this.#emitMessage(type, value));
    this.#port.unref();
    this.on("newListener", (type) => type === "message" && this.listenerCount(type) === 0 && this.#port.ref());
    this.on("removeListener", (type) => type === "message" && this.listenerCount(type) === 0 && this.#port.unref());
    this.#thread.once("message", () => this.emit("error", unsupported("a worker that posts on node:worker_threads's parentPort: change its import too")));
  }

  /** @param {string} type @param {unknown} value */
  #emitMessage(type, value) {
    this.#goOnline(); // the runtime's own word of that comes by another way, and may be later
    this.emit(type, value);
  }

  #goOnline() {
    if (this.#online) return;
    this.#online = true;
    this.emit("online");
  }

  /** What the thread sent comes before the news of its end. */
  #drain() {
    for (;;) {
      let received;
      try {
        received = receiveMessageOnPort(this.#port);
      } catch (error) {
        this.#emitMessage("messageerror", error);
        continue;
      }
      if (!received) return;
      this.#emitMessage("message", received.message);
    }
  }

  /** @param {[message: unknown, transferList?: unknown]} parameters */
  postMessage(...parameters) {
    this.#port.postMessage(...parameters);
  }

  terminate() {
    return this.#thread.terminate();
  }

  ref() {
    this.#hasRef = true;
    this.#thread.ref();
    if (this.listenerCount("message") > 0) this.#port.ref();
  }

  unref() {
    this.#hasRef = false;
    this.#thread.unref();
    this.#port.unref();
  }

  async [Symbol.asyncDispose]() {
    await this.terminate();
  }

  // What is about the thread itself is the runtime's.
  static {
    for (const name of ["threadId", "threadName", "stdin", "stdout", "stderr", "resourceLimits", "performance"]) {
      Object.defineProperty(this.prototype, name, {
        /** @this {Worker} */
        get() {
          return Reflect.get(this.#thread, name);
        },
        configurable: true,
      });
    }
    for (const name of ["getHeapSnapshot", "getHeapStatistics", "cpuUsage", "startCpuProfile", "startHeapProfile"]) {
      Object.defineProperty(this.prototype, name, {
        /** @this {Worker} @param {unknown[]} parameters */
        value(...parameters) {
          const method = Reflect.get(this.#thread, name);
          if (!method) throw unsupported(`Worker.${name} on this runtime`);
          return method.apply(this.#thread, parameters);
        },
        writable: true,
        configurable: true,
      });
    }
  }
}
