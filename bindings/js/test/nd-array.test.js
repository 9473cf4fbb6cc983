import assert from "node:assert/strict";
import test from "node:test";
import { NDArray, structuredClone } from "niso";
import { fork } from "niso/process";
import { SCANNED } from "../src/clone/memory.js";
import { makeCloner, send, toHex } from "./clone/support.js";
import { fixture, nextEvent, realm } from "./support.js";

const bytesOf = (value) => toHex(send(value, [], realm.cloner).bytes);

/** Writes any data under NDArray's name, as a peer could. */
const forger = makeCloner();
forger.register({ name: "niso.NDArray", is: (object) => "parts" in object, serialize: ({ parts }) => parts, deserialize: Object });
const forged = (parts) => send({ parts }, [], forger).bytes;
const read = (parts) => realm.cloner.deserialize(forged(parts));

test("arrays of every rank come back from another process", async () => {
  const arrays = [
    new NDArray(Float64Array.of(1.5), []),
    new NDArray(BigInt64Array.of(0n, 1n, 2n, 3n, 4n).subarray(1), [2, 2]),
    new NDArray(Float32Array.from({ length: 60_000 }, (_, index) => index), [100, 200, 3]),
    new NDArray(new Int16Array(0), [3, 0]),
    new NDArray(Uint8Array.of(1, 0), [2, 1], { isBoolean: true }),
  ];
  const { port } = fork(fixture("large.js"), ["echo"]);
  port.postMessage(arrays);
  const { data } = await nextEvent(port);
  port.close();
  assert.deepEqual(data, arrays);
  assert.ok(data.every((array) => array instanceof NDArray));
});

test("one dimension is a typed array, in the bytes too unless it is of booleans", () => {
  const data = Uint8Array.of(1, 0);
  const booleans = new NDArray(data, [2], { isBoolean: true });
  assert.equal(bytesOf(new NDArray(data, [2])), bytesOf(data));
  assert.equal(bytesOf(booleans), toHex(forged([data, [2], "bool"])));
  const arrived = structuredClone(booleans);
  assert.deepEqual([arrived, arrived.isBoolean, bytesOf(arrived)], [data, true, bytesOf(booleans)]);
});

test("references to arrays, and to what follows them, are kept", () => {
  for (const count of [0, SCANNED - 3, SCANNED - 2, SCANNED - 1, SCANNED]) {
    const [line, grid, other] = [new NDArray(new Int8Array(2), [2]), new NDArray(new Int8Array(2), [1, 2]), {}];
    const copy = structuredClone([...Array.from({ length: count }, () => ({})), line, grid, other, line, grid, other]).slice(count);
    assert.deepEqual(copy.map((each) => copy.indexOf(each)), [0, 1, 2, 0, 1, 2]);
  }
});

test("its view and its shape are written afresh, with a fixed length", () => {
  const data = new Uint8Array(new ArrayBuffer(2, { maxByteLength: 4 }));
  const array = new NDArray(data, [1, 2]);
  const [view, shape, copy] = structuredClone([data, array.shape, array]);
  view.buffer.resize(4);
  assert.deepEqual([copy.data.buffer === view.buffer, copy.data.length, copy.shape === shape], [true, 2, false]);
  assert.throws(() => read([data, [1, 2]]), { name: "DataCloneError", message: /no fixed length/ });
});

const four = new Uint8Array(4);
const FAULTS = [
  [/no typed array/, [1, 2], [2]],
  [/no typed array/, new DataView(four.buffer), [4]],
  [/no typed array/, four.buffer, [4]],
  [/shape is no array/, four, 4],
  [/more than 64/, Uint8Array.of(1), Array(65).fill(1)],
  ...[[-2, -2], [0.5, 8], ["4"], [4n], [NaN], new Array(1)].map((shape) => [/whole number/, four, shape]),
  ...[[], [5], [2, 3], [4, 0]].map((shape) => [/does not match/, four, shape]),
  [/does not match/, new Float64Array(0), [0, 2 ** 25, 2 ** 25]],
];

test("a wrong shape is refused by the constructor and by the reader", () => {
  for (const [message, data, shape] of FAULTS) {
    assert.throws(() => new NDArray(data, shape), { name: "TypeError", message });
    assert.throws(() => read([data, shape]), { name: "DataCloneError", message });
  }
  assert.throws(() => new NDArray(new Int8Array(1), [1], { isBoolean: true }), { name: "TypeError", message: /Uint8Array/ });
  for (const parts of [0, [four], [four, [4], "bool", 0], [four, [4], "other"], [new Int8Array(4), [4], "bool"]]) {
    assert.throws(() => read(parts), { name: "DataCloneError", message: /NDArray/ });
  }
  assert.equal(read([Uint8Array.of(1), Array(64).fill(1)]).shape.length, 64);
});

test("its buffer can be transferred, and it is refused once that has changed", () => {
  const array = new NDArray(Uint8Array.of(1, 2), [2, 1]);
  assert.deepEqual([...structuredClone(array, { transfer: [array.data.buffer] }).data], [1, 2]);
  assert.throws(() => structuredClone({ array }), { name: "DataCloneError", message: /^value.array is an NDArray whose .* detached/ });
  const grown = new NDArray(new Uint8Array(new ArrayBuffer(2, { maxByteLength: 4 })), [2]);
  grown.data.buffer.resize(4);
  assert.throws(() => structuredClone(grown), { name: "DataCloneError", message: /does not match/ });
  assert.throws(() => (grown.shape[0] = 4), TypeError);
});
