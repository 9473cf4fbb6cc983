// `write COUNT` prints seeded random values as the JS codec and V8 serialize them, one seed a line.
// `check FILE` reads such lines as Go rewrote them, with both readers.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import v8 from "node:v8";
import { createEngine, makeCloner } from "../../../bindings/js/test/clone/support.js";
import { describeValue } from "../../../bindings/js/test/clone/describe.js";
import { randomValue } from "../../../bindings/js/test/clone/random.js";

// The codec without the addon's shortcuts.
const cloner = makeCloner(globalThis, { using: createEngine({}) });

const toHex = (bytes) => Buffer.from(bytes).toString("hex");
const fromHex = (hex) => new Uint8Array(Buffer.from(hex, "hex"));

function nisoWrite(value) {
  const parcel = cloner.serialize(value, []);
  const bytes = parcel.buffer.slice(0, parcel.length);
  parcel.release();
  return bytes;
}

function v8Write(value) {
  const serializer = new v8.Serializer();
  serializer.writeHeader();
  serializer.writeValue(value);
  return serializer.releaseBuffer();
}

function v8Read(bytes) {
  const deserializer = new v8.Deserializer(bytes);
  deserializer.readHeader();
  return deserializer.readValue();
}

/** Growing the buffers shows which views track them. */
function describeFully(value) {
  const objects = new Map();
  const before = describeValue(value, objects);
  for (const object of objects.keys()) if (object instanceof ArrayBuffer && object.resizable) object.resize(object.maxByteLength);
  return [before, describeValue(value)];
}

const [command, argument] = process.argv.slice(2);
if (command === "write") {
  for (let seed = 0; seed < Number(argument); seed++) console.log(toHex(nisoWrite(randomValue(seed))), toHex(v8Write(randomValue(seed))));
} else {
  const lines = readFileSync(argument, "utf8").trim().split("\n");
  for (const [seed, line] of lines.entries()) {
    const expected = describeFully(randomValue(seed));
    for (const bytes of line.split(" ").map(fromHex)) {
      assert.deepEqual(describeFully(v8Read(bytes)), expected, `V8, seed ${seed}`);
      assert.deepEqual(describeFully(cloner.deserialize(bytes, [], [])), expected, `the JS codec, seed ${seed}`);
    }
  }
  console.log(`${lines.length} agree`);
}
