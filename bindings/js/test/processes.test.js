import assert from "node:assert/strict";
import net from "node:net";
import { tmpdir } from "node:os";
import process from "node:process";
import test from "node:test";
import { MessageChannel, MessagePort } from "niso";
import { PortServer, connect, failureOf, flush, fork, fromFd, listen, peerOf, spawn, toFd } from "niso/process";
import * as threads from "niso/worker_threads";
import { collectUntil, exitOf, fixture, isNode, next, openFiles, runProgram } from "./support.js";

const CHILD = fixture("child.js");
const newPath = () => `${tmpdir()}/niso-${crypto.randomUUID()}`;

function reply(port) {
  port.start();
  return next(port, "message");
}

/** Every message until the close, with the type in place of each that is an error. */
async function allOf(port) {
  const heard = [];
  port.onmessage = ({ data }) => heard.push(data);
  port.onmessageerror = ({ type }) => heard.push(type);
  await next(port, "close");
  return heard;
}

const openSockets = () => openFiles().filter((name) => name.startsWith("socket:"));

for (const spin of ["0", "1"]) {
  test(`a child answers until its port closes, with NISO_SPIN=${spin}`, async () => {
    const { child, port } = fork(CHILD, ["echo"], { env: { ...process.env, NISO_SPIN: spin } });
    for (let round = 0; round < 500; round++) {
      port.postMessage(new Map([[round, new Date(round)]]));
      assert.deepEqual((await reply(port)).data, new Map([[round, new Date(round)]]));
    }
    port.close();
    assert.equal(await exitOf(child), 0);
  });
}

test("endless round trips let timers and I/O run", async () => {
  const { child, port } = fork(CHILD, ["echo"]);
  await new Promise((warm) => {
    port.onmessage = ({ data }) => port.postMessage(data === 2000 ? warm() : data + 1);
    port.postMessage(0);
  });
  await new Promise((resolve) => setTimeout(resolve));
  assert.equal(await runProgram(CHILD, { parameters: ["orphan"], env: { NO_COLOR: "1" } }), "null\n");
  port.close();
  assert.equal(await exitOf(child), 0);
});

test("the parent port is taken once, and its variable removed", async () => {
  assert.deepEqual(await allOf(fork(CHILD, ["environment", "a b"], { stdio: ["ignore"] }).port), [[true, undefined, ["a b"]]]);
  assert.match(await runProgram(CHILD, { parameters: ["orphan"], env: { NISO_PARENT_FD: "x" } }), /NISO_PARENT_FD is "x"/);
});

test("a port travels with its backlog, and one comes from a grandchild", async () => {
  const [port] = (await reply(fork(CHILD, ["relay"]).port)).ports;
  const { port1, port2 } = new MessageChannel();
  port1.postMessage("before");
  port.postMessage(null, [port2]);
  port1.postMessage("after");
  const [returned] = (await reply(port)).ports;
  port.close();
  port1.close();
  assert.deepEqual(await allOf(returned), ["before", "after"]);
});

// Node's process.exit waits for V8's compiler threads, and hangs if one of those is waiting for a collection just then.
const EXITS_SAFELY = isNode ? { execArgv: ["--single-threaded"] } : {};

for (const ending of [
  "running out of work", "process.exit", "process.exit in a listener", "an exit listener",
  "a worker running out of work", "a worker's process.exit", "process.exit beside a worker",
]) {
  test(`nothing sent is lost to ${ending}`, async () => {
    const { child, port } = fork(CHILD, [ending], EXITS_SAFELY);
    port.postMessage("go");
    const [heard, code] = await Promise.all([allOf(port), exitOf(child)]);
    assert.deepEqual([heard.length, code], [200, 0]);
    assert.ok(heard.every(({ index }, position) => index === position));
  });
}

test("flush times out on a stopped child, whose death is a plain close", async () => {
  const { child, port } = fork(CHILD, ["echo"]);
  port.postMessage(0);
  await reply(port);
  flush();
  process.kill(child.pid, "SIGSTOP");
  port.postMessage(new Uint8Array(64 << 20));
  try {
    assert.throws(() => flush(0), { name: "TimeoutError" });
  } finally {
    process.kill(child.pid, "SIGKILL");
  }
  assert.deepEqual(await allOf(port), []);
  assert.equal(failureOf(port), null);
});

test("a child that cannot start leaves no socket", async () => {
  const before = new Set(openSockets());
  assert.throws(() => spawn(7));
  const { child, port } = spawn("/no/such/program");
  const [error] = await Promise.all([new Promise((resolve) => child.on("error", resolve)), allOf(port)]);
  assert.equal(error.code, "ENOENT");
  port.close();
  assert.ok(await collectUntil(() => openSockets().every((socket) => before.has(socket))));
});

test("a server fires connect with one port and no data", async () => {
  const path = newPath();
  const server = listen(path);
  assert.ok(server instanceof PortServer && !("PortServer" in globalThis));
  assert.equal(server.accept(), null);
  assert.throws(() => listen(path), { name: "InvalidStateError" });
  fork(CHILD, ["client", path]).port.close();
  const { type, data, origin, source, ports } = await new Promise((resolve) => (server.onconnect = resolve));
  server.close();
  assert.deepEqual([type, data, origin, source, ports.length], ["connect", null, "", null, 1]);
  assert.deepEqual(await allOf(ports[0]), ["hello"]);
  assert.throws(() => connect(path), { name: "NotFoundError" });
});

const accepted = (server) => new Promise((resolve) => (server.onconnect = ({ ports }) => resolve(ports[0])));

test("each side of a connection knows the other's process, and no other port does", async () => {
  const path = newPath();
  const server = listen(path);
  const client = fork(CHILD, ["client", path]);
  const [port, uid] = [await accepted(server), process.geteuid?.() ?? process.getuid()];
  assert.deepEqual(peerOf(port), { pid: client.child.pid, uid });
  const own = connect(path, { style: "node" });
  assert.deepEqual(peerOf(own), { pid: process.pid, uid });
  assert.equal(peerOf(client.port), null);
  for (const each of [port, own, client.port, server]) each.close();
  assert.equal(peerOf(port), null);
});

test("a message above the server's limit closes its channel", async () => {
  const path = newPath();
  const server = listen(path, { maxMessageSize: 100 });
  const client = connect(path);
  for (const length of [10, 200, 10]) client.postMessage("x".repeat(length));
  const port = await accepted(server);
  assert.deepEqual(await allOf(port), ["x".repeat(10)]);
  assert.match(failureOf(port), /above the server's limit of 100/);
  for (const each of [client, server]) each.close();
});

test("a full server refuses a client, until a connection closes", async () => {
  const path = newPath();
  const server = listen(path, { maxConnections: 1 });
  const first = connect(path);
  const port = await accepted(server);
  const refused = connect(path);
  assert.deepEqual(await allOf(refused), []);
  assert.match(failureOf(refused), /as many connections as it admits/);
  port.close();
  const later = connect(path);
  (await accepted(server)).postMessage("admitted");
  assert.equal((await reply(later)).data, "admitted");
  for (const each of [first, later, server]) each.close();
});

test("a listening server holds its process until it closes", async () => {
  const path = newPath();
  const { child, port } = fork(CHILD, ["server", path]);
  const exit = exitOf(child);
  await reply(port);
  assert.deepEqual(await allOf(connect(path)), ["served"]);
  assert.equal(await exit, 0);
});

for (const style of ["web", "node"]) {
  test(`a ${style} port tells why its channel broke`, async () => {
    const path = newPath();
    const stranger = net.createServer((socket) => socket.on("error", () => {}).resume().end("This is not the protocol of niso. ".repeat(4)));
    await new Promise((resolve) => stranger.listen(path, resolve));
    const port = connect(path, { style });
    port.onmessage = () => {};
    const failure = await new Promise((resolve) => port.addEventListener("close", () => resolve(failureOf(port))));
    stranger.close();
    assert.match(failure, /process/);
  });
}

test("what cannot leave a process is a messageerror in its place", async () => {
  assert.deepEqual(await allOf(fork(CHILD, ["unsendable"]).port), [1, "messageerror", "messageerror", 2]);

  const { port } = fork(CHILD, ["unsendable"], { style: "node" });
  const heard = [];
  port.on("messageerror", (error) => heard.push(error.name)).on("message", (value) => {
    heard.push(value);
  });
  await next(port, "close");
  assert.deepEqual(heard, [1, "DataCloneError", "DataCloneError", 2]);
});

test("receiveMessageOnPort throws for it, and goes on", async () => {
  const { child, port } = fork(CHILD, ["unsendable"]);
  await exitOf(child);
  const heard = [];
  await collectUntil(() => {
    try {
      heard.push(...Object.values(threads.receiveMessageOnPort(port) ?? {}));
    } catch (error) {
      heard.push(/cannot leave its process.*createSharedBuffer/.test(error.message));
    }
    return heard.length === 4;
  });
  assert.deepEqual(heard, [1, true, true, 2]);
});

test("the sender lets go of it", async () => {
  const { port } = fork(CHILD, ["echo"]);
  const sent = (() => {
    const memory = new SharedArrayBuffer(8);
    port.postMessage(memory);
    return new WeakRef(memory);
  })();
  port.postMessage("next");
  assert.equal((await reply(port)).data, "next");
  const isCollected = await collectUntil(() => !sent.deref());
  port.close();
  assert.ok(isCollected);
});

test("a port of either style becomes a descriptor and a port again", async () => {
  const { port1, port2 } = new threads.MessageChannel();
  port1.postMessage("waiting");
  const port = fromFd(toFd(port2));
  assert.ok(port instanceof MessagePort && !(port instanceof threads.MessagePort));
  assert.throws(() => toFd(port2), { name: "DataCloneError" });
  port1.close();
  assert.deepEqual(await allOf(port), ["waiting"]);
});

test("bad arguments are named", () => {
  assert.throws(() => fromFd(null), /fd is not an integer/);
  assert.throws(() => fromFd(1_000_000), /descriptor 1000000/);
  assert.throws(() => listen(), /path is not a string/);
  assert.throws(() => connect(newPath(), { style: "deno" }), /must be "web" or "node"/);
  assert.throws(() => fork(CHILD, {}), /not an array/);
  assert.throws(() => failureOf({}), /not of type MessagePort/);
  assert.throws(() => peerOf({}), /peerOf: port is not of type MessagePort/);
  for (const name of ["maxMessageSize", "maxConnections"]) {
    for (const value of [-1, 1.5, NaN, 2 ** 32, "1", null]) {
      assert.throws(() => listen(newPath(), { [name]: value }), { name: "TypeError", message: `listen: options.${name} is not an integer from 0 to 2147483647` });
    }
  }
  assert.throws(() => flush(-1), /timeout is not an integer/);
});
