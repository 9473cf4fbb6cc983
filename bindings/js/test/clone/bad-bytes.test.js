import assert from "node:assert/strict";
import { test } from "node:test";
import { MAX_DEPTH } from "../../src/clone/format.js";
import { describeValue } from "./describe.js";
import { randomValue, seeded } from "./random.js";
import { cloner, decode, refused, send } from "./support.js";

test("a message cut at any byte is refused", () => {
  for (let seed = 0; seed < 60; seed++) {
    const { bytes } = send(randomValue(seed));
    for (let end = 0; end < bytes.length; end++) {
      assert.throws(() => cloner.deserialize(bytes.subarray(0, end), [], []), refused(/ends too early/), `seed ${seed}, ${end} bytes`);
    }
  }
});

test("a corrupt message is refused or gives a cloneable value, and leaves no trace", () => {
  let refusals = 0;
  for (let seed = 0; seed < 300; seed++) {
    const below = seeded(seed);
    const value = randomValue(seed);
    const { bytes } = send(value);
    for (let round = 0; round < 20; round++) {
      const corrupt = bytes.slice();
      for (let count = 1 + below(3); count > 0; count--) corrupt[below(bytes.length)] = below(2) ? below(256) : bytes[below(bytes.length)];
      let read;
      try {
        read = cloner.deserialize(corrupt, [], []);
      } catch (error) {
        assert.equal(error.name, "DataCloneError");
        refusals++;
      }
      assert.doesNotThrow(() => send(read), `seed ${seed}, round ${round}`);
    }
    assert.equal(describeValue(cloner.deserialize(bytes, [], [])), describeValue(value));
  }
  assert.ok(refusals > 1000);
});

for (const [what, hex, reason] of [
  ["no header", "5f", /not a serialized value/],
  ["an old version", "ff0c 5f", /version is 12/],
  ["a future version", "ff11 5f", /version is 17/],
  ["trailing bytes", "ff0f 5f 5f", /bytes follow/],
  ["an unknown tag", "ff0f 01", /unknown tag 0x1/],
  ["a hole outside an array", "ff0f 2d", /unknown tag/],
  ["a reference ahead", "ff0f 4101 5e01 240001", /does not exist/],
  ["a wrong property count", "ff0f 6f 7b01", /count/],
  ["an object as a key", "ff0f 6f 6f7b00 30 7b01", /string is missing/],
  ["an element past the end", "ff0f 6101 490a 30 400101", /past its end/],
  ["length as an array's key", "ff0f 4100 22066c656e677468 4900 240100", /deserialized/],
  ["a key without a value", "ff0f 3b 30 3a01", /without a value/],
  ["an endless varint", "ff0f 49 ffffffffffffffffffffff01", /too large/],
  ["half a code unit", "ff0f 6301 00", /odd size/],
  ["invalid UTF-8", "ff0f 5304 efbfbd ff", /UTF-8 string is invalid/],
  ["a maxByteLength of 4 GiB", "ff0f 7e00 8080808010", /too large/],
  ["a view that tracks a fixed buffer", "ff0f 420100 5642 000001", /fixed buffer/],
  ["an invalid pattern", "ff0f 52 220128 00", /deserialized/],
  ["unknown RegExp flags", "ff0f 52 2200 40", /unknown flags/],
  ["two causes", "ff0f 72 6330 6330 2e", /two causes/],
  ["a view past its buffer", "ff0f 420100 5642 000200", /deserialized/],
  ["a view of half an element", "ff0f 42020000 5657 000100", /within an element/],
  ["a view of an array", "ff0f 4101 5e00 5642 000000 240001", /no buffer/],
  ["a missing port", "ff0f 5c50 00", /without its port/],
  ["an unknown host object", "ff0f 5c21", /unknown kind of host object/],
  ["an unknown type", "ff0f 5c54 220178 30", /no type named "x"/],
  ["a huge buffer", "ff10 42 8080808080808001", /ends too early/],
  ["a huge string", "ff0f 22 ffffffff0f", /ends too early/],
  ["a huge bigint", "ff0f 5a feffffff0f", /ends too early/],
  ["a huge dense array", "ff0f 41 ffffffff0f", /ends too early/],
  ["too many levels", `ff0f ${"4101".repeat(MAX_DEPTH + 1)}`, /levels deep/],
]) {
  test(`a message with ${what} is refused`, () => assert.throws(() => decode(hex), refused(reason)));
}

// Room for these lengths would be hundreds of gigabytes, so allocating it would end the process.
test("claimed array lengths allocate nothing", () => {
  const length = "80808008";
  const arrays = decode(`ff0f 41 a01f ${`61 ${length} 4000 ${length}`.repeat(4000)} 2400 a01f`);
  assert.deepEqual(new Set(arrays.map((array) => array.length)), new Set([2 ** 24]));
  assert.throws(() => decode(`ff0f ${`41 ${length}`.repeat(4000)}`), refused(/ends too early/));
});

test("nothing that was read depends on the bytes afterwards", () => {
  const value = ["short", "long".repeat(50), "\u1234", new Uint8Array([1, 2])];
  const { bytes } = send(value);
  const inbox = new Uint8Array(bytes.length + 3);
  inbox.set(bytes, 1);
  const read = cloner.deserialize(inbox.subarray(1, -2), [], []);
  inbox.fill(0);
  assert.deepEqual(read, value);
});
