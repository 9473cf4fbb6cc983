import assert from "node:assert/strict";
import { test } from "node:test";
import { FakePort, clone, cloner, engine, refused, send, untransferable } from "./support.js";

const bytes = (...values) => new Uint8Array(values);
const resizable = (size, maxByteLength) => new ArrayBuffer(size, { maxByteLength });

test("a view tracks its buffer's length only if the original did", () => {
  for (const View of [Uint8Array, Uint32Array, DataView]) {
    // With no room to grow, finding out takes shrinking the buffer.
    for (const maxByteLength of [8, 9, 16]) {
      const buffer = resizable(8, maxByteLength);
      new Uint8Array(buffer).set([1, 2, 3, 4, 5, 6, 7, 8]);
      const [tracking, fixed] = clone([new View(buffer), new View(buffer, 0, 8 / (View.BYTES_PER_ELEMENT ?? 1))]);
      assert.deepEqual([...new Uint8Array(buffer)], [1, 2, 3, 4, 5, 6, 7, 8]);
      assert.deepEqual([...new Uint8Array(fixed.buffer)], [1, 2, 3, 4, 5, 6, 7, 8]);
      tracking.buffer.resize(4);
      assert.equal(tracking.byteLength, 4);
      assert.throws(() => clone(fixed), refused(/out of bounds/));
    }
  }
});

test("a length-tracking view of a buffer that ends within an element", () => {
  const view = new Uint32Array(resizable(8, 16));
  view.buffer.resize(7);
  new Uint8Array(view.buffer).fill(9);
  const copied = clone(view);
  assert.deepEqual([copied.length, ...new Uint8Array(copied.buffer)], [1, 9, 9, 9, 9, 9, 9, 9]);
  copied.buffer.resize(16);
  assert.equal(copied.length, 4);
});

test("Float16Array", { skip: !globalThis.Float16Array && "not in this engine" }, () => {
  const copied = clone(globalThis.Float16Array.of(1.5));
  assert.deepEqual([copied.constructor, ...copied], [globalThis.Float16Array, 1.5]);
});

test("a Buffer arrives as a Uint8Array", () => assert.deepEqual(clone(Buffer.alloc(2, 7)), bytes(7, 7)));

test("a listed buffer is detached by commit, and not before", () => {
  const [inside, outside] = [bytes(1, 2), bytes(3)];
  const abandoned = cloner.serialize(inside, [inside.buffer, outside.buffer]);
  abandoned.release();
  assert.deepEqual([inside.length, outside.length], [2, 1]);
  assert.deepEqual(clone(inside, [inside.buffer, outside.buffer]), bytes(1, 2));
  assert.ok(engine.isDetached(inside.buffer) && engine.isDetached(outside.buffer));
});

test("empty and resizable buffers are transferable", () => {
  const buffers = [new ArrayBuffer(0), resizable(2, 8)];
  assert.deepEqual(clone(buffers, buffers).map((buffer) => [buffer.byteLength, buffer.maxByteLength]), [[0, 0], [2, 8]]);
  assert.ok(buffers.every(engine.isDetached));
});

test("a detached buffer can be neither cloned nor transferred", () => {
  const view = bytes(1);
  const dataView = new DataView(view.buffer);
  send(null, [view.buffer]);
  for (const value of [view, dataView, view.buffer]) assert.throws(() => clone(value), refused(/detached/));
  assert.throws(() => clone(null, [view.buffer]), refused("transfer[0] is a detached ArrayBuffer"));
  assert.throws(() => clone({ get first() { throw new RangeError(); } }, [view.buffer]), RangeError);
});

test("a copy is taken when it is reached, and a transfer after the last getter", () => {
  const [copied, moved] = [bytes(1), bytes(1)];
  const received = clone({ copied, moved, get later() { return (copied[0] = moved[0] = 2); } }, [moved.buffer]);
  assert.deepEqual([received.copied[0], received.moved[0]], [1, 2]);
});

test("a getter may resize listed buffers", () => {
  const [grown, shrunk] = [resizable(1, 100_000), resizable(300, 300)];
  const value = {
    grown: new Uint8Array(grown),
    shrunk,
    get text() {
      grown.resize(100_000);
      shrunk.resize(1);
      new Uint8Array(grown).fill(7);
      return "\u1234";
    },
  };
  const received = clone(value, [grown, shrunk]);
  assert.deepEqual([received.grown.length, received.grown.at(-1), received.shrunk.byteLength, received.text], [100_000, 7, 1, "\u1234"]);
});

test("a getter that detaches a listed buffer fails the message", () => {
  const [kept, taken] = [new ArrayBuffer(1), new ArrayBuffer(1)];
  const value = { taken, get thief() { return send(null, [taken]).bytes.length; } };
  assert.throws(() => clone(value, [kept, taken]), refused("transfer[1] is a detached ArrayBuffer"));
  assert.equal(kept.byteLength, 1);
});

test("a bad transfer list is refused before any getter runs", () => {
  const [buffer, marked, port] = [new ArrayBuffer(1), new ArrayBuffer(1), new FakePort()];
  untransferable.add(marked);
  const value = { get unreached() { throw new RangeError(); } };
  for (const [entry, problem] of [
    [buffer, "is listed twice"],
    [port, "is listed twice"],
    [marked, "is marked as untransferable"],
    [new SharedArrayBuffer(1), "is a SharedArrayBuffer"],
    [bytes(1), "is a view; list its buffer instead"],
    ...[{}, [], () => {}, null, new Blob([])].map((other) => [other, "is not transferable"]),
  ]) {
    assert.throws(() => clone(value, [buffer, port, entry]), refused(`transfer[2] ${problem}`));
  }
  assert.equal(buffer.byteLength, 1);
});

test("a WebAssembly.Memory's buffer can be cloned but not transferred", () => {
  for (const initial of [0, 1]) {
    const { buffer } = new WebAssembly.Memory({ initial });
    const other = new ArrayBuffer(65536);
    assert.throws(() => clone(buffer, [other, buffer]), { name: "TypeError", message: /^transfer\[1\]/ });
    assert.deepEqual([clone(buffer).byteLength, other.byteLength], [initial * 65536, 65536]);
  }
});

test("the pool behind small Buffers is not transferable", { skip: "bun" in process.versions && "Bun has no pool" }, () => {
  const pooled = Buffer.from("a");
  assert.throws(() => clone(pooled, [pooled.buffer]), refused(/still uses/));
  assert.equal(pooled.toString(), "a");
});

test("a port is written as its place among the listed ports", () => {
  const [unused, used] = [new FakePort(), new FakePort()];
  const sent = send([used, used], [unused, new ArrayBuffer(1), used]);
  assert.ok(sent.ports.length === 2 && sent.ports[0] === unused && sent.ports[1] === used);
  const arrived = [new FakePort(), new FakePort()];
  assert.deepEqual(cloner.deserialize(sent.bytes, arrived, []).map((port) => arrived.indexOf(port)), [1, 1]);
});

test("a view of resizable WebAssembly memory is copied", { skip: !WebAssembly.Memory.prototype.toResizableBuffer }, () => {
  const view = new Uint8Array(new WebAssembly.Memory({ initial: 1, maximum: 4 }).toResizableBuffer()).fill(1);
  assert.deepEqual([...clone(view)], [...view]);
});
