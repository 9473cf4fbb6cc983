// Each shortcut against the general walk, which is what everything within a Set gets.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { SCANNED } from "../../src/clone/memory.js";
import { MAX_SHAPE_KEYS, MAX_SHAPES, PAUSED_OBJECTS, USES_BEFORE_COMPILING } from "../../src/clone/shapes.js";
import { describeValue } from "./describe.js";
import { randomValue, seeded } from "./random.js";
import { clone, createEngine, engine, fromHex, makeCloner, refused, send, toHex } from "./support.js";

const needsNode = { skip: ("bun" in process.versions || "deno" in process.versions) && "needs Node" };
const general = makeCloner(globalThis, { using: { ...createEngine({}), compile: undefined } });

/** A cloner with caches of its own, and the source of each function that it has asked for. */
function freshCloner(compile = engine.compile) {
  const compiled = [];
  const cloner = makeCloner(globalThis, { using: { ...engine, compile: (parameters, body) => (compiled.push(body), compile(parameters, body)) } });
  return { cloner, compiled };
}

/** Reads a message often enough for its shapes to be learnt and compiled. */
function warm(cloner, bytes, check = () => {}) {
  for (let round = 0; round < 2 * MAX_SHAPE_KEYS + USES_BEFORE_COMPILING; round++) check(cloner.deserialize(bytes));
}

/** The first members put the value at an even offset in both, so that padding is the same. */
function assertWrittenAlike(make) {
  const inArray = toHex(send(["", make()]).bytes).slice("ff0f41022200".length, -"240002".length);
  const inSet = toHex(send(new Set([null, make()]), [], general).bytes).slice("ff0f2730".length, -"2c02".length);
  assert.equal(inArray, inSet);
}

const KEYS = ["", "a", "b", "ab", "ba", "0", "7", "01", "__proto__", "toString", 'q"\\\n', "}; throw 1; ({", "é\0", "ключ", ...[29, 30, 31, 64, 65].map((n) => "k".repeat(n))];
const objectOf = (keys) => Object.fromEntries(keys.map((key, i) => [key, i]));

test("a key is written the same when it is repeated, replaced, or at the end of the buffer", () => {
  for (const first of KEYS) for (const second of KEYS) assertWrittenAlike(() => [first, first, second, second, first].map((key) => objectOf([key])));
  for (let gap = 0; gap < 80; gap++) {
    const value = ["x".repeat(16 * 1024 - gap), { repeated: 1 }, { repeated: 2 }, { repeated: 3 }];
    assert.deepEqual(clone(value, [], freshCloner().cloner), value);
  }
});

test("random values are written the same", () => {
  for (let seed = 0; seed < 500; seed++) {
    const value = randomValue(seed);
    assert.equal(toHex(send(value).bytes), toHex(send(value, [], general).bytes), `seed ${seed}`);
  }
});

test("every kind of array is written the same", () => {
  const changes = [
    () => {},
    (array) => (array.name = 1),
    (array) => ((array.name = 1), delete array.name),
    (array) => delete array[1],
    (array) => (array.length += 1),
    (array) => (array[5000] = 1),
    (array) => Object.defineProperty(array, 0, { enumerable: false }),
    (array) => Object.defineProperty(array, 0, { get: () => delete array[1] }),
    (array) => (array[0] = { get x() { return delete array[1]; } }),
    (array) => (array[0] = { get x() { return (array.length = 1); } }),
    (array) => Object.setPrototypeOf(array, null),
    Object.freeze,
  ];
  for (const source of ["[]", "[1, 2, 3]", "[0.5, 1, 2]", '["a", null, {}]']) {
    for (const change of changes) {
      assertWrittenAlike(() => {
        const array = JSON.parse(source);
        change(array);
        return array;
      });
    }
  }
});

test("Node knows the usual arrays as simple", needsNode, () => {
  for (const array of [[], [1], [0.5], ["a"], new Array(3), new Array(3).fill(0.5), new Array(3).fill("a")]) assert.equal(engine.classify(array), true);
  assert.equal(engine.classify(Object.assign([1], { name: 1 })), false);
});

test("identity holds on both sides of the switch from scanning to hashing", () => {
  for (const count of [6, 7, 8, SCANNED - 3, SCANNED - 2, SCANNED - 1, SCANNED, 2 * SCANNED]) {
    const objects = Array.from({ length: count }, () => ({}));
    const copied = clone([...objects, ...objects]);
    assert.equal(new Set(copied).size, count);
    for (let i = 0; i < count; i++) assert.equal(copied[i], copied[count + i]);
  }
});

test("an object is read the same while its shape is new, known and compiled", () => {
  const wide = Array.from({ length: MAX_SHAPE_KEYS + 1 }, (_, i) => `key${i}`);
  const value = [{}, ...KEYS.map((key) => objectOf(["first", key, "last"])), objectOf(wide), objectOf(wide.slice(0, -1))];
  const expected = describeValue(value);
  for (const compile of [engine.compile, () => undefined]) {
    const { cloner, compiled } = freshCloner(compile);
    warm(cloner, send(value).bytes, (read) => {
      assert.equal(describeValue(read), expected);
      assert.ok(read.every((object) => Object.getPrototypeOf(object) === Object.prototype));
    });
    assert.ok(compiled.some((body) => body.includes("throw 1")) && compiled.some((body) => body.includes(wide.at(-2))));
    assert.equal(new Set(compiled).size, compiled.length);
  }
});

test("shapes that share keys, nest and refer to each other are told apart", () => {
  const { cloner, compiled } = freshCloner();
  const below = seeded(1);
  function make(depth, seen) {
    const object = {};
    seen.push(object);
    for (let count = below(4); count > 0; count--) {
      const choice = below(8);
      const inner = choice < 3 && depth < 15 ? make(depth + 1, seen) : choice === 3 ? seen[below(seen.length)] : choice;
      object[["a", "b", "ab"][below(3)]] = [inner, inner, [inner], new Set([inner])][below(4)];
    }
    return object;
  }
  for (let round = 0; round < 5000; round++) {
    const value = make(0, []);
    assert.equal(describeValue(clone(value, [], cloner)), describeValue(value));
  }
  assert.ok(compiled.length > 3);
});

test("a repeated key keeps its first place and its last value", () => {
  warm(freshCloner().cloner, fromHex("ff0f 6f 220161 4902 220162 4904 220161 4906 7b03"), (read) => assert.deepEqual(Object.entries(read), [["a", 3], ["b", 2]]));
});

test("a registered type sees its container as far as it has been read", () => {
  const { cloner } = freshCloner();
  cloner.register({ name: "Ref", is: (object) => object instanceof WeakRef, serialize: (ref) => ref.deref(), deserialize: Object.keys });
  const value = { before: 1, ref: undefined, after: 2 };
  warm(cloner, send(value).bytes);
  value.ref = new WeakRef(value);
  assert.deepEqual(clone(value, [], cloner), { before: 1, ref: ["before"], after: 2 });
});

test("a damaged message of a known shape fails as it would otherwise, and leaves nothing behind", () => {
  const value = { id: 1, inner: { name: "a", list: [{ id: 2 }] } };
  const { bytes } = send(value);
  const { cloner } = freshCloner();
  warm(cloner, bytes);
  const outcome = (reader, damaged) => {
    try {
      return describeValue(reader.deserialize(damaged));
    } catch (error) {
      return error.message;
    }
  };
  for (let at = 0; at < bytes.length; at++) {
    assert.throws(() => cloner.deserialize(bytes.subarray(0, at)), refused(/ends too early/));
    for (const byte of [0, 1, 0x22, 0x5e, 0x7b]) assert.equal(outcome(cloner, bytes.with(at, byte)), outcome(freshCloner().cloner, bytes.with(at, byte)));
    assert.deepEqual(cloner.deserialize(bytes), value);
  }
});

test("a compiled shape runs no setter of a prototype", () => {
  const { cloner, compiled } = freshCloner();
  const { bytes } = send({ trapped: 1 });
  warm(cloner, bytes);
  assert.equal(compiled.length, 1);
  Object.defineProperty(Object.prototype, "trapped", { set: assert.fail, configurable: true });
  try {
    assert.deepEqual(Object.entries(cloner.deserialize(bytes)), [["trapped", 1]]);
  } finally {
    delete Object.prototype.trapped;
  }
});

test("keys that never repeat make the reader forget its shapes, even within a message, and learn them again later", () => {
  const { cloner, compiled } = freshCloner();
  const value = { before: 1, many: [], after: 2 };
  const { bytes } = send(value);
  warm(cloner, bytes);
  value.many = Array.from({ length: MAX_SHAPES }, (_, i) => ({ [`key${i}`]: i }));
  assert.deepEqual(clone(value, [], cloner), value);
  warm(cloner, bytes);
  assert.equal(compiled.length, 1);
  for (let count = 0; count < PAUSED_OBJECTS; count++) cloner.deserialize(bytes);
  assert.equal(compiled.length, 2);
});

test("reading works where compiling is forbidden", needsNode, () => {
  const script = `
    import { clone } from ${JSON.stringify(new URL("./support.js", import.meta.url))};
    console.log(JSON.stringify(clone(Array.from({ length: ${2 * USES_BEFORE_COMPILING} }, (_, id) => ({ id }))).at(-1)));`;
  const output = execFileSync(process.execPath, ["--disallow-code-generation-from-strings", "--input-type=module", "-e", script], { encoding: "utf8" });
  assert.deepEqual(JSON.parse(output), { id: 2 * USES_BEFORE_COMPILING - 1 });
});
