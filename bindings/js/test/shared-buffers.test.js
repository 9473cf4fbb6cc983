import assert from "node:assert/strict";
import { setImmediate as nextTurn } from "node:timers/promises";
import nodeTest from "node:test";
import vm from "node:vm";
import runtime from "node:worker_threads";
import { BroadcastChannel, Descriptor, MessageChannel, createSharedBuffer, exportPort, importPort, structuredClone } from "niso";
import { install } from "niso/install";
import { fork, spawn } from "niso/process";
import { receiveMessageOnPort } from "niso/worker_threads";
import { collectUntil, deliver, exitOf, fixture, isNode, mappedBuffers, nextEvent, sendRaw } from "./support.js";

const LARGE = fixture("large.js");
const test = (name, body) => nodeTest(name, { skip: Boolean(globalThis.Deno) && "Deno has no shared buffers" }, body);

async function ask(port, value) {
  port.postMessage(value);
  return (await nextEvent(port)).data;
}

nodeTest("on Deno, making or receiving one is an error that says why", { skip: !globalThis.Deno && "needs Deno" }, async () => {
  assert.throws(() => createSharedBuffer(8), { name: "NotSupportedError", message: /cannot make a SharedArrayBuffer/ });
  const { port } = spawn("node", [LARGE.pathname, "share"], { style: "node" });
  assert.match((await new Promise((resolve) => port.on("message", resolve).on("messageerror", resolve))).message, /cannot make a SharedArrayBuffer/);
  assert.deepEqual(mappedBuffers(), []);
  port.close();
});

test("it is a zeroed SharedArrayBuffer, and its size is checked", () => {
  const buffer = createSharedBuffer(5);
  assert.ok(buffer instanceof SharedArrayBuffer);
  assert.deepEqual([...new Uint8Array(buffer)], [0, 0, 0, 0, 0]);
  for (const size of [-1, 1.5, NaN, "8", undefined, 2 ** 64]) assert.throws(() => createSharedBuffer(size), { name: "TypeError", message: /size/ });
  assert.throws(() => createSharedBuffer(2 ** 38 + 1), { name: "QuotaExceededError", message: /limit/ });
  if (globalThis.Bun) assert.throws(() => createSharedBuffer(2 ** 32 + 1), { name: "NotSupportedError", message: /limit/ });
});

test("another process sees the same memory, however this one came by the buffer", async () => {
  const cells = new Int32Array(createSharedBuffer(16), 8, 1);
  const { port } = fork(LARGE, ["increment"]);
  const { port1, port2 } = new MessageChannel();
  port1.postMessage(cells);
  const [sender, listener] = [new BroadcastChannel("shared"), new BroadcastChannel("shared")];
  sender.postMessage(cells);
  const broadcast = (await nextEvent(listener)).data;
  const views = [cells, broadcast, (await deliver(cells)).data, receiveMessageOnPort(port2).message, structuredClone(cells), globalThis.structuredClone(cells)];
  for (const [count, view] of views.entries()) assert.equal(await ask(port, view), count);
  assert.deepEqual([...new Int32Array(cells.buffer)], [0, 0, views.length, 0]);
  for (const each of [port, sender, listener]) each.close();
});

test("an empty one travels too, and views of one buffer still share it", async () => {
  const { port } = fork(LARGE, ["echo"]);
  const buffer = createSharedBuffer(8);
  const [empty, view, whole] = await ask(port, [structuredClone(createSharedBuffer(0)), new DataView(buffer, 2), buffer]);
  view.setUint8(0, 9);
  assert.deepEqual([empty instanceof SharedArrayBuffer, empty.byteLength, view.buffer === whole, new Uint8Array(buffer)[2]], [true, 0, true, 9]);
  assert.equal(await ask(port, new SharedArrayBuffer(0)), "messageerror");
  assert.equal(await ask(port, [buffer, new SharedArrayBuffer(8)]), "messageerror");
  port.close();
});

test("it is freed with its last holder, be that a message or a process that is killed", async () => {
  assert.ok(await collectUntil(() => mappedBuffers().length === 0));
  const { port1, port2 } = new MessageChannel();
  const { child, port } = fork(LARGE, ["increment"]);
  await (async (cells) => {
    port1.postMessage(cells);
    await ask(port, cells);
  })(new Int32Array(createSharedBuffer(4)));
  child.kill("SIGKILL");
  await exitOf(child);
  assert.equal(await collectUntil(() => mappedBuffers().length === 0, 5), false);
  assert.equal((() => receiveMessageOnPort(port2).message[0])(), 1);
  assert.ok(await collectUntil(() => mappedBuffers().length === 0));
});

test("Atomics.notify wakes another thread", async () => {
  const cells = new Int32Array(createSharedBuffer(4));
  const { port1, port2 } = new MessageChannel();
  new runtime.Worker(LARGE, { workerData: { role: "wait", ticket: exportPort(port2) } });
  const outcome = ask(port1, cells);
  while (Atomics.notify(cells, 0) === 0) await nextTurn();
  assert.equal(await outcome, "ok");
});

test("it finds nobody to wake in another process, and a waiter outlasts other objects for the memory", async () => {
  const cells = new Int32Array(createSharedBuffer(4));
  const { port } = fork(LARGE, ["notify"]);
  const waiting = Atomics.waitAsync(cells, 0, 0).value;
  assert.equal(await ask(port, cells), 0);
  port.close();
  for (let count = 0; count < 20; count++) await deliver(cells);
  await collectUntil(() => false, 2);
  assert.equal(Atomics.notify(cells, 0), 1);
  assert.equal(await waiting, "ok");
});

nodeTest("the rules of realms hold for it", { skip: !isNode && "needs Node" }, async () => {
  const realm = (options) => install(vm.runInContext("globalThis", vm.createContext()), options);
  const here = { importPort };
  function typeAfterSending(from, to) {
    const { port1, port2 } = new MessageChannel();
    return deliver(createSharedBuffer(8), [], { port1: from.importPort(exportPort(port1)), port2: to.importPort(exportPort(port2)) }).then(({ type }) => type);
  }
  const [a, alsoA, b] = ["a", "a", "b"].map((agentCluster) => realm({ agentCluster }));
  const pairs = [[a, alsoA], [here, realm()], [a, b], [a, here], [here, a], [here, realm({ shareMemory: false })]];
  assert.deepEqual(await Promise.all(pairs.map((pair) => typeAfterSending(...pair))), ["message", "message", ...Array(4).fill("messageerror")]);
  assert.throws(() => typeAfterSending(realm({ shareMemory: false }), here), { name: "DataCloneError" });
});

test("a wrong index, a wrong kind and a view past the end are refused", () => {
  const descriptor = new Descriptor(1);
  const memory = (index) => [0x5c, 0x54, 0x22, 17, ...Buffer.from("SharedArrayBuffer"), 0x49, 2 * index];
  const view = (offset, length) => [0x56, 0x42, offset, length, 0];
  assert.equal(sendRaw([...memory(0), ...view(4, 4)], createSharedBuffer(8)).byteOffset, 4);
  assert.throws(() => sendRaw(memory(1), createSharedBuffer(8)), { name: "DataCloneError", message: /without its attachment/ });
  assert.throws(() => sendRaw(memory(0), descriptor), { name: "DataCloneError", message: /not shared memory/ });
  assert.throws(() => sendRaw([...memory(0), ...view(4, 5)], createSharedBuffer(8)), { name: "DataCloneError" });
  descriptor.close();
});

test("the tag that V8's own serializer writes for shared memory names an attachment", () => {
  const cells = new Int32Array(new SharedArrayBuffer(8)).fill(3);
  const [view, buffer] = sendRaw([0x41, 2, 0x75, 0, 0x56, 0x64, 4, 4, 0, 0x5e, 1, 0x24, 0, 2], cells.buffer);
  assert.deepEqual([view[0], view.byteOffset, view.buffer === buffer], [3, 4, true]);
  assert.throws(() => sendRaw([0x75, 1], cells.buffer), /came without its attachment/);
});
