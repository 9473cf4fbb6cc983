// Segments, shared buffers, descriptors and arrays.

const MIB = 2 ** 20;

async function deliver(value, transfer = []) {
  const { port1, port2 } = new MessageChannel();
  port1.postMessage(value, transfer);
  return (await next(port2)).data;
}

function errorOf(action) {
  try {
    action();
  } catch ({ name }) {
    return name;
  }
}

test("a large buffer arrives without QuickJS allocating it, as it was when it was reached", async () => {
  const bytes = new Uint8Array(8 * MIB).fill(1);
  await deliver(0);
  const before = heapSize();
  const { copy } = await deliver({ name: "odd", copy: bytes, get later() { return void bytes.fill(2); } });
  equal([copy.length, copy[0], copy.at(-1), heapSize() - before < MIB], [8 * MIB, 1, 1, true]);
});

test("it can be transferred in every way", async () => {
  const ways = [(b) => deliver(b, [b]), (b) => structuredClone(b, { transfer: [b] }), (b) => b.transfer(), (b) => b.transfer(2 * MIB), (b) => b.transfer(1)];
  for (const move of ways) {
    const { buffer } = await deliver(new Uint8Array(MIB).fill(7));
    const moved = await move(buffer);
    gc();
    await deliver(new Uint8Array(MIB));
    equal([buffer.detached, new Uint8Array(moved)[0]], [true, 7]);
  }
});

test("a stream of them makes the collector run", async () => {
  const frame = new Uint8Array(4 * MIB);
  const seen = [];
  for (let count = 0; count < 40; count++) seen.push(new WeakRef(await deliver(frame)));
  equal(seen.filter((each) => each.deref()).length <= 10, true);
});

test("a shared buffer is freed with its last holder", async () => {
  const { port1, port2 } = new MessageChannel();
  port1.postMessage([new Uint8Array(module().createSharedBuffer(2)).fill(9), module().createSharedBuffer(0)]);
  gc();
  equal(countMappings() > 0, true);
  await next(port2).then(({ data: [bytes, empty] }) => equal([[...bytes], bytes.buffer instanceof SharedArrayBuffer, empty.byteLength], [[9, 9], true, 0]));
  await deliver(0);
  await deliver(0);
  gc();
  equal(countMappings(), 0);
  equal(errorOf(() => module().createSharedBuffer(2 ** 31)), "NotSupportedError");
});

test("Atomics.notify wakes a worker that waits on a shared buffer", async () => {
  const cells = new Int32Array(module().createSharedBuffer(4));
  const worker = new Worker("onmessage = ({ data }) => { while (Atomics.notify(data, 0) === 0); }");
  const waiter = new Worker("onmessage = ({ data }) => postMessage(Atomics.wait(data, 0, 0))");
  for (const each of [worker, waiter]) each.postMessage(cells);
  equal((await next(waiter)).data, "ok");
});

test("a descriptor comes back from a worker, and is closed when it is collected", async () => {
  const { Descriptor } = module();
  const original = new Descriptor(1);
  const { fd } = original;
  const worker = new Worker("onmessage = ({ data }) => { postMessage(data); data.close(); }");
  worker.postMessage(original);
  original.close();
  const { data } = await next(worker);
  equal([data instanceof Descriptor, data.fd, isOpen(fd), errorOf(() => worker.postMessage(original))], [true, fd, true, "DataCloneError"]);
  const forgotten = new Descriptor(1).fd;
  gc();
  equal(isOpen(forgotten), false);
});

test("an NDArray travels, and its shape is checked", async () => {
  const { NDArray } = module();
  const array = await deliver(new NDArray(Float32Array.of(1, 2), [2, 1]));
  equal([array instanceof NDArray, [...array.data], array.shape], [true, [1, 2], [2, 1]]);
  equal(errorOf(() => new NDArray(array.data, [3])), "TypeError");
});

test("a buffer that lies in its message can be transferred to another length", async () => {
  const { port1, port2 } = new MessageChannel();
  port1.postMessage(new Uint8Array(1 << 20).fill(7));
  const longer = new Uint8Array((await next(port2)).data.buffer.transfer((1 << 20) + 1));
  equal([longer.at(-2), longer.at(-1), new Uint8Array(longer.buffer.transfer(2)).join()], [7, 0, "7,7"]);
});
