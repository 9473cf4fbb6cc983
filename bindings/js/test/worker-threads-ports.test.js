// Each test runs on niso and, where niso claims to be the same, on Node's own module as the oracle.
import assert from "node:assert/strict";
import { AsyncLocalStorage } from "node:async_hooks";
import { once } from "node:events";
import { test } from "node:test";
import * as own from "node:worker_threads";
import * as standard from "niso";
import * as niso from "niso/worker_threads";
import { drained, isNode, next } from "./support.js";

function sameAsNode(name, body) {
  test(name, () => body(niso));
  if (isNode) test(`${name} (Node's own)`, () => body(own));
}

/** Waits for an event of a port that may not be holding the thread. */
async function waitFor(port, type) {
  const hold = setInterval(() => {}, 1 << 20);
  try {
    return await once(port, type);
  } finally {
    clearInterval(hold);
  }
}

sameAsNode("on gets the value, and addEventListener the event and starts the port", async ({ MessageChannel }) => {
  const { port1, port2 } = new MessageChannel();
  port1.postMessage("a");
  assert.equal((await new Promise((resolve) => port2.addEventListener("message", resolve, { once: true }))).data, "a");
  port1.postMessage("b");
  assert.deepEqual(await once(port2, "message"), ["b"]);
  port1.close();
});

for (const [how, listenOnce] of Object.entries({
  once: (port, done) => port.once("message", done),
  off: (port, done) => port.on("message", function listener(value) { port.off("message", listener); done(value); }),
  "onmessage = null": (port, done) => (port.onmessage = ({ data }) => ((port.onmessage = null), done(data))),
  removeAllListeners: (port, done) => port.on("message", (value) => (port.removeAllListeners("message"), done(value))),
})) {
  test(`${how} pauses the port in the middle of a burst`, async () => {
    const { port1, port2 } = new niso.MessageChannel();
    for (const value of [1, 2, 3]) port1.postMessage(value);
    assert.equal(await new Promise((done) => listenOnce(port2, done)), 1);
    const other = new niso.MessageChannel();
    other.port1.close();
    await waitFor(other.port2, "close");
    assert.equal(port2.hasRef(), false);
    assert.deepEqual(niso.receiveMessageOnPort(port2), { message: 2 });
    assert.deepEqual(await once(port2, "message"), [3]);
    port1.close();
  });
}

sameAsNode("close reaches the closer and then the peer, with no listener for messages", async ({ MessageChannel }) => {
  const { port1, port2 } = new MessageChannel();
  const log = [];
  port1.on("close", () => log.push("closer"));
  port2.on("close", () => log.push("peer"));
  port1.close();
  assert.deepEqual(log, []);
  await waitFor(port2, "close");
  assert.deepEqual(log, ["closer", "peer"]);
  assert.throws(() => new MessageChannel().port1.postMessage(null, [port2]), { name: "DataCloneError" });
});

test("ports that close each other in one task get one close each", async () => {
  const { port1, port2 } = new niso.MessageChannel();
  const log = [];
  for (const [name, port] of Object.entries({ port1, port2 })) port.on("close", () => log.push(name)).close();
  const { port1: last } = new niso.MessageChannel();
  last.close();
  await waitFor(last, "close");
  assert.deepEqual(log, ["port1", "port2"]);
});

sameAsNode("the object left behind by a transfer gets close", async ({ MessageChannel, receiveMessageOnPort }) => {
  const [carrier, cargo] = [new MessageChannel(), new MessageChannel()];
  carrier.port1.postMessage(cargo.port1, [cargo.port1]);
  await waitFor(cargo.port1, "close");
  const moved = receiveMessageOnPort(carrier.port2).message;
  cargo.port2.postMessage("still open");
  assert.deepEqual(await once(moved, "message"), ["still open"]);
});

sameAsNode("close drops unread messages, unless it is called in the listener", async ({ MessageChannel }) => {
  for (const [inListener, expected] of [[false, []], [true, [1, 2]]]) {
    const { port1, port2 } = new MessageChannel();
    const log = [];
    port2.on("message", (value) => (log.push(value), port2.close()));
    port1.postMessage(1);
    port1.postMessage(2);
    if (!inListener) port2.close();
    await waitFor(port2, "close");
    assert.deepEqual(log, expected);
  }
});

test("close waits behind unread messages, and comes once they are taken", async () => {
  const { port1, port2 } = new niso.MessageChannel();
  let closed = false;
  port2.on("close", () => (closed = true));
  port1.postMessage("unread");
  port1.close();
  await waitFor(port1, "close");
  await new Promise(setImmediate);
  assert.equal(closed, false);
  assert.deepEqual(niso.receiveMessageOnPort(port2), { message: "unread" });
  await waitFor(port2, "close");
});

sameAsNode("what refs a port", async ({ MessageChannel }) => {
  const { port1: port } = new MessageChannel();
  const [first, second] = [() => {}, () => {}];
  const after = (action) => (action(), port.hasRef());
  assert.deepEqual(
    [
      after(() => port.on("close", first)),
      after(() => port.on("message", first)),
      after(() => port.unref()),
      after(() => port.on("message", second)),
      after(() => port.ref()),
      after(() => port.off("message", first).off("message", second)),
      after(() => (port.onmessage = first)),
      after(() => port.close()),
    ],
    [false, true, false, false, true, false, true, true],
  );
  await once(port, "close");
  assert.equal(after(() => port.ref()), false);
});

sameAsNode("a listener runs in the context in which its port was made", async ({ MessageChannel }) => {
  const storage = new AsyncLocalStorage();
  const seen = ["a", "b"].map((name) => {
    const { port1, port2 } = storage.run(name, () => new MessageChannel());
    port1.postMessage(null);
    return new Promise((resolve) => port2.once("message", () => (resolve(storage.getStore()), storage.enterWith("leaked"))));
  });
  assert.deepEqual(await Promise.all(seen), ["a", "b"]);
});

sameAsNode("bad arguments", ({ MessageChannel, receiveMessageOnPort }) => {
  const { port1 } = new MessageChannel();
  assert.throws(() => port1.postMessage(), { name: "TypeError", code: "ERR_MISSING_ARGS" });
  assert.throws(() => port1.postMessage(0, 1), { name: "TypeError", code: "ERR_INVALID_ARG_TYPE" });
  assert.throws(() => port1.postMessage(0, [port1]), { name: "DataCloneError" });
  assert.throws(() => receiveMessageOnPort({}), { name: "TypeError", code: "ERR_INVALID_ARG_TYPE" });
  port1.close();
});

sameAsNode("a port is a small emitter", ({ MessageChannel }) => {
  const { port1 } = new MessageChannel();
  const log = [];
  port1.addListener("custom", (value) => log.push(value));
  assert.deepEqual([port1.emit("custom", 7), port1.emit("other"), log], [true, false, [7]]);
  assert.deepEqual([port1.listenerCount("custom"), port1.listenerCount("close"), port1.eventNames().includes("custom")], [1, 0, true]);
  port1.close();
});

test("marks, and entries of the list that are not objects, are DataCloneErrors", () => {
  const { port1, port2 } = new niso.MessageChannel();
  const [buffer, object] = [new ArrayBuffer(1), {}];
  niso.markAsUntransferable(buffer);
  niso.markAsUncloneable(object);
  assert.deepEqual([buffer, object, 1].map(niso.isMarkedAsUntransferable), [true, false, false]);
  for (const parameters of [[{ object }], [0, [null]], [0, [1]], [0, [new WebAssembly.Memory({ initial: 1 }).buffer]]]) {
    assert.throws(() => port1.postMessage(...parameters), { name: "DataCloneError" });
  }
  // Node 20 copies such a buffer, where later ones refuse it.
  const listing = () => port1.postMessage(buffer, [buffer]);
  if (process.getBuiltinModule("node:worker_threads").isMarkedAsUntransferable) assert.throws(listing, { name: "DataCloneError" });
  else assert.ok(listing() && niso.receiveMessageOnPort(port2));
  assert.equal(port1.postMessage(buffer), true);
  assert.equal(niso.receiveMessageOnPort(port2).message.byteLength, 1);
  port1.close();
  assert.equal(port1.postMessage(0), undefined);
});

test("Node's defects are not copied", async () => {
  const [carrier, cargo] = [new niso.MessageChannel(), new niso.MessageChannel()];
  cargo.port2.postMessage(1);
  carrier.port1.postMessage(undefined, [cargo.port1]);
  assert.equal(niso.receiveMessageOnPort(cargo.port1), undefined);
  assert.equal((await new Promise((resolve) => (carrier.port2.onmessage = resolve))).data, undefined);
  carrier.port1.close();
  cargo.port2.onmessage = null;
  assert.equal(cargo.port2.hasRef(), false);

  const head = new niso.MessageChannel();
  let tail = head.port1;
  for (let i = 0; i < 50_000; i++) {
    const { port1, port2 } = new niso.MessageChannel();
    tail.postMessage(null, [port2]);
    tail = port1;
  }
  head.port2.close();
  await waitFor(tail, "close");
});

test("every export of Node's is there", { skip: !isNode }, () => {
  assert.deepEqual(Object.keys(own).filter((name) => !(name in niso)), []);
});

for (const hasFired of [false, true]) {
  test(`a port whose peer has closed fires close once and lets the thread go, if it ${hasFired ? "has" : "has not"} fired that before`, async () => {
    const { port1, port2 } = new standard.MessageChannel();
    port1.close();
    if (hasFired) {
      port2.start();
      await next(port2, "close");
    }
    const carrier = new niso.MessageChannel();
    carrier.port1.postMessage(port2, [port2]);
    const port = niso.receiveMessageOnPort(carrier.port2).message;
    carrier.port1.close();
    let closes = 0;
    port.on("message", () => {}).on("close", () => closes++);
    await drained();
    const outcome = [closes, port.hasRef()];
    port.close();
    assert.deepEqual(outcome, [1, false]);
  });
}
