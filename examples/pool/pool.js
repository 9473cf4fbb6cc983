// A pool of Python workers whose functions JS calls. It needs the npm package comlink, and a Python with niso and numpy.
//
//   PYTHON=path/to/python node examples/pool/pool.js

import * as Comlink from "comlink";
import { NDArray, comlinkEndpoint } from "niso";
import "niso/global"; // Comlink makes a MessageChannel for each callback
import { spawn } from "niso/process";

/** @typedef {{ port: import("niso").MessagePort, remote: any }} Worker */

/** @returns {Worker} */
function startWorker() {
  const { port } = spawn(process.env.PYTHON ?? "python3", [`${import.meta.dirname}/frames.py`], { stdio: "inherit" });
  return { port, remote: Comlink.wrap(comlinkEndpoint(port)) };
}

const idle = [startWorker(), startWorker()];
/** @type {((worker: Worker) => void)[]} */
const waiting = [];

/** Gives a job the next free worker, and replaces that if it dies. @template T @param {(remote: any) => Promise<T>} job */
async function run(job) {
  /** @type {Worker} */
  let worker = idle.pop() ?? (await new Promise((resolve) => waiting.push(resolve)));
  try {
    return await job(worker.remote);
  } catch (error) {
    if (error instanceof Error && ["ClosedError", "NetworkError"].includes(error.name)) worker = startWorker();
    throw error;
  } finally {
    const next = waiting.shift();
    if (next) next(worker);
    else idle.push(worker);
  }
}

const gray = (/** @type {number} */ level) => new NDArray(new Uint8Array(480 * 640 * 3).fill(level), [480, 640, 3]);

// Frames go to numpy, and a callback hears of the progress.
const measure = (/** @type {number} */ level, progress = (/** @type {number} */ _share) => {}) =>
  run((remote) => remote.brightness(gray(level), Comlink.proxy(progress)));
console.log("brightness", await measure(200, (share) => console.log(`${100 * share}% done`)));

// A generator arrives as a ReadableStream. Leaving the loop cancels it.
await run(async (remote) => {
  for await (const frame of await remote.fade(gray(200))) {
    console.log("faded to", frame.data[0], "in", frame.shape.join(" x "));
    if (frame.data[0] < 60) break;
  }
});

// A crash fails its own job alone.
await run((remote) => remote.crash()).catch((error) => console.log("crashed:", error.name));
console.log("brightness", ...(await Promise.all([10, 20, 30, 40].map((level) => measure(level)))));

for (const { port } of idle) port.close();
