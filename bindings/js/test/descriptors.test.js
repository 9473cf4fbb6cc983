import assert from "node:assert/strict";
import { closeSync, openSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import net from "node:net";
import { tmpdir } from "node:os";
import test from "node:test";
import vm from "node:vm";
import runtime from "node:worker_threads";
import { Descriptor, MessageChannel, NDArray, Worker, exportPort, setQueueLimit, structuredClone } from "niso";
import { install } from "niso/install";
import { fork } from "niso/process";
import * as threads from "niso/worker_threads";
import { collectUntil, deliver, drained, exitOf, fixture, isNode, mappedBuffers, native, nextEvent, openFiles, sendRaw } from "./support.js";

const LARGE = fixture("large.js");
const needsNode = { skip: !isNode && "needs Node" };
const contentsOf = (fd) => readFileSync(`/proc/self/fd/${fd}`, "utf8");
const newPath = () => `${tmpdir()}/niso-${crypto.randomUUID()}`;
const timesOpen = (path) => openFiles().filter((name) => name.startsWith(path)).length;

/** The only descriptor of a file that has been deleted. */
function newFile() {
  const path = newPath();
  writeFileSync(path, "contents");
  const fd = openSync(path);
  const descriptor = new Descriptor({ fd });
  closeSync(fd);
  rmSync(path);
  return { descriptor, isOpen: () => timesOpen(path) > 0 };
}

test("only an open descriptor makes one", () => {
  for (const source of [undefined, null, "1", -1, 1.5, 2 ** 31, {}, { fd: "1" }]) assert.throws(() => new Descriptor(source), TypeError);
  assert.throws(() => new Descriptor(2 ** 30), { name: "TypeError", message: /is not open/ });
  assert.throws(() => Descriptor.prototype.fd, { name: "TypeError", message: /not a Descriptor/ });
});

test("the file is closed with its last holder, and each clone is one", async () => {
  const { descriptor, isOpen } = newFile();
  const cloned = structuredClone(descriptor);
  const delivery = deliver([descriptor, descriptor]);
  descriptor.close();
  descriptor.close();
  const [arrived, same] = (await delivery).data;
  await drained();
  cloned.close();
  assert.deepEqual([descriptor.fd, arrived instanceof Descriptor, arrived === same, contentsOf(arrived.fd)], [-1, true, true, "contents"]);
  arrived.close();
  assert.equal(isOpen(), false);
});

test("take gives a descriptor that outlasts the object, and leaves other holders theirs", () => {
  const { descriptor, isOpen } = newFile();
  const other = structuredClone(descriptor);
  const fd = descriptor.take();
  assert.throws(() => descriptor.take(), { name: "InvalidStateError" });
  assert.deepEqual([descriptor.fd, contentsOf(other.fd)], [-1, "contents"]);
  other.close();
  assert.equal(contentsOf(fd), "contents");
  native.close_descriptor(fd); // Deno's fs closes only what it has opened
  assert.equal(isOpen(), false);
});

test("it is closed when it is collected, and when its thread ends", async () => {
  const { isOpen } = (() => ({ isOpen: newFile().isOpen }))();
  assert.ok(await collectUntil(() => !isOpen()));
  const path = newPath();
  writeFileSync(path, "");
  assert.equal(await exitOf(new runtime.Worker(LARGE, { workerData: { role: "hold", path } })), 0);
  rmSync(path);
  assert.ok(await collectUntil(() => timesOpen(path) === 0 && mappedBuffers().length === 0));
});

test("a closed one is refused, also if a getter closes it", () => {
  for (const send of [structuredClone, deliver]) {
    const { descriptor, isOpen } = newFile();
    assert.throws(() => send({ descriptor, get later() { return descriptor.close(); } }), { name: "DataCloneError", message: /was closed/ });
    assert.throws(() => send({ descriptor }), { name: "DataCloneError", message: "value.descriptor is a closed Descriptor" });
    assert.equal(isOpen(), false);
  }
});

test("a message that is refused, discarded or unreadable leaves no holder", () => {
  const { descriptor, isOpen } = newFile();
  const { port1, port2 } = new MessageChannel();
  port1.postMessage(descriptor);
  setQueueLimit(1);
  assert.throws(() => port1.postMessage(descriptor), { name: "QuotaExceededError" });
  setQueueLimit(0);
  port2.close();
  const naming = (index) => [0x5c, 0x54, 0x22, 15, ...Buffer.from("niso.Descriptor"), 0x49, 2 * index];
  assert.throws(() => sendRaw(naming(1), descriptor), { name: "DataCloneError", message: /without its attachment/ });
  assert.throws(() => sendRaw(naming(0), new SharedArrayBuffer(1)), { name: "DataCloneError", message: /not a descriptor/ });
  assert.equal(contentsOf(descriptor.fd), "contents");
  descriptor.close();
  return collectUntil(() => !isOpen()).then(assert.ok);
});

test("another process reads a file that has been deleted", async () => {
  const { descriptor } = newFile();
  const { port } = fork(LARGE, ["read"]);
  port.postMessage(descriptor);
  descriptor.close();
  assert.equal((await nextEvent(port)).data, "contents");
  port.close();
});

test("another process answers an accepted connection, and ends it", needsNode, async () => {
  const { port } = fork(LARGE, ["greet"]);
  const path = newPath();
  const server = net.createServer({ pauseOnConnect: true }, (socket) => {
    const descriptor = new Descriptor(socket._handle);
    port.postMessage(descriptor);
    descriptor.close();
    socket.destroy();
  });
  await new Promise((resolve) => server.listen(path, resolve));
  assert.equal((await net.connect(path).toArray()).join(""), "hello");
  server.close();
  port.close();
});

test("it reaches a thread as workerData, beside an array", async () => {
  const workerData = { role: "return", descriptor: newFile().descriptor, array: new NDArray(new Int8Array(2), [2, 1]) };
  const worker = new threads.Worker(LARGE, { workerData });
  const { descriptor, array } = await new Promise((resolve) => worker.on("message", resolve));
  assert.deepEqual([contentsOf(descriptor.fd), array], ["contents", workerData.array]);
});

test("in a standard worker it is an instance of the class that niso exports", needsNode, async () => {
  const source = `import { Descriptor } from "${import.meta.resolve("niso")}"; onmessage = ({ data }) => postMessage([data instanceof Descriptor, data]);`;
  const worker = new Worker(`data:text/javascript,${encodeURIComponent(source)}`, { type: "module" });
  worker.postMessage(newFile().descriptor);
  const [isInstance, returned] = (await nextEvent(worker)).data;
  assert.deepEqual([isInstance, contentsOf(returned.fd)], [true, "contents"]);
  worker.terminate();
});

test("a realm that is sent one cannot make others until its embedder asks for the class", needsNode, async () => {
  const global = vm.runInContext("globalThis", vm.createContext());
  const controls = install(global);
  const { port1, port2 } = new MessageChannel();
  const { data } = await deliver(newFile().descriptor, [], { port1, port2: controls.importPort(exportPort(port2)) });
  assert.ok(data instanceof global.Object && data.constructor instanceof global.Function);
  assert.throws(() => new data.constructor(data), { name: "TypeError", message: /embedder/ });
  assert.equal(contentsOf(new controls.Descriptor(data).fd), "contents");
});

test("descriptors that a receiver drops are collected before the process is out of them", { skip: !isNode }, async () => {
  const { port1, port2 } = new MessageChannel();
  const source = new Descriptor(0);
  const before = openFiles().length;
  let most = 0;
  for (let count = 0; count < 4000; count++) {
    const own = new Descriptor(source);
    port1.postMessage(own);
    own.close();
    await nextEvent(port2);
    if (count % 100 === 0) most = Math.max(most, openFiles().length - before);
  }
  port1.close();
  source.close();
  assert.ok(most < 1000, `${most} were open at once`);
});
