// Exposes an object to its parent with unmodified Comlink. Each language's tests call it.

import process from "node:process";
import * as Comlink from "comlink";
import "niso/global";
import { parentPort } from "niso/process";

let reportCancel;
const cancelled = new Promise((resolve) => (reportCancel = resolve));

const service = {
  settings: { name: "service" },
  Counter: class {
    constructor(count) {
      this.count = count;
    }
    increment() {
      return ++this.count;
    }
  },
  add: (a, b) => a + b,
  addLater: async (a, b) => (await a) + b,
  applyTo: async (callback, value) => (await callback(value)) + 1,
  adder: (a) => Comlink.proxy((b) => a + b),
  greet: (port) => port.postMessage("hello"),
  fail() {
    throw Object.assign(new Error("nobody"), { name: "NoSuchUser" });
  },
  throwValue(value) {
    throw value;
  },
  sparse: () => Object.assign([], { 5: 1 }),
  never: () => new Promise(() => {}),
  die: () => process.kill(process.pid, "SIGKILL"),
  count(limit) {
    let next = 0;
    const stream = new globalThis.ReadableStream({
      pull: (controller) => (next < limit ? controller.enqueue(next++) : controller.close()),
      cancel: () => reportCancel(next),
    });
    return Comlink.transfer(stream, [stream]);
  },
  /** Resolves to how many values a stream had produced when it was cancelled. */
  cancelled: () => cancelled,
  async total(stream) {
    let sum = 0;
    for await (const number of stream) sum += number;
    return sum;
  },
};

Comlink.expose(service, parentPort());
