import assert from "node:assert/strict";
import test from "node:test";
import vm from "node:vm";
import runtime from "node:worker_threads";
import { BroadcastChannel, MessageChannel, Worker, structuredClone } from "niso";
import { install } from "niso/install";
import { fork } from "niso/process";
import { receiveMessageOnPort } from "niso/worker_threads";
import { calls, deliver, exitOf, fixture, isNode, next, nextEvent, recordOf } from "./support.js";

const LARGE = fixture("large.js");
const MIB = 2 ** 20;
const needsNode = { skip: !isNode && "needs Node" };

const numbers = () => Float64Array.from({ length: 50_000 }, (_, index) => index / 3);
const sample = () => ({ name: "odd", numbers: numbers(), middle: "\u1234", bytes: new Uint8Array(70_001).fill(5), last: true });

test("large buffers arrive on a port, by receiveMessageOnPort, in structuredClone and from another process", async () => {
  assert.deepEqual((await deliver(sample())).data, sample());
  assert.deepEqual(structuredClone(sample()), sample());
  const { port1, port2 } = new MessageChannel();
  port1.postMessage(sample());
  assert.deepEqual(receiveMessageOnPort(port2).message, sample());
  const { port } = fork(LARGE, ["echo"]);
  port.postMessage(sample());
  assert.deepEqual((await nextEvent(port)).data, sample());
  port.close();
});

test("they arrive at a worker and from it", needsNode, async () => {
  const worker = new Worker("data:text/javascript,onmessage = ({ data }) => postMessage(data)");
  worker.postMessage(sample());
  assert.deepEqual((await nextEvent(worker)).data, sample());
  worker.terminate();
});

test("they arrive at a window, as objects of its realm", needsNode, async () => {
  const global = vm.runInContext("globalThis", vm.createContext());
  const controls = install(global, { scope: "Window" });
  global.postMessage(numbers(), "*");
  const { data } = await next(global, "message");
  assert.ok(data.buffer instanceof global.ArrayBuffer && global.structuredClone(data).buffer instanceof global.ArrayBuffer);
  assert.deepEqual(Float64Array.from(data), numbers());
  controls.close();
});

test("each receiver of a broadcast has memory of its own", async () => {
  const channels = [0, 1, 2].map(() => new BroadcastChannel("segments"));
  channels[0].postMessage(sample());
  const [first, second] = await Promise.all(channels.slice(1).map(nextEvent));
  channels.forEach((channel) => channel.close());
  first.data.numbers.fill(0);
  assert.deepEqual(second.data, sample());
});

test("a buffer that has arrived keeps its contents while more messages come and go", async () => {
  const kept = [];
  for (let byte = 0; byte < 40; byte++) kept.push((await deliver(new Uint8Array(MIB).fill(byte))).data);
  assert.ok(kept.every((view, byte) => view[0] === byte && view.at(-1) === byte));
});

test("it can be transferred in every way", async () => {
  const ways = [
    async (buffer) => (await deliver(buffer, [buffer])).data,
    (buffer) => structuredClone(buffer, { transfer: [buffer] }),
    (buffer) => globalThis.structuredClone(buffer, { transfer: [buffer] }),
    ...(ArrayBuffer.prototype.transfer ? [(buffer) => buffer.transfer(), (buffer) => buffer.transfer(MIB).slice(0, 400_000)] : []),
  ];
  for (const move of ways) {
    const { buffer } = (await deliver(numbers())).data;
    assert.deepEqual([new Float64Array(await move(buffer)), buffer.byteLength], [numbers(), 0]);
  }
});

test("it outlives the thread that received it and passed it on", async () => {
  const worker = new runtime.Worker(LARGE, { workerData: { role: "pass on" } });
  const [view] = await Promise.all([new Promise((resolve) => worker.on("message", resolve)), exitOf(worker)]);
  for (let count = 0; count < 20; count++) await deliver(new Uint8Array(MIB).fill(1));
  assert.ok(view.length === MIB && view.every((byte) => byte === 7));
});

test("a buffer that an older sender has not padded suits any typed array", async () => {
  const { port1, port2 } = new MessageChannel();
  // The version, and a buffer of 400,000 bytes.
  calls.MessagePort_send(recordOf(port1), Buffer.concat([Uint8Array.of(0xff, 15, 0x42, 0x80, 0xb5, 0x18), new Uint8Array(numbers().buffer)]), []);
  assert.deepEqual(new Float64Array((await nextEvent(port2)).data), numbers());
});

test("receiveMessageOnPort throws for a large message that is damaged, and goes on", () => {
  const { port1, port2 } = new MessageChannel();
  calls.MessagePort_send(recordOf(port1), new Uint8Array(MIB), []);
  port1.postMessage("next");
  assert.throws(() => receiveMessageOnPort(port2), { name: "DataCloneError", message: /not a serialized value/ });
  assert.deepEqual(receiveMessageOnPort(port2), { message: "next" });
});
