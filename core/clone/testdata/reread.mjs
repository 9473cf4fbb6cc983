// Answers each line "BYTES REWRITTEN", in hex, with what the JS codec makes of it. REWRITTEN is Go's own
// spelling of the value, or empty if Go refused it. The answer is "refused REASON", "read BYTES" with the
// JS codec's own spelling, or "fault WHAT".

import assert from "node:assert/strict";
import { createInterface } from "node:readline";
import { createEngine, makeCloner } from "../../../bindings/js/test/clone/support.js";
import { describeValue } from "../../../bindings/js/test/clone/describe.js";

// The codec without the addon's shortcuts.
const cloner = makeCloner(globalThis, { using: createEngine({}) });

const read = (hex) => cloner.deserialize(new Uint8Array(Buffer.from(hex, "hex")), [], []);

function write(value) {
  const parcel = cloner.serialize(value, []);
  const hex = Buffer.from(parcel.buffer.slice(0, parcel.length)).toString("hex");
  parcel.release();
  return hex;
}

function answer(original, rewritten) {
  let value;
  try {
    value = read(original);
  } catch (error) {
    assert.equal(error.name, "DataCloneError");
    return `refused ${error.message}`;
  }
  const [written, description] = [write(value), describeValue(value)];
  assert.equal(describeValue(read(written)), description, "it changed when JS wrote it again");
  if (rewritten) assert.equal(describeValue(read(rewritten)), description, "it changed when Go wrote it again");
  return `read ${written}`;
}

for await (const line of createInterface({ input: process.stdin })) {
  try {
    console.log(answer(...line.split(" ")).replace(/[\r\n]/g, " "));
  } catch (error) {
    console.log(`fault ${JSON.stringify([error.message, error.actual, error.expected])}`);
  }
}
