import assert from "node:assert/strict";
import * as runner from "node:test";
import { ErrorEvent, MessageChannel, Worker } from "niso";
import { fixture, isNode, next } from "./support.js";

const test = (name, body) => runner.test(name, { skip: !isNode && "the standard Worker needs Node" }, body);

const start = (source, options) => new Worker(`data:text/javascript,${encodeURIComponent(source)}`, options);

async function nextError(worker) {
  const event = await next(worker, "error");
  event.preventDefault(); // in time, since microtasks run after each listener
  return event;
}

for (const type of ["classic", "module"]) {
  test(`${type}: messages wait for the script, and ports close with the worker`, async () => {
    const worker = start("onmessage = ({ data, ports }) => { ports[0].postMessage([name, data]); close(); }", { type, name: "w" });
    const { port1, port2 } = new MessageChannel();
    const closed = next(port1, "close");
    worker.postMessage("early", [port2]);
    port1.start();
    assert.deepEqual((await next(port1, "message")).data, ["w", "early"]);
    await closed;
  });

  test(`${type}: an uncaught error reaches the parent unless the scope handles it`, async () => {
    const worker = start(
      `self.onerror = (message) => message.includes("first");
       self.onmessage = () => { throw new Error("second"); };
       throw new Error("first");`,
      { type },
    );
    worker.postMessage(null);
    const event = await nextError(worker);
    assert.ok(event instanceof ErrorEvent && event.cancelable);
    assert.deepEqual([event.message, event.lineno, event.error], ["Uncaught Error: second", 2, null]);
    worker.terminate();
  });

  test(`${type}: a script that is missing or does not parse is a plain error event`, async () => {
    const events = await Promise.all([new Worker(fixture("missing.js"), { type }), start("{{", { type })].map(nextError));
    assert.deepEqual(events.map((event) => event instanceof ErrorEvent), [false, false]);
  });
}

test("a module that awaits a message at its top level gets it", async () => {
  const worker = start("postMessage((await new Promise((resolve) => (self.onmessage = resolve))).data)", { type: "module" });
  worker.postMessage("echo");
  assert.equal((await next(worker, "message")).data, "echo");
  worker.terminate();
});

test("terminate stops a busy worker, and closes its ports", async () => {
  const worker = start("onmessage = () => { postMessage('spinning'); for (;;); }");
  const { port1, port2 } = new MessageChannel();
  worker.postMessage(null, [port2]);
  await next(worker, "message");
  worker.terminate();
  port1.start();
  assert.equal((await next(port1, "close")).target, port1);
});

test("two workers talk, and share memory and blobs, while their parent is blocked", async () => {
  const sender = start(`onmessage = ({ data, ports }) => {
    const own = new Int32Array(new SharedArrayBuffer(4));
    own[0] = 40;
    ports[0].postMessage({ flag: data, own, blob: new Blob(["ab"]) });
  }`);
  const receiver = start(`onmessage = ({ ports }) => (ports[0].onmessage = async ({ data: { flag, own, blob } }) => {
    Atomics.store(flag, 0, own[0] + (await blob.text()).length);
    Atomics.notify(flag, 0);
  }); postMessage("ready")`);
  await next(receiver, "message");
  const { port1, port2 } = new MessageChannel();
  const flag = new Int32Array(new SharedArrayBuffer(4));
  sender.postMessage(flag, [port1]);
  receiver.postMessage(null, [port2]);
  Atomics.wait(flag, 0, 0, 30_000);
  sender.terminate();
  receiver.terminate();
  assert.equal(flag[0], 42);
});

runner.test("on other runtimes the constructor says what to use", { skip: isNode }, () => {
  assert.throws(() => start(""), { name: "NotSupportedError", message: /worker_threads/ });
});

test("a worker has its location, and imports scripts that are relative to that", async () => {
  const url = fixture("imports-scripts.js");
  const worker = new Worker(url);
  assert.deepEqual((await next(worker, "message")).data, [url.href, "file:", true, "NetworkError"]);
});
