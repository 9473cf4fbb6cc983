// Each shortcut that a message can take, against the way that it would go otherwise.
import assert from "node:assert/strict";
import process from "node:process";
import { test } from "node:test";
import { MessageChannel, receiveMessageOnPort } from "niso/worker_threads";
import { calls, drained, fixture, isNode, recordOf, runProgram } from "./support.js";

const MESSAGES = 40;
const UNREADABLE = 20;

const actions = {
  nothing() {},
  close: ({ port2 }) => port2.close(),
  "close the peer": ({ port1 }) => port1.close(),
  "send more": ({ port1 }) => port1.postMessage("late"),
  receive: ({ port2, log }) => log.push(receiveMessageOnPort(port2)),
  "replace the handler": ({ port2, log }) => (port2.onmessage = ({ data }) => log.push(`new ${data}`)),
  "add a listener": ({ port2, log }) => port2.on("message", (data) => log.push(`added ${data}`)),
  "read the event": ({ event, log }) => log.push(event.data, event.eventPhase, event.isTrusted),
  "stop the event": ({ event }) => event.stopImmediatePropagation(),
};

const places = { listener: (act) => act(), microtask: queueMicrotask, tick: process.nextTick };

/** A port with two listeners gets each message by a crossing of its own. */
async function play(action, schedule, moment, listeners) {
  const log = [];
  const { port1, port2 } = new MessageChannel();
  port2.onmessage = (event) => {
    log.push(event.data);
    if (event.data === moment) schedule(() => action({ port1, port2, event, log }));
    queueMicrotask(() => log.push(`after ${event.data}`));
  };
  port2.on("messageerror", (error) => log.push(error.name));
  if (listeners === 2) port2.addEventListener("message", () => {}, { capture: true });
  for (let i = 0; i < MESSAGES; i++) {
    if (i === UNREADABLE) calls.MessagePort_send(recordOf(port1), Uint8Array.of(1, 2, 3), []);
    else port1.postMessage(i);
  }
  await drained();
  await drained();
  port1.close();
  return log;
}

test("a series of messages has microtasks between them, and an error in its place", async () => {
  const expected = Array.from({ length: MESSAGES }, (_, i) => (i === UNREADABLE ? ["DataCloneError"] : [i, `after ${i}`]));
  assert.deepEqual(await play(actions.nothing, places.listener, 0, 1), expected.flat());
});

test("a series stops where its handler is cleared", async () => {
  for (const schedule of Object.values(places)) {
    assert.deepEqual(await play(({ port2 }) => (port2.onmessage = null), schedule, 2, 1), [0, "after 0", 1, "after 1", 2, "after 2"]);
  }
});

for (const [name, action] of Object.entries(actions)) {
  test(`a series is like single messages for a script that does: ${name}`, async () => {
    for (const schedule of Object.values(places)) {
      for (const moment of [0, 1, 7, MESSAGES - 2, MESSAGES - 1]) {
        assert.deepEqual(await play(action, schedule, moment, 1), await play(action, schedule, moment, 2));
      }
    }
  });
}

test("what a listener, its tick or its microtask throws is uncaught once, and the series goes on", { skip: !isNode }, async () => {
  const logs = await Promise.all(["niso/worker_threads", "node:worker_threads"].map((module) => runProgram(fixture("throwing-series.js"), { parameters: [module] })));
  assert.equal(logs[0], logs[1]);
  assert.match(logs[0], /listener.*tick.*microtask.*after 7/);
});

test("a capturing listener's microtasks wait for a listener that it adds", async () => {
  const log = [];
  const { port1, port2 } = new MessageChannel();
  const capturing = () => {
    queueMicrotask(() => log.push("microtask"));
    port2.addEventListener("message", () => log.push("added"));
  };
  port2.addEventListener("message", capturing, { capture: true });
  port1.postMessage(0);
  await drained();
  port1.close();
  assert.deepEqual(log, ["added", "microtask"]);
});

test("messages with and without an attachment keep their order", async () => {
  const { port1, port2 } = new MessageChannel();
  const got = [];
  port2.onmessage = ({ data }) => got.push(data.id);
  const ids = Array.from({ length: 1000 }, (_, id) => id);
  for (const id of ids) port1.postMessage({ id, memory: id % 97 === 96 ? new SharedArrayBuffer(8) : null });
  await drained();
  port1.close();
  assert.deepEqual(got, ids);
});

test("a handler that takes another's place is told apart from the same function as a listener", async () => {
  const { port1, port2 } = new MessageChannel();
  let log;
  const [a, b, c] = ["a", "b", "c"].map((name) => () => (log += name));
  async function expect(heard, handler) {
    log = "";
    port1.postMessage(null);
    await drained();
    assert.deepEqual([log, port2.onmessage], [heard, handler]);
  }
  port2.onmessage = a;
  port2.addEventListener("message", c);
  port2.onmessage = b;
  await expect("bc", b);
  port2.addEventListener("message", b);
  port2.onmessage = a;
  await expect("acb", a);
  port2.onmessage = c;
  await expect("ccb", c);
  port2.removeEventListener("message", c);
  port2.removeEventListener("message", b);
  port2.onmessage = a;
  port2.removeEventListener("message", c);
  await expect("a", a);
  port2.onmessage = () => (port2.removeAllListeners().onmessage = b);
  await expect("", b);
  await expect("b", b);
  port1.close();
});
