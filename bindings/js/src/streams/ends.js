// The streams that stand for one on the other side of a port. They are made with the realm's own classes.

/** @import { PlatformObject } from "../objects.js" */

import { Line } from "./line.js";

/**
 * https://streams.spec.whatwg.org/#abstract-opdef-setupcrossrealmtransformreadable
 * @param {any} ReadableStream @param {PlatformObject} port
 */
export function readableOver(ReadableStream, port) {
  /** @type {any} */
  let controller;
  const line = new Line(port, (type, value) => {
    line.setWaiting(false);
    if (type === "chunk") controller.enqueue(value);
    else if (type === "close") controller.close();
    else if (type === "error") controller.error(value);
  });
  const source = {
    __proto__: null,
    start: (/** @type {unknown} */ given) => void (controller = given),
    pull() {
      line.send("pull");
      line.setWaiting(true);
    },
    cancel: (/** @type {unknown} */ reason) => line.send("error", reason),
  };
  const stream = new ReadableStream(source, { __proto__: null, highWaterMark: 0 });
  line.checkForEnd();
  return stream;
}

/**
 * https://streams.spec.whatwg.org/#abstract-opdef-setupcrossrealmtransformwritable
 * @param {any} WritableStream @param {PlatformObject} port
 */
export function writableOver(WritableStream, port) {
  /** @type {any} */
  let controller;
  let mayWrite = false;
  /** @type {((value?: unknown) => void) | undefined} */
  let resume;
  const line = new Line(port, (type, value) => {
    if (type === "error") controller.error(value);
    else if (type !== "pull") return;
    mayWrite = true;
    line.setWaiting(false);
    resume?.();
  });
  const sink = {
    __proto__: null,
    start: (/** @type {unknown} */ given) => void (controller = given),
    async write(/** @type {unknown} */ chunk) {
      line.setWaiting(!mayWrite);
      await (mayWrite || new Promise((resolve) => (resume = resolve)));
      mayWrite = false;
      line.send("chunk", chunk);
    },
    close: () => line.send("close"),
    abort: (/** @type {unknown} */ reason) => line.send("error", reason),
  };
  const stream = new WritableStream(sink, { __proto__: null, highWaterMark: 1 });
  line.checkForEnd();
  return stream;
}
