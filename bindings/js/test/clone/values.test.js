import assert from "node:assert/strict";
import { test } from "node:test";
import { MAX_DEPTH } from "../../src/clone/format.js";
import { clone, cloneEachWay, cloner, refused, send, toHex } from "./support.js";

test("strings of every length and width keep their code units", () => {
  for (const length of [0, 1, 2, 3, 4, 5, 12, 13, 32, 33, 40, 41, 63, 64, 127, 128, 20_000, 5_000_000]) {
    for (const last of ["", "\0", "\xff", "\u0100", "\ud800", "\udc00\ud800"]) {
      const text = "a".repeat(length) + last;
      assert.ok(clone(text) === text, `${length} units, then ${JSON.stringify(last)}`);
    }
  }
});

test("similar short strings are not taken for each other", () => {
  const strings = Array.from({ length: 20_000 }, (_, i) => `k${i}--middle--end`);
  assert.deepEqual(clone([...strings, ...strings]), [...strings, ...strings]);
});

test("large bigints", () => {
  for (const value of [2n ** 64n - 1n, 2n ** 64n, -(3n ** 50_000n)]) assert.equal(clone(value), value);
});

test("only own enumerable string keys are copied, as plain data", () => {
  class Shape {
    own = 1;
    get inherited() {
      return 2;
    }
  }
  for (const copy of cloneEachWay) {
    for (const object of [new Shape(), { own: 1 }, { __proto__: null, own: 1 }]) {
      Object.defineProperties(object, { hidden: { value: 3 }, fixed: { get: () => 4, enumerable: true }, [Symbol()]: { value: 5, enumerable: true } });
      const copied = copy(object);
      assert.equal(Object.getPrototypeOf(copied), Object.prototype);
      assert.deepEqual(Reflect.ownKeys(copied), ["own", "fixed"]);
      assert.deepEqual(Object.getOwnPropertyDescriptor(copied, "fixed"), { value: 4, writable: true, enumerable: true, configurable: true });
    }
  }
});

test("arrays keep holes, names and length", () => {
  for (const copy of cloneEachWay) {
    const far = copy(Object.assign([], { 4294967294: "last", 4294967295: "name" }));
    assert.deepEqual([far.length, ...Object.entries(far)], [4294967295, ["4294967294", "last"], ["4294967295", "name"]]);
    assert.deepEqual(Object.keys(copy(Object.assign(new Array(2), { 1: 1, "1e0": 2 }))), ["1", "1e0"]);
    assert.deepEqual(Object.keys(copy(Object.defineProperty([1, 2], 0, { enumerable: false }))), ["1"]);
    assert.equal(copy(new Array(100)).length, 100);
  }
});

test("identity holds among many objects", () => {
  const objects = Array.from({ length: 100 }, (_, i) => (i % 2 ? { i } : new Uint8Array(1)));
  const [first, second] = clone([objects, [...objects]]);
  assert.equal(new Set(first).size, 100);
  assert.ok(first.every((object, i) => object === second[i]));
});

test("getters run once each, depth first", () => {
  for (const copy of cloneEachWay) {
    const order = [];
    const logged = (object, key, value) => Object.defineProperty(object, key, { get: () => (order.push(key), value), enumerable: true });
    copy(logged(logged({}, "a", logged(logged([], 0, logged({}, "b", 1)), 1, 1)), "c", 1));
    assert.deepEqual(order, ["a", 0, "b", 1, "c"]);
  }
});

test("a getter's deletions and changes are seen, and its additions are not", () => {
  for (const copy of cloneEachWay) {
    const object = {
      get first() {
        delete this.deleted;
        return (this.changed = this.added = 2);
      },
      deleted: 1,
      changed: 1,
    };
    assert.deepEqual(copy(object), { first: 2, changed: 2 });

    const shrinking = [{ get x() { return (shrinking.length = 1); } }, 2, 3];
    const shrunk = copy(shrinking);
    assert.deepEqual([shrunk.length, Object.keys(shrunk)], [3, ["0"]]);

    const growing = [{ get x() { return growing.push(0); } }];
    assert.deepEqual(copy(growing), [{ x: 2 }]);
  }
});

test("a collection is copied as it was before its members' getters ran", () => {
  const map = new Map([[1, { get x() { return map.clear(); } }], [2, 3]]);
  assert.deepEqual(clone(map), new Map([[1, { x: undefined }], [2, 3]]));
});

test("whatever a getter throws comes out unchanged", () => {
  const { proxy, revoke } = Proxy.revocable({}, {});
  revoke();
  for (const thrown of [new RangeError(), undefined, proxy]) {
    for (const copy of cloneEachWay) {
      let caught = "nothing";
      try {
        copy([{ get x() { throw thrown; } }]);
      } catch (error) {
        caught = error;
      }
      assert.ok(caught === thrown);
    }
  }
});

test("a getter may clone, and an unreleased parcel keeps its bytes", () => {
  assert.deepEqual(clone({ a: "before", get b() { return clone({ inner: [1] }); }, c: "after" }), { a: "before", b: { inner: [1] }, c: "after" });
  const parcel = cloner.serialize("a", []);
  send("something else");
  assert.equal(toHex(parcel.buffer.subarray(0, parcel.length)), "ff0f220161");
  parcel.release();
});

test("slots decide the type, whatever the prototype and tag say", () => {
  for (const make of [() => new Map([[1, 2]]), () => new Set([1]), () => new Date(5), () => /a/g, () => Object(1n), () => Object("s"), () => new Uint16Array(2), () => new ArrayBuffer(2), () => [1]]) {
    for (const prototype of [Object.prototype, null, Promise.prototype]) assert.deepEqual(clone(Object.setPrototypeOf(make(), prototype)), make());
  }
  assert.deepEqual(clone(Object.assign(Object.setPrototypeOf(new Date(5), Object.prototype), { key: 1 })), new Date(5));
  for (const { prototype } of [Map, Date, Error, Array, Uint8Array, Promise, DOMException]) assert.deepEqual(clone(Object.create(prototype)), {});
  assert.deepEqual(clone({ [Symbol.toStringTag]: "Date", a: 1 }), { a: 1 });
  assert.deepEqual(clone(Object.defineProperties(/a/g, { source: { value: "b" }, global: { value: false }, lastIndex: { value: 3 } })), /a/g);
});

test("an error keeps a standard name, its own message, stack and cause", () => {
  const error = Object.assign(new RangeError("m", { cause: {} }), { code: 1 });
  error.cause.error = error;
  const copied = clone(error);
  assert.equal(Object.getPrototypeOf(copied), RangeError.prototype);
  assert.deepEqual([copied.message, copied.stack, Object.keys(copied)], ["m", error.stack, []]);
  assert.equal(copied.cause.error, copied);

  assert.equal(clone(Object.assign(new Error(), { name: "URIError" })).constructor, URIError);
  assert.equal(clone(new AggregateError([])).constructor, Error);
  assert.equal(clone(Object.assign(new Error(), { message: 5 })).message, "5");
  assert.ok(!Object.hasOwn(clone(Object.defineProperty(new Error(), "message", { get: () => "m" })), "message"));
  assert.ok(Object.hasOwn(clone(new Error("", { cause: undefined })), "cause"));
  assert.throws(() => clone(Object.assign(new Error(), { message: Symbol() })), TypeError);
});

test("a DOMException keeps its name, message and code", () => {
  class Subclass extends DOMException {}
  const copied = clone(Object.defineProperty(new Subclass("m", "AbortError"), "name", { value: "shadow" }));
  assert.equal(Object.getPrototypeOf(copied), DOMException.prototype);
  assert.deepEqual([copied.name, copied.message, copied.code], ["AbortError", "m", 20]);
});

const WRAPPERS = [(inner) => [inner], (inner) => ({ inner }), (inner) => new Map([[0, inner]]), (cause) => new Error("", { cause })];
const unwrap = (outer) => outer[0] ?? outer.inner ?? outer.cause ?? outer.get(0);

function nested(depth, wrap) {
  let value = "core";
  for (let level = 0; level < depth; level++) value = wrap(value);
  return value;
}

function depthOf(value) {
  let depth = 0;
  for (; value !== "core"; depth++) value = unwrap(value);
  return depth;
}

test("values nest up to the limit, and no further", () => {
  for (const wrap of WRAPPERS) {
    const deepest = nested(MAX_DEPTH, wrap);
    assert.equal(depthOf(clone(deepest)), MAX_DEPTH);
    assert.throws(() => clone(wrap(deepest)), refused(/^value.{20,400} is nested more than 10000 levels deep$/));
  }
});

test("a deep value clones from a nearly full stack", () => {
  const value = nested(2000, WRAPPERS[1]);
  const SPARE_CALLS = 1000;
  let copied;
  function descend() {
    let height = 0;
    try {
      height = descend() + 1;
    } catch (error) {
      if (copied === null) throw error;
    }
    if (height === SPARE_CALLS) {
      copied = null;
      copied = clone(value);
    }
    return height;
  }
  descend();
  assert.equal(depthOf(copied), 2000);
});

test("a QuotaExceededError keeps its numbers, in bytes that a reader can skip", { skip: !globalThis.QuotaExceededError }, () => {
  for (const options of [{ quota: 0.5, requested: 2 ** 60 }, { requested: 0 }, {}]) {
    const original = new QuotaExceededError("full", options);
    const [copy] = clone([original]);
    assert.deepEqual([copy.constructor, copy.message, copy.quota, copy.requested], [QuotaExceededError, "full", original.quota, original.requested]);
    assert.match(toHex(send(original).bytes), /^ff0f(3f([89a-f].)*[0-7].){4}5c45/);
  }
});
