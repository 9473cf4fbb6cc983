import assert from "node:assert/strict";
import { createSecretKey } from "node:crypto";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { BlockList } from "node:net";
import { test } from "node:test";
import * as comlink from "comlink";
import nodeEndpoint from "comlink/dist/esm/node-adapter.mjs";
import * as niso from "niso/worker_threads";
import { fixture, isNode, runProgram } from "./support.js";

const { MessageChannel, Worker } = niso;
const start = (role, data, options) => new Worker(fixture("thread.js"), { workerData: { role, data }, ...options });
const nextMessage = async (target) => (await once(target, "message"))[0];

/** Resolves with each event of the worker, once it has ended. */
function lifeOf(worker) {
  const log = [];
  for (const type of ["online", "message", "error"]) worker.on(type, (value) => log.push(value?.message ?? value ?? type));
  return new Promise((resolve) => worker.on("exit", (code) => resolve([...log, code])));
}

for (const name of readdirSync(new URL("cases", import.meta.url))) {
  test(name, async () => {
    const env = { IMPL: new URL("../node/worker_threads/index.js", import.meta.url).href };
    assert.equal(await runProgram(new URL(`cases/${name}`, import.meta.url), { env }), "");
  });
}

test("online comes first, then the messages, then error and exit", async () => {
  assert.deepEqual(await lifeOf(start("sendThenThrow")), ["online", "one", "two", "boom", 1]);
});

test("a thread gets its data, its environment data and the runtime's options", async () => {
  niso.setEnvironmentData("key", new Map([[1, 2]]));
  const worker = start("describe", 7, { argv: ["x"], env: { FLAVOUR: "plain" } });
  const { threadId } = worker;
  niso.setEnvironmentData("key", undefined);
  assert.deepEqual(await nextMessage(worker), [7, new Map([[1, 2]]), false, threadId, true, "x", "plain"]);
  assert.deepEqual([niso.isMainThread, niso.parentPort, niso.workerData, niso.getEnvironmentData("key")], [true, null, null, undefined]);
});

test("eval runs a script that can require the module", { skip: !isNode }, async () => {
  const source = "const { parentPort, workerData } = require('niso/worker_threads'); parentPort.postMessage(workerData)";
  assert.deepEqual(await lifeOf(new Worker(source, { eval: true, workerData: "echo" })), ["online", "echo", 0]);
});

test("a thread that never imports niso still closes the ports that it was given", async () => {
  const { port1, port2 } = new MessageChannel();
  const worker = new Worker("", { eval: true, workerData: port2, transferList: [port2] });
  await Promise.all([once(worker, "exit"), once(port1, "close")]);
  assert.equal(port1.postMessage(0), undefined);
});

test("process.exit in a listener ends the thread there", async () => {
  const worker = start("exitInListener");
  worker.postMessage("first");
  worker.postMessage("second");
  assert.deepEqual(await lifeOf(worker), ["online", "first", 4]);
});

test("a worker that kept Node's import has its data, and is heard", { skip: !isNode }, async () => {
  const source = "const { parentPort, workerData } = require('node:worker_threads'); parentPort.postMessage(`${workerData.text}`)";
  assert.deepEqual(await lifeOf(new Worker(source, { eval: true, workerData: { text: Buffer.from("echo").toString() } })), ["online", "echo", 0]);
});

test("workerData that cannot be cloned throws, and starts nothing", () => {
  assert.throws(() => start("describe", { run() {} }), { name: "DataCloneError", message: /data\.run/ });
});

test("a broadcast, with shared memory in it, reaches every thread", async () => {
  const workers = [start("increment"), start("increment"), start("increment")];
  await Promise.all(workers.map(nextMessage));
  const channel = new niso.BroadcastChannel("counter");
  const counter = new Int32Array(new SharedArrayBuffer(4));
  channel.postMessage(counter);
  channel.close();
  await Promise.all(workers.map((worker) => once(worker, "exit")));
  assert.equal(counter[0], 3);
});

test("a compiled WebAssembly module crosses threads", { skip: !isNode }, async () => {
  const module = new WebAssembly.Module(Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0));
  assert.ok((await nextMessage(start("describe", module)))[0] instanceof WebAssembly.Module);
});

test("Node's cloneable handles cross threads as themselves", { skip: !isNode }, async () => {
  const list = new BlockList();
  list.addAddress("192.0.2.1");
  const [[copy, key, blob]] = await nextMessage(start("describe", [list, createSecretKey("abc"), new Blob(["b"])]));
  assert.deepEqual([copy.check("192.0.2.1"), key.export().toString(), await blob.text()], [true, "abc", "b"]);
});

test("postMessageToThread reaches a grandchild, and says why it fails", async () => {
  const child = start("spawnListener");
  const grandchild = await nextMessage(child);
  const { port1, port2 } = new MessageChannel();
  await niso.postMessageToThread(grandchild, port2, [port2]);
  assert.equal(await nextMessage(port1), niso.threadId);
  await assert.rejects(niso.postMessageToThread(grandchild, null), { code: "ERR_WORKER_MESSAGING_ERRORED" });
  await assert.rejects(niso.postMessageToThread(child.threadId, null), { code: "ERR_WORKER_MESSAGING_FAILED" });
  await assert.rejects(niso.postMessageToThread(1e6, null), { code: "ERR_WORKER_MESSAGING_FAILED" });
  await assert.rejects(niso.postMessageToThread(niso.threadId, null), { code: "ERR_WORKER_MESSAGING_SAME_THREAD" });
  await child.terminate();
});

test("terminating a thread in the middle of a burst leaves the process whole", async () => {
  for (let round = 0; round < 5; round++) {
    const worker = start("echo");
    for (let i = 0; i < 5000; i++) worker.postMessage(i);
    let expected = 0;
    worker.on("message", (value) => assert.equal(value, expected++));
    await nextMessage(worker);
    await worker.terminate();
  }
});

test("Comlink calls across threads, with callbacks and proxies", async () => {
  globalThis.MessageChannel = MessageChannel; // Comlink makes its own channels from the global
  const worker = start("comlink");
  const remote = comlink.wrap(nodeEndpoint(worker));
  assert.equal(await remote.apply(comlink.proxy((n) => n * 2), 21), 42);
  const counter = await new remote.Counter(5);
  assert.equal(await counter.add(2), 7);
  await assert.rejects(remote.fail(), { name: "RangeError", message: "remote" });
  await worker.terminate();
});

test("a message wakes a thread that is just falling asleep", async () => {
  assert.equal(await runProgram(fixture("eager-thread.js")), "20000\n");
});
