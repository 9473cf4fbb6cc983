import assert from "node:assert/strict";
import { Worker, isMainThread, parentPort } from "node:worker_threads";
import * as comlink from "comlink";
import nodeEndpoint from "comlink/dist/esm/node-adapter.mjs";
import { checkSquares, checkTransfer, pathOf } from "./support.js";
import work from "./work.cjs";

if (isMainThread) {
  const worker = new Worker(pathOf("comlink.js"));
  const remote = comlink.wrap(nodeEndpoint(worker));
  await checkSquares((number) => remote.square(number));
  await checkTransfer((task, transfer) => remote.measure(comlink.transfer(task, transfer)));
  assert.equal(await remote.call(comlink.proxy((number) => number * 2)), 42);
  await worker.terminate();
} else {
  comlink.expose({ ...work, call: (callback) => callback(21) }, nodeEndpoint(parentPort));
}
