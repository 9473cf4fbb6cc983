test("microtasks run between listeners and between messages", async () => {
  const { port1, port2 } = new MessageChannel();
  const order = [];
  for (const name of "ab") {
    port2.addEventListener("message", ({ data }) => {
      order.push(name + data);
      Promise.resolve().then(() => order.push("job"));
    });
  }
  for (const number of [1, 2]) port1.postMessage(number);
  port1.close();
  await next(port2, "close");
  equal(order, ["a1", "job", "b1", "job", "a2", "job", "b2", "job"]);
});

test("microtasks wait for a script that dispatches", async () => {
  const { port1, port2 } = new MessageChannel();
  const [target, order] = [new EventTarget(), []];
  target.addEventListener("x", () => Promise.resolve().then(() => order.push("job")));
  port2.onmessage = () => order.push(target.dispatchEvent(new Event("x")));
  port1.postMessage(0);
  await next(port2);
  equal(order, [true, "job"]);
});

test("each uncaught error fails one run, and no message is lost", async () => {
  const { port1, port2 } = new MessageChannel();
  for (const name of "ab") port2.addEventListener("message", ({ data }) => { throw name + data; });
  for (const number of [1, 2]) port1.postMessage(number);
  port2.start();
  reportError(undefined);
  equal(await uncaught(5), [undefined, "a1", "b1", "a2", "b2"]);
});

test("a listener that overflows the stack is an uncaught error", async () => {
  const target = new EventTarget();
  target.addEventListener("x", () => target.dispatchEvent(new Event("x")));
  // Each depth leaves another amount of stack for the report.
  const dispatchBelow = (depth) => void (depth ? dispatchBelow(depth - 1) : target.dispatchEvent(new Event("x")));
  for (let depth = 0; depth < 40; depth++) {
    dispatchBelow(depth);
    equal(isStackOverflow((await uncaught())[0].message), true);
  }
});

test("a collected port closes, and a listening one is not collected", async () => {
  const silent = new MessageChannel().port1;
  const listening = (({ port1, port2 }) => ((port2.onmessage = ({ target }) => target.postMessage("here")), port1))(new MessageChannel());
  gc();
  await next(silent, "close");
  gc();
  listening.postMessage(0);
  equal((await next(listening)).data, "here");
});

test("strings keep every unit", () => {
  for (const unit of ["a", "\0", "\xe9", "\xff", "\u0100", "\u0800", "\ud800", "\udc00\ud800", "\u{1f600}", "\ufeff"]) {
    for (const text of [unit, unit.repeat(5000), "x".repeat(5000) + unit]) equal(structuredClone(text) === text, true);
  }
});

test("a transfer detaches a buffer", () => {
  for (const length of [0, 3, 1 << 20]) {
    const buffer = new Uint8Array(length).fill(7).buffer;
    const copy = new Uint8Array(structuredClone(buffer, { transfer: [buffer] }));
    equal([buffer.byteLength, copy.length, copy.at(-1)], [0, length, length ? 7 : undefined]);
  }
});

test("what has no serialization is refused", async () => {
  const detached = new ArrayBuffer(1);
  structuredClone(0, { transfer: [detached] });
  for (const value of [new Proxy({}, {}), new WeakMap(), Promise.resolve(), () => {}, [].values(), new Event("x"), detached]) {
    equal(await (async () => void structuredClone(value))().catch(({ name }) => name), "DataCloneError");
  }
});

test("shared memory outlives the buffer that was sent", async () => {
  const { port1, port2 } = new MessageChannel();
  port1.postMessage([new Uint8Array(new SharedArrayBuffer(2)).fill(9), new SharedArrayBuffer(0)]);
  gc();
  const [bytes, empty] = (await next(port2)).data;
  equal([[...bytes], empty.byteLength], [[9, 9], 0]);
});

test("the context is freed with listeners and queued messages", () => {
  const [listening, silent] = [new MessageChannel(), new MessageChannel()];
  listening.port2.onmessage = new BroadcastChannel("x").onmessage = () => listening;
  for (const { port1 } of [listening, silent]) port1.postMessage(new SharedArrayBuffer(8), [new MessageChannel().port1]);
  new BroadcastChannel("x").postMessage(new SharedArrayBuffer(8));
  equal(module().bufferedAmount(silent.port1) > 0, true);
});

test("a full queue's error has a reason", () => {
  const { port1 } = new MessageChannel();
  module().setQueueLimit(10);
  port1.postMessage("an empty queue takes any message");
  let failure;
  try {
    port1.postMessage("more");
  } catch (error) {
    failure = error;
  }
  equal([failure?.name, failure?.reason], ["QuotaExceededError", "queue-full"]);
});

test("each wait for a drain ends at its own mark", async () => {
  const { port1, port2 } = new MessageChannel();
  const ended = [];
  port1.postMessage("unread");
  const [low, high] = [0, 100].map((mark) => module().drained(port1, mark).then(() => ended.push(mark)));
  await high;
  equal(ended, [100]);
  port2.start();
  await low;
});

test("a server has limits, and names its peer", async () => {
  const { listen, connect, failureOf, peerOf } = module();
  const path = `/tmp/niso-quickjs-${Math.random()}`;
  const server = listen(path, { maxMessageSize: 100 });
  const client = connect(path);
  client.postMessage("x".repeat(200));
  const [port] = (await next(server, "connect")).ports;
  equal([peerOf(port).pid > 0, peerOf(port), peerOf(new MessageChannel().port1)], [true, peerOf(client), null]);
  await next(port, "close");
  equal(failureOf(port).includes("limit of 100"), true);
});

test("a channel keeps working when its process joins a group", async () => {
  const [sender, receiver] = [new BroadcastChannel("grouped"), new BroadcastChannel("grouped")];
  module().joinGroup(`quickjs-${Math.random()}`);
  sender.postMessage("once");
  equal((await next(receiver, "message")).data, "once");
  module().joinGroup("");
  receiver.close();
});
