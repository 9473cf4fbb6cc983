// WPT has the rules of transferred streams. These tests are about threads, processes, and the ports of registered types.
import assert from "node:assert/strict";
import { once } from "node:events";
import { test } from "node:test";
import { BroadcastChannel, MessageChannel, registerType, structuredClone } from "niso";
import { fork } from "niso/process";
import { Worker } from "niso/worker_threads";
import { deliver, fixture, next, runProgram } from "./support.js";

const HUNDRED = [...Array(100).keys()];

function counting() {
  let count = 0;
  return new ReadableStream({ pull: (controller) => (count < 100 ? controller.enqueue(count++) : controller.close()) });
}

async function collect(stream) {
  const chunks = [];
  for await (const chunk of stream) chunks.push(chunk);
  return chunks;
}

const others = {
  thread() {
    const worker = new Worker(fixture("streams.js"));
    return { port: worker, end: () => worker.terminate() };
  },
  process() {
    const { child, port } = fork(fixture("streams.js"), [], { style: "node" });
    return { port, end: () => (child.kill("SIGKILL"), once(child, "exit")) };
  },
};

async function ask(port, role, stream) {
  port.postMessage({ role, stream }, stream ? [stream] : []);
  return (await once(port, "message"))[0];
}

for (const [place, start] of Object.entries(others)) {
  test(`each kind of stream works from another ${place}`, async () => {
    const { port, end } = start();
    assert.deepEqual(await ask(port, "collect", counting()), HUNDRED);

    const { readable, writable } = new TransformStream();
    assert.deepEqual(await Promise.all([collect(readable), ask(port, "fill", writable)]), [HUNDRED, undefined]);

    assert.deepEqual(await collect(counting().pipeThrough(await ask(port, "doubler"))), HUNDRED.map((number) => 2 * number));

    const reason = await new Promise((cancel) => ask(port, "cancel", new ReadableStream({ cancel })));
    assert.deepEqual([reason.name, reason.message], ["RangeError", "enough"]);
    await end();
  });

  test(`a stream keeps its ${place} running until it has been read`, async () => {
    assert.deepEqual(await collect(await ask(start().port, "leave")), HUNDRED);
  });
}

test("a reader gets an error when the writer's process is killed", async () => {
  const { port, end } = others.process();
  const reader = (await ask(port, "endless")).getReader();
  assert.equal((await reader.read()).value, "first");
  await Promise.all([assert.rejects(reader.read(), { name: "NetworkError", message: /other end .* is gone/ }), end()]);
});

test("streams that wait for their own thread let the process end", async () => {
  assert.equal(await runProgram(fixture("idle-streams.js")), "waiting\n");
});

test("a failed post leaves a stream unlocked and unread", async () => {
  const stream = counting();
  assert.throws(() => structuredClone({ stream, run() {} }, { transfer: [stream] }), { name: "DataCloneError" });
  assert.throws(() => structuredClone({ stream }), { message: "value.stream is a ReadableStream that is not in the transfer list" });
  assert.deepEqual(await collect(structuredClone(stream, { transfer: [stream] })), HUNDRED);
  assert.throws(() => structuredClone(stream, { transfer: [stream] }), { message: "value is a locked ReadableStream" });
});

test("a registered type hands over a port, which no listener sees", async () => {
  class Line {
    constructor(port) {
      this.port = port;
    }
  }
  registerType({
    name: "Line",
    is: (object) => object instanceof Line,
    serialize: ({ port }, { attachPort }) => attachPort(port),
    deserialize: (index, { attachedPort }) => new Line(attachedPort(index)),
  });
  const [carrier, hidden, listed] = [new MessageChannel(), new MessageChannel(), new MessageChannel()];
  carrier.port1.postMessage([new Line(hidden.port2), listed.port2], [listed.port2]);
  carrier.port2.start();
  const { data, ports } = await next(carrier.port2, "message");
  assert.deepEqual([ports.length, ports[0] === data[1]], [1, true]);
  assert.equal((await deliver("through", [], { port1: hidden.port1, port2: data[0].port })).data, "through");
  for (const port of [carrier.port1, listed.port1]) port.close();

  assert.throws(() => structuredClone(new Line({})), { name: "TypeError", message: /something other than a MessagePort/ });
  const channel = new BroadcastChannel("lines");
  assert.throws(() => channel.postMessage(new Line(new MessageChannel().port1)), { name: "DataCloneError", message: /cannot be broadcast/ });
  channel.close();
});
