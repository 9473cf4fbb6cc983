import assert from "node:assert/strict";
import test from "node:test";
import { MessageChannel, bufferedAmount, drained, report, setQueueLimit, version } from "niso";
import { MessageChannel as NodeChannel } from "niso/worker_threads";
import manifest from "../../../package.json" with { type: "json" };
import { drained as delivered, fixture, runProgram } from "./support.js";

for (const [style, Channel] of [["web", MessageChannel], ["node", NodeChannel]]) {
  test(`each wait on a ${style} port ends at its own mark`, async () => {
    const { port1, port2 } = new Channel();
    for (let i = 0; i < 4; i++) port1.postMessage(i);
    const each = bufferedAmount(port1) / 4;
    assert.equal(each, 12);
    const ended = [];
    const waits = [0, 2 * each, 4 * each].map((mark) => drained(port1, mark).then(() => ended.push(mark / each)));
    await waits[2];
    await delivered();
    assert.deepEqual(ended, [4]);
    port2.onmessage = () => {};
    await Promise.all(waits);
    assert.deepEqual([ended.sort(), bufferedAmount(port1)], [[0, 2, 4], 0]);
    port1.close();
  });
}

test("a wait ends when the peer closes, and rejects bad arguments", async () => {
  const { port1, port2 } = new MessageChannel();
  port1.postMessage("unread");
  const wait = drained(port1);
  port2.close();
  await wait;
  await assert.rejects(drained({}), /drained: port/);
  await assert.rejects(drained(port1, -1), /drained: mark/);
});

test("a wait is no listener, and holds a node port's thread until it ends", async () => {
  const { port1, port2 } = new NodeChannel();
  const holdsThread = () => report().ports.find(({ object }) => object === port1).holdsThread;
  port1.postMessage("unread");
  const [early, late] = [drained(port1, 100), drained(port1)];
  assert.equal(port1.listenerCount("drain"), 0);
  port1.removeAllListeners("drain");
  await early;
  assert.equal(holdsThread(), true);
  port2.start();
  await late;
  assert.equal(holdsThread(), false);
  port1.close();
});

test("a full queue refuses a message and detaches nothing", () => {
  const { port1, port2 } = new MessageChannel();
  const buffer = new ArrayBuffer(200);
  setQueueLimit(100);
  try {
    port1.postMessage("first");
    assert.throws(() => port1.postMessage(buffer, [buffer]), { name: "QuotaExceededError", message: /the queue is full/, reason: "queue-full" });
    assert.throws(() => port1.postMessage(buffer, [port1]), (error) => error.name === "DataCloneError" && !("reason" in error));
    assert.equal(buffer.byteLength, 200);
  } finally {
    setQueueLimit(0);
  }
  port1.postMessage(buffer, [buffer]);
  port2.close();
});

test("a sender that waits keeps within its limit towards another process", async () => {
  assert.equal(await runProgram(fixture("paced.js")), "5000 arrived\n");
});

test("the report says what holds the thread", () => {
  const { port1, port2 } = new NodeChannel();
  const known = new Set(report().ports.map(({ handle }) => handle));
  const other = new NodeChannel();
  other.port1.on("message", () => {});
  other.port2.postMessage(1);
  const fresh = report().ports.filter(({ handle }) => !known.has(handle));
  assert.deepEqual(fresh.map(({ object, holdsThread, queued }) => [object, holdsThread, queued]), [[other.port1, true, 1], [other.port2, false, 0]]);
  for (const port of [port1, port2, other.port1]) port.close();
  assert.equal(version, manifest.version);
});

test("the report shows a Node-style worker, and none of the binding's own ports", async () => {
  assert.equal(await runProgram(fixture("report.js")), "[]\n[[\"Worker\",true,true]]\n[[\"Worker\",true,false]]\n");
});
