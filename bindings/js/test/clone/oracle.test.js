// V8's own serializer as an independent oracle.

import assert from "node:assert/strict";
import { test } from "node:test";
import v8 from "node:v8";
import { describeValue } from "./describe.js";
import { randomValue } from "./random.js";
import { FakePort, clone, cloner, createEngine, makeCloner, send } from "./support.js";

const SEEDS = 1500;
const needsV8 = { skip: "bun" in process.versions && "Bun has no V8" };

function v8Write(value) {
  const serializer = new v8.Serializer();
  serializer.writeHeader();
  serializer.writeValue(value);
  return serializer.releaseBuffer();
}

function v8Read(bytes, Deserializer = v8.Deserializer) {
  const deserializer = new Deserializer(bytes);
  deserializer.readHeader();
  return deserializer.readValue();
}

/** Also compares what resizing does to the views, which shows whether they track their buffers. */
function assertSurvives(copy) {
  for (let seed = 0; seed < SEEDS; seed++) {
    const original = randomValue(seed);
    const before = describeValue(original);
    const copied = copy(original);
    assert.equal(describeValue(original), before, `seed ${seed} was changed`);
    assert.equal(describeValue(copied), before, `seed ${seed}`);
    assert.equal(describeGrown(copied), describeGrown(original), `seed ${seed}, grown`);
  }
}

function describeGrown(value) {
  const objects = new Map();
  describeValue(value, objects);
  for (const object of objects.keys()) if (object instanceof ArrayBuffer && object.resizable) object.resize(object.maxByteLength);
  return describeValue(value);
}

test("random values survive a round trip", () => assertSurvives(clone));

test("random values survive a round trip without the addon", () => {
  const portable = makeCloner(globalThis, { using: createEngine({}) });
  assertSurvives((value) => clone(value, [], portable));
});

test("V8 reads what niso writes", needsV8, () => assertSurvives((value) => v8Read(send(value).bytes)));

test("niso reads what V8 writes", needsV8, () => assertSurvives((value) => cloner.deserialize(v8Write(value), [], [])));

test("a V8 embedder can read host objects with V8's own primitives", { skip: needsV8.skip || ("deno" in process.versions && "needs Node") }, () => {
  class HostReader extends v8.Deserializer {
    _readHostObject() {
      const kind = String.fromCharCode(this.readUint32());
      if (kind === "P") return { port: this.readUint32() };
      return { kind, fields: Array.from({ length: kind === "E" ? 3 : 2 }, () => this.readValue()) };
    }
  }
  const from = makeCloner();
  const shared = {};
  from.register({ name: "Ref", is: (object) => object instanceof WeakRef, serialize: (ref) => ref.deref(), deserialize: Object });
  const ports = [new FakePort(), new FakePort()];
  const exception = Object.defineProperty(new DOMException("m", "AbortError"), "stack", { value: "s" });
  const read = v8Read(send([ports[1], exception, new WeakRef(shared), shared, ports[1]], ports, from).bytes, HostReader);
  assert.deepEqual(read.slice(0, 3), [{ port: 1 }, { kind: "E", fields: ["AbortError", "m", "s"] }, { kind: "T", fields: ["Ref", {}] }]);
  assert.equal(read[3], read[2].fields[1]);
  assert.equal(read[4], read[0]);
});
