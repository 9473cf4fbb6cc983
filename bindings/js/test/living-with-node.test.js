// niso beside the runtime's own threads, ports, events and globals.
import assert from "node:assert/strict";
import events, { once } from "node:events";
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { mock, test } from "node:test";
import { fileURLToPath } from "node:url";
import vm from "node:vm";
import runtime from "node:worker_threads";
import * as standard from "niso";
import niso from "niso/worker_threads";
import { collectUntil, fixture, isNode, nextEvent, runProgram } from "./support.js";

const ONLY_NODE = { skip: !isNode };
const nextMessage = async (target) => (await once(target, "message"))[0];
const inWorker = (source, options) => nextMessage(new niso.Worker(source, { eval: true, ...options }));

function clone(value, transfer) {
  const { port1, port2 } = new niso.MessageChannel();
  try {
    port1.postMessage(value, transfer);
    return niso.receiveMessageOnPort(port2).message;
  } finally {
    port1.close();
  }
}

for (const part of ["modules", "workers", "hooks"]) {
  test(`niso/register takes the place of Node's own in ${part}`, ONLY_NODE, async () => {
    // Node refuses the last two flags, and the --expose-gc of every such program, for a worker.
    const flags = ["--import", "niso/register", "--no-deprecation", "--max-old-space-size=500", "--title", "application"];
    assert.equal(await runProgram(fixture("registered.js"), { flags, parameters: [part] }), "done\n");
  });
}

const scenes = {
  unreferencedLoop: "exited",
  unreferencedWorker: "exited",
  domain: "caught boom",
  throwing: "second 1,uncaught,microtask 1,second 2,uncaught,microtask 2",
  forkElsewhere: "child",
  printThenAnswer: "printed\nanswer",
  borrowedMethods: "heard",
};
for (const scene of Object.keys(scenes)) {
  test(`a program does the same under niso/register: ${scene}`, ONLY_NODE, async () => {
    const run = (flags) => runProgram(fixture("same-as-node.js"), { flags, parameters: [scene] });
    const [plain, registered] = await Promise.all([run([]), run(["--import", "niso/register"])]);
    assert.deepEqual([plain, registered], [`${scenes[scene]}\n`, plain]);
  });
}

test("niso/global keeps the runtime's idioms working", async () => {
  assert.equal(await runProgram(fixture("idioms.js")), "done\n");
});

for (const flags of [[], ["--no-async-context-frame"]]) {
  const skip = flags.length > 0 && !(isNode && process.allowedNodeEnvironmentFlags.has("--async-context-frame"));
  test(`a listener has the context of its port, and leaks none ${flags}`, { skip }, async () => {
    assert.equal(await runProgram(fixture("contexts.js"), { flags }), '["a",null,"b","c"]\n');
  });
}

test("the module works in a thread that the runtime has started", async () => {
  const { port } = await nextMessage(new runtime.Worker(fixture("runtime-thread.js"), { workerData: { size: 3 } }));
  assert.equal((await nextEvent(port)).data, 3);
  port.postMessage(10);
  assert.equal((await nextEvent(port)).data, 11);
  port.close();
});

test("the runtime's module has the same workerData, also with a port in it", ONLY_NODE, async () => {
  const source = `const niso = require("niso/worker_threads"), runtime = require("node:worker_threads");
    niso.parentPort.postMessage([runtime.workerData === niso.workerData, Object.keys(runtime.workerData), runtime.getEnvironmentData("region")]);`;
  niso.setEnvironmentData("region", "north");
  const { port1: port } = new niso.MessageChannel();
  assert.deepEqual(await inWorker(source, { workerData: { size: 3 } }), [true, ["size"], "north"]);
  assert.deepEqual(await inWorker(source, { workerData: { port }, transferList: [port] }), [true, ["port"], "north"]);
  niso.setEnvironmentData("region", undefined);
});

test("a thread can register its types before it reads its data", ONLY_NODE, async () => {
  const type = { name: "Address", is: (object) => object instanceof URL, serialize: String, deserialize: (text) => new URL(text) };
  standard.registerType(type);
  const source = `require("niso").registerType({ name: "Address", is: ${type.is}, serialize: String, deserialize: ${type.deserialize} });
    const { parentPort, workerData, getEnvironmentData } = require("niso/worker_threads");
    parentPort.postMessage([workerData.host, getEnvironmentData("home").host]);`;
  niso.setEnvironmentData("home", new URL("https://home.example"));
  const seen = inWorker(source, { workerData: new URL("https://work.example") });
  niso.setEnvironmentData("home", undefined);
  assert.deepEqual(await seen, ["work.example", "home.example"]);
});

test("a thread that the runtime starts inside one of niso's does not take that one's port", ONLY_NODE, async () => {
  const inner = JSON.stringify('require("niso/worker_threads").parentPort.postMessage("inner")');
  const source = `new (require("node:worker_threads").Worker)(${inner}, { eval: true })
    .on("message", (text) => require("niso/worker_threads").parentPort.postMessage([text, "outer"]));`;
  assert.deepEqual(await inWorker(source), ["inner", "outer"]);
});

test("two installed copies are one in a worker", ONLY_NODE, async (t) => {
  const copy = mkdtempSync(`${tmpdir()}/niso-copy-`);
  t.after(() => rmSync(copy, { recursive: true }));
  for (const part of ["package.json", "bindings/js/node"]) cpSync(fileURLToPath(new URL(`../../../${part}`, import.meta.url)), `${copy}/${part}`, { recursive: true });
  const source = `const second = require("${copy}/bindings/js/node/cjs/worker_threads.cjs");
    second.parentPort.postMessage(second === require("niso/worker_threads") && second.workerData.byteLength);`;
  assert.equal(await inWorker(source, { workerData: new SharedArrayBuffer(4) }), 4);
});

test("a bridge carries values, ports and the close in both directions", async () => {
  const own = new niso.MessageChannel();
  const theirs = niso.toRuntimePort(own.port2);
  const back = niso.fromRuntimePort(theirs);
  assert.ok(theirs instanceof runtime.MessagePort && back instanceof standard.MessagePort);
  const inner = new niso.MessageChannel();
  own.port1.postMessage(new Map([["port", inner.port2]]), [inner.port2]);
  (await nextMessage(back)).get("port").postMessage("through four bridges");
  assert.equal(await nextMessage(inner.port1), "through four bridges");
  inner.port1.close();
  own.port1.close();
  await once(back.on("message", () => {}), "close");
  assert.throws(() => niso.toRuntimePort({}), { code: "ERR_INVALID_ARG_TYPE" });
});

test("a bridge carries undefined and a stream from the runtime's side", ONLY_NODE, async () => {
  const { port1, port2 } = new niso.MessageChannel();
  const bridged = niso.toRuntimePort(port2);
  bridged.postMessage(undefined);
  assert.equal(await nextMessage(port1), undefined);
  const stream = ReadableStream.from(["chunk"]);
  bridged.postMessage(stream, [stream]);
  port1.on("message", () => {}); // Node's streams do not hold the thread
  assert.equal((await (await nextMessage(port1)).getReader().read()).value, "chunk");
  port1.close();
});

test("one of the runtime's ports can be transferred as it is", ONLY_NODE, () => {
  const { port1, port2 } = new runtime.MessageChannel();
  const moved = clone(port2, [port2]);
  port1.postMessage("hello");
  assert.deepEqual(niso.receiveMessageOnPort(moved), { message: "hello" });
  port1.close();
});

test("a port works with node:events and the runtime's events", async () => {
  const { port1, port2 } = new niso.MessageChannel();
  const heard = [];
  const listener = (value = "default") => heard.push(value);
  events.setMaxListeners(20, port2);
  port2.on("custom", listener);
  assert.deepEqual([port2 instanceof EventTarget, events.getEventListeners(port2, "custom"), port2.eventNames()], [true, [listener], ["custom"]]);
  port2.emit("custom");
  port2.emit("custom", null);
  const event = new Event("custom", { cancelable: true });
  port2.addEventListener("custom", (each) => (heard.push(each.currentTarget === port2), each.preventDefault()));
  assert.deepEqual([port2.dispatchEvent(event), event.target === port2, event.currentTarget], [false, true, null]);
  assert.deepEqual(heard, ["default", null, event, true]);

  for (const value of [1, 2]) port1.postMessage(value);
  for await (const [value] of events.on(port2, "message")) if (value === 2) break;
  assert.deepEqual(events.getEventListeners(port2, "message"), []);
  port1.close();
});

test("the rejection of a listener is an uncaught exception", ONLY_NODE, async () => {
  const source = `const { MessageChannel, parentPort } = require("niso/worker_threads");
    for (const type of ["uncaughtException", "unhandledRejection"]) process.on(type, () => parentPort.postMessage(type));
    const { port1, port2 } = new MessageChannel();
    port2.once("message", async () => { throw new Error(); });
    port1.postMessage(null);`;
  assert.equal(await inWorker(source), "uncaughtException");
});

test("Node's web classes clone as Node clones them", ONLY_NODE, () => {
  class Job extends EventTarget {
    id = 7;
  }
  assert.deepEqual(clone([new Job(), { signal: new AbortController().signal }]), [{ id: 7 }, { signal: {} }]);
  assert.throws(() => standard.structuredClone(new Job()), { name: "DataCloneError" });
  assert.throws(() => clone(new WeakRef({})), { name: "DataCloneError" });
});

test("the runtime's marks count", () => {
  const [buffer, object] = [new ArrayBuffer(8), {}];
  runtime.markAsUntransferable(buffer);
  assert.ok(niso.isMarkedAsUntransferable(buffer));
  assert.throws(() => standard.structuredClone(buffer, { transfer: [buffer] }), { name: "DataCloneError" });
  (runtime.markAsUncloneable ?? niso.markAsUncloneable)(object);
  assert.throws(() => clone({ object }), { name: "DataCloneError" });
});

test("a small Buffer takes only its own bytes along, and its pool is never detached", () => {
  const [secret, small] = [Buffer.from("password"), Buffer.from("hi")];
  for (const view of [small, new Uint8Array(small.buffer, small.byteOffset, 2)]) assert.deepEqual(clone(view).buffer, Uint8Array.of(104, 105).buffer);
  if (secret.buffer !== small.buffer) return; // Bun has no pool
  for (let i = 0; i < 100; i++) Buffer.allocUnsafe(Buffer.poolSize / 4); // so that it is no longer the one in use
  try {
    assert.equal(clone(small, [small.buffer]).buffer.byteLength, 2); // on Node 20
  } catch (error) {
    assert.equal(error.name, "DataCloneError");
  }
  assert.equal(`${secret}`, "password");
  const own = new ArrayBuffer(Buffer.poolSize);
  assert.equal(clone(Buffer.from(own, 1, 2)).buffer.byteLength, Buffer.poolSize);
});

test("a port moves to a vm context, whose objects its messages then are", ONLY_NODE, () => {
  const context = vm.createContext();
  const { port1, port2 } = new niso.MessageChannel();
  const moved = niso.moveMessagePortToContext(port2, context);
  port1.postMessage([]);
  assert.ok(niso.receiveMessageOnPort(moved).message instanceof vm.runInContext("Array", context));
  assert.throws(() => niso.moveMessagePortToContext(port2, context), { code: "ERR_CLOSED_MESSAGE_PORT" });
  moved.unref();
  port1.close();
});

test("errors have Node's codes", () => {
  const { port1 } = new niso.MessageChannel();
  for (const [code, fail] of [
    ["ERR_INVALID_ARG_TYPE", () => port1.postMessage(1, { transfer: null })],
    ["ERR_INVALID_ARG_TYPE", () => port1.postMessage(1, { transfer: { [Symbol.iterator]: () => ({}) } })],
    ["ERR_CONSTRUCT_CALL_INVALID", () => new niso.MessagePort()],
    ["ERR_CONSTRUCT_CALL_REQUIRED", () => niso.MessageChannel()],
    ["ERR_MISSING_ARGS", () => new niso.BroadcastChannel()],
    ["ERR_INVALID_THIS", () => niso.BroadcastChannel.prototype.ref.call({})],
  ]) assert.throws(fail, { name: "TypeError", code });
  port1.close();
});

test("a Worker takes inherited options, works behind a Proxy, and ignores a post once it has ended", async () => {
  const worker = new Proxy(new niso.Worker("", isNode ? Object.create({ eval: true }) : { eval: true }), {});
  worker.postMessage(1);
  await once(worker, "exit");
  const buffer = new ArrayBuffer(8);
  worker.postMessage(buffer, [buffer]);
  worker.postMessage(() => {});
  assert.equal(buffer.byteLength, 8);
});

test("the module can be required and patched", ONLY_NODE, () => {
  const required = createRequire(import.meta.url)("niso/worker_threads");
  const spy = mock.method(niso, "getEnvironmentData", () => "stub");
  assert.deepEqual([required.getEnvironmentData("key"), required.default], ["stub", niso]);
  spy.mock.restore();
});

for (const [style, { MessageChannel }] of Object.entries({ standard, "Node-style": niso })) {
  test(`${style} ports that listen only to each other are collected, but not before their messages have arrived`, async () => {
    const heard = [];
    const watched = [0, 1, 2].map((count) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = ({ data }) => heard.push(data);
      port2.onmessage = ({ data, target }) => target.postMessage(data);
      for (const port of [port1, port2]) port.unref?.();
      for (let i = 0; i < count; i++) port1.postMessage(count);
      return new WeakRef(port1);
    });
    assert.ok(await collectUntil(() => watched.every((each) => each.deref() === undefined)));
    assert.deepEqual(heard, [1, 2, 2]);
  });
}
