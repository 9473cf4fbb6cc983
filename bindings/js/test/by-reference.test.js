// What only the runtime can carry reaches the thread that reads it, wherever its sender and its port are by then.
import assert from "node:assert/strict";
import { createHook } from "node:async_hooks";
import { X509Certificate, createSecretKey } from "node:crypto";
import { once } from "node:events";
import { openAsBlob } from "node:fs";
import { open } from "node:fs/promises";
import { test } from "node:test";
import { rootCertificates } from "node:tls";
import util from "node:util";
import * as runtime from "node:worker_threads";
import { exportPort, structuredClone } from "niso";
import { BroadcastChannel, MessageChannel, Worker, receiveMessageOnPort } from "niso/worker_threads";
import { calls, fixture, isNode, native, recordOf } from "./support.js";

const SEEN = [true, "text", true];
const values = () => ({ memory: new SharedArrayBuffer(4), blob: new Blob(["text"]), module: new WebAssembly.Module(Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0)) });
const start = (workerData, transferList = workerData.port ? [workerData.port] : []) => new Worker(fixture("by-reference.js"), { workerData, transferList });
const nextMessage = async (target) => (await once(target, "message"))[0];

test("values wait in a port's backlog for a thread that starts later", async () => {
  const { port1, port2 } = new MessageChannel();
  const sent = values();
  port1.postMessage(sent);
  assert.deepEqual(await nextMessage(start({ role: "receive", port: port2 })), SEEN);
  assert.equal(new Int32Array(sent.memory)[0], 1);
});

test("they outlive their sender, and pass between cousins", async () => {
  const { port1, port2 } = new MessageChannel();
  const delegate = (child) => start({ role: "delegate", child }, [child.port]);
  await once(delegate({ role: "send", port: port1 }), "exit");
  assert.deepEqual(await nextMessage(delegate({ role: "receive", port: port2 })), SEEN);
});

test("they arrive while their sender and the main thread are blocked", async () => {
  const { port1, port2 } = new MessageChannel();
  const gate = new Int32Array(new SharedArrayBuffer(4));
  await nextMessage(start({ role: "sendAndBlock", port: port1, gate }));
  const receiver = start({ role: "receiveWhileSenderBlocks", port: port2, gate });
  Atomics.wait(gate, 0, 0);
  assert.deepEqual(await nextMessage(receiver), SEEN);
});

test("each receiver of a broadcast gets them", async () => {
  const listeners = Array.from({ length: 3 }, () => start({ role: "listen" }));
  await Promise.all(listeners.map(nextMessage));
  const channel = new BroadcastChannel("by reference");
  const sent = values();
  channel.postMessage(sent);
  channel.close();
  assert.deepEqual(await Promise.all(listeners.map(nextMessage)), [SEEN, SEEN, SEEN]);
  assert.equal(new Int32Array(sent.memory)[0], 3);
});

test("they reach a thread that Node has started", { skip: !isNode && "only niso's threads have a link to the depot" }, async () => {
  const { port1, port2 } = new MessageChannel();
  port1.postMessage(values());
  const source = `const { parentPort, workerData } = require("node:worker_threads");
    require("niso").importPort(workerData).onmessage = async ({ data, target }) => (parentPort.postMessage(await data.blob.text()), target.close());`;
  assert.equal(await nextMessage(new runtime.Worker(source, { eval: true, workerData: exportPort(port2) })), "text");
});

test("nothing is kept of them once their message is over, without a turn of the event loop", () => {
  const { port1, port2 } = new MessageChannel();
  port1.postMessage(values());
  const event = native.message_port_receive(recordOf(port2).handle);
  const ids = native.message_event_get_attachments(event);
  const parked = () => ids.map((id) => native.find_parked(id) !== undefined);
  assert.deepEqual(parked(), [true, true, true]);
  native.release(event);
  assert.deepEqual(parked(), [false, false, false]);
  port1.close();
});

test("a worker takes as many of the runtime's ports beside others as alone", { skip: !isNode }, async () => {
  let made = 0;
  const hook = createHook({ init: (_id, type) => void (made += type === "MESSAGEPORT") }).enable();
  const workers = [];
  const costs = Array.from({ length: 5 }, () => ((made = 0), workers.push(start({ role: "echo" })), made));
  hook.disable();
  await Promise.all(workers.map((worker) => worker.terminate()));
  assert.equal(new Set(costs).size, 1, `${costs}`);
});

test("a handle arrives as a new object, on its own thread too", { skip: !isNode }, () => {
  const key = Object.assign(createSecretKey("abc"), { note() {} });
  const certificate = new X509Certificate(rootCertificates[0]);
  const { port1, port2 } = new MessageChannel();
  port1.postMessage([key, certificate]);
  for (const [newKey, newCertificate] of [receiveMessageOnPort(port2).message, structuredClone([key, certificate])]) {
    assert.deepEqual([newKey === key, newKey.note, `${newKey.export()}`, newCertificate.fingerprint256], [false, undefined, "abc", certificate.fingerprint256]);
  }
  port1.close();
});

for (const way of ["a message", "workerData"]) {
  test(`a FileHandle and a transferable signal move to a thread in ${way}`, { skip: !isNode }, async () => {
    const file = await open(fixture("by-reference.js"));
    const controller = util.transferableAbortController();
    const moved = { file, signal: controller.signal };
    const { port1, port2 } = new MessageChannel();
    assert.throws(() => port1.postMessage(moved), { name: "DataCloneError", message: /value\.file .* not in the transfer list/ });
    if (way === "a message") port1.postMessage(moved, Object.values(moved));
    const worker = way === "a message" ? start({ role: "readFile", port: port2 }) : start({ role: "readFile", ...moved }, Object.values(moved));
    assert.deepEqual([file.fd, await nextMessage(worker)], [-1, "// The"]);
    controller.abort("enough");
    assert.equal(await nextMessage(worker), "enough");
    await worker.terminate();
  });
}

test("a Blob of a file is read on its own thread, and is a messageerror on another", { skip: !isNode }, async () => {
  const blob = await openAsBlob(fixture("by-reference.js"));
  const { port1, port2 } = new MessageChannel();
  port1.postMessage(blob);
  assert.equal(await receiveMessageOnPort(port2).message.slice(0, 6).text(), "// The");
  port1.postMessage({ blob });
  assert.match(await nextMessage(start({ role: "receive", port: port2 })), /cannot reach this realm/);
  port1.close();
});

// ---- Moved buffers

const MOVES = { skip: !isNode && "only Node moves buffers" };
const filled = (size, options) => new Uint8Array(new ArrayBuffer(size, options)).fill(7).buffer;

test("a transferred buffer keeps its contents over many moves between threads", async () => {
  const worker = start({ role: "echo" });
  let buffer = filled(1 << 20);
  for (let round = 0; round < 200; round++) {
    new Uint8Array(buffer)[round] = round;
    worker.postMessage(buffer, [buffer]);
    assert.equal(buffer.byteLength, 0);
    buffer = await nextMessage(worker);
  }
  assert.deepEqual([buffer.byteLength, ...new Uint8Array(buffer, 198, 3)], [1 << 20, 198, 199, 7]);
  await worker.terminate();
});

test("moved buffers count towards no limit", MOVES, () => {
  const { port1, port2 } = new MessageChannel();
  const sizes = [2100, 600, 600].map((mebibytes) => mebibytes * 2 ** 20);
  for (const buffer of sizes.map((size) => new ArrayBuffer(size))) port1.postMessage({ buffer }, [buffer]);
  assert.ok(calls.MessagePort_get_bufferedAmount(recordOf(port1)) < 1000);
  assert.deepEqual(sizes.map(() => receiveMessageOnPort(port2).message.buffer.byteLength), sizes);
  port1.close();
});

test("moved buffers keep their views and their room to grow, beside copied ones", () => {
  const [first, second, copied] = [filled(100_001), filled(70_000, { maxByteLength: 1 << 20 }), filled(80_000)];
  const { port1, port2 } = new MessageChannel();
  port1.postMessage({ view: new Uint16Array(first, 2, 3), copied, tracking: new Uint8Array(second), first, text: "end" }, [second, first]);
  const { view, tracking, ...rest } = receiveMessageOnPort(port2).message;
  tracking.buffer.resize(70_001);
  assert.deepEqual([view.buffer === rest.first, view[0], tracking.length, tracking[69_999], rest.text], [true, 0x707, 70_001, 7, "end"]);
  assert.deepEqual([rest.first, rest.copied, first.byteLength, second.byteLength], [filled(100_001), copied, 0, 0]);
  port1.close();
});

test("a failed post leaves a buffer that was to be moved as it was", () => {
  const buffer = filled(1 << 20);
  const { port1 } = new MessageChannel();
  assert.throws(() => port1.postMessage(buffer, [buffer, port1]), { name: "DataCloneError" });
  assert.deepEqual(buffer, filled(1 << 20));
});

test("moved bytes that are not a buffer's contents are read as a part of the message", MOVES, () => {
  const { port1, port2 } = new MessageChannel();
  const text = new TextEncoder().encode("moved").buffer;
  const hold = native.move_buffer(text, new Uint8Array(text), 5);
  calls.MessagePort_sendWithAttachments(recordOf(port1), Uint8Array.of(0xff, 15, 0x22, 7, 0x3c, 0x3e), [], [hold]);
  assert.equal(receiveMessageOnPort(port2).message, "<moved>");
  port1.close();
});
