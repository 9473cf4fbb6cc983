/* global expect, test */
const { MessageChannel, isFallback } = require("niso");
const { Worker } = require("niso/worker_threads");

test("a message arrives", async () => {
  const { port1, port2 } = new MessageChannel();
  port1.postMessage({ size: 1 });
  expect((await new Promise((resolve) => (port2.onmessage = resolve))).data).toEqual({ size: 1 });
  expect(isFallback).toBe(false);
});

test("a worker answers", async () => {
  const worker = new Worker("require('niso/worker_threads').parentPort.postMessage(2)", { eval: true });
  expect(await new Promise((resolve) => worker.on("message", resolve))).toBe(2);
  await worker.terminate();
});
