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
  target.dispatchEvent(new Event("x"));
  equal((await uncaught())[0].message, "stack overflow");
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
