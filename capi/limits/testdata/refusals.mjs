// `refusals.mjs CASE` is refusals.c for the JS binding.

import assert from "node:assert/strict";
import { MessageChannel, structuredClone } from "../../../bindings/js/node/index.js";
import { cloner, decode } from "../../../bindings/js/test/clone/support.js";

const { port1 } = new MessageChannel();

function show(action) {
  assert.throws(action, (error) => (console.log(`${error.name}: ${error.message}`), true));
}

function nestedArrays(depth) {
  let value = null;
  while (depth-- > 0) value = [value];
  return value;
}

const cases = {
  message_size() {
    const cargo = new ArrayBuffer(1);
    show(() => port1.postMessage(new ArrayBuffer(2 ** 30), [cargo]));
    assert.equal(cargo.byteLength, 1);
  },
  serialized_size() {
    show(() => port1.postMessage(new ArrayBuffer(2 ** 31)));
  },
  nesting() {
    structuredClone(nestedArrays(10_000));
    show(() => port1.postMessage(nestedArrays(10_001)));
    const endless = () => ({ get next() { return endless(); } });
    show(() => port1.postMessage(endless()));
    show(() => decode(`ff0f${"27".repeat(1e6)}`));
  },
  claimed_size() {
    for (const tag of ["41", "42", "22", "63"]) show(() => decode(`ff0f ${tag} feffffff07`));
    assert.equal(structuredClone(new Array(2 ** 32 - 1)).length, 2 ** 32 - 1);
  },
  claimed_index() {
    // {1000: null} with a number and a string as its key, and the same as an array.
    for (const item of ["6f 49d00f 30 7b01", "6f 220431303030 30 7b01", "61e907 49d00f 30 4001e907"]) {
      const message = `ff0f 41a09c01 ${item.repeat(20_000)}`;
      assert.deepEqual(Object.entries(decode(`${message} 2400a09c01`).at(-1)), [["1000", null]]);
      show(() => decode(message));
    }
  },
  long_bigint() {
    const bytes = new Uint8Array(7 + 2 ** 23).fill(0xff);
    bytes.set([0xff, 0x0f, 0x5a, 0x80, 0x80, 0x80, 0x08]);
    assert.ok(cloner.deserialize(bytes) === (1n << (2n ** 26n)) - 1n);
    show(() => cloner.deserialize(bytes.subarray(0, -1)));
  },
};
cases[process.argv[2]]();
port1.close();
