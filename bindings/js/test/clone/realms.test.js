import assert from "node:assert/strict";
import { test } from "node:test";
import vm from "node:vm";
import { describeValue } from "./describe.js";
import { randomValue } from "./random.js";
import { clone, cloneEachWay, cloner, decode, makeCloner, refused, send } from "./support.js";

function makeRealm() {
  const context = vm.createContext();
  const run = (source) => vm.runInContext(source, context);
  const Exception = run(`(class DOMException extends Error {
    constructor(message, name) { super(message); this.name = name; }
  })`);
  return { run, Exception, cloner: makeCloner(run("globalThis"), { Exception }) };
}

test("every object is made in the receiving realm, and any realm's objects are accepted", () => {
  const realm = makeRealm();
  const RealmObject = realm.run("Object");
  for (let seed = 0; seed < 200; seed++) {
    const value = randomValue(seed);
    const there = clone(value, [], cloner, realm.cloner);
    const objects = new Map();
    describeValue(there, objects);
    for (const object of objects.keys()) assert.ok(object instanceof RealmObject, `seed ${seed}`);
    for (const from of [cloner, realm.cloner]) assert.equal(describeValue(clone(there, [], from, cloner)), describeValue(value));
  }
});

test("errors are the realm's own", () => {
  const realm = makeRealm();
  assert.throws(() => clone(() => {}, [], realm.cloner), realm.Exception);
  assert.throws(() => decode("ff0f 52 220128 00", realm.cloner), realm.Exception);
  assert.throws(() => clone(0, [new WebAssembly.Memory({ initial: 1 }).buffer], realm.cloner), realm.run("TypeError"));
  assert.throws(() => realm.cloner.register({}), realm.run("TypeError"));
});

test("a DOMException crosses realms", () => {
  const realm = makeRealm();
  const there = clone(new DOMException("m", "AbortError"), [], realm.cloner);
  assert.ok(there instanceof realm.Exception);
  const back = clone(there, [], realm.cloner, cloner);
  assert.deepEqual([back.constructor, back.name, back.message], [DOMException, "AbortError", "m"]);
});

test("replacing a realm's globals and methods changes nothing", () => {
  const realm = makeRealm();
  const RealmMap = realm.run("Map");
  const value = realm.run(`
    const value = [new Map([[1, new Set([new Date(5)])]])];
    Map.prototype.set = Map.prototype.forEach = Map.prototype[Symbol.iterator] = Set.prototype.add = Date.prototype.getTime = null;
    globalThis.Map = globalThis.Set = globalThis.Date = globalThis.Array = globalThis.Object = null;
    value`);
  const there = clone(value, [], realm.cloner);
  assert.ok(there[0] instanceof RealmMap);
  assert.deepEqual(clone(there), [new Map([[1, new Set([new Date(5)])]])]);
});

test("a realm's interfaces are refused, and its scripts' global classes are not", () => {
  const realm = makeRealm();
  const [image, thing] = realm.run(`
    Object.defineProperty(globalThis, "Image", { value: class Image {} });
    function Thing() { this.a = 1; }
    [new Image(), new Thing()]`);
  assert.throws(() => clone(image, [], realm.cloner), refused(/is an Image/));
  assert.deepEqual(clone(thing, [], realm.cloner, cloner), { a: 1 });
  assert.throws(() => clone(realm.run("[].keys()")), refused(/is an Array Iterator/));
});

test("__proto__ is a key like any other", () => {
  for (const copy of cloneEachWay) {
    const copied = copy(JSON.parse('{ "__proto__": { "polluted": true } }'));
    assert.equal(Object.getPrototypeOf(copied), Object.prototype);
    assert.deepEqual(Object.entries(copied), [["__proto__", { polluted: true }]]);
  }
});

test("deserializing runs no setter of a prototype", () => {
  const plain = () => ({ key: [1, [2]], 0: 3, long: Array.from({ length: 50 }, () => ({})), error: new Error("m", { cause: 4 }) });
  const value = [plain(), new Set([plain()])];
  const { bytes } = send(value);
  const traps = [[Object.prototype, "key"], [Object.prototype, "cause"], [Object.prototype, "get"], [Array.prototype, 0], [Array.prototype, 40]];
  let calls = 0;
  let read;
  try {
    for (const [prototype, key] of traps) Object.defineProperty(prototype, key, { __proto__: null, get: () => calls++, set() { calls++; }, configurable: true });
    read = cloner.deserialize(bytes, [], []);
  } finally {
    for (const [prototype, key] of traps) delete prototype[key];
    Array.prototype.length = 0;
  }
  assert.equal(calls, 0);
  assert.equal(describeValue(read), describeValue(value));
});

test("a realm's frozen or extended Object.prototype is no obstacle", () => {
  const realm = makeRealm();
  const value = realm.run("Object.prototype.extra = 1; Object.freeze(Object.prototype); ({ toString: 2 })");
  assert.deepEqual(Object.entries(clone(value, [], realm.cloner)), [["toString", 2]]);
});
