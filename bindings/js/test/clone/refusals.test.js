import assert from "node:assert/strict";
import { createSecretKey } from "node:crypto";
import { test } from "node:test";
import { MessageChannel } from "node:worker_threads";
import * as namespace from "./support.js";
import { FakeChannel, FakePort, clone, createEngine, makeCloner, refused, uncloneable } from "./support.js";

const run = () => {};

test("a refusal says where the value is", () => {
  for (const [value, start] of [
    [run, "value is a function"],
    [{ items: [0, 1, 2, { run }] }, "value.items[3].run is a function"],
    [{ "a b": { 7: Symbol() } }, 'value["a b"][7] is a symbol'],
    [{ map: new Map([[0, 0], [1, [{ run }]]]) }, "value.map.values()[1][0].run is a function"],
    [new Map([[run, 0]]), "value.keys()[0] is a function"],
    [[new Set([0, new WeakMap()])], "value[0].values()[1] is a WeakMap"],
    [new Error("", { cause: Object.assign([0], { run }) }), "value.cause.run is a function"],
    [{ done: new Set([{}]), url: new URL("a:b") }, "value.url is a URL"],
    [[new FakeChannel()], "value[0] is a MessageChannel"],
  ]) {
    assert.throws(() => clone(value), refused(`${start}, which cannot be cloned`));
  }
  assert.throws(() => clone({ port: new FakePort() }), refused("value.port is a MessagePort that is not in the transfer list"));
});

test("objects with slots that cannot be cloned are refused, even in disguise", () => {
  for (const from of [makeCloner(), makeCloner(globalThis, { using: createEngine({}) })]) {
    const objects = [Promise.resolve(), new WeakMap(), new WeakSet(), Object(Symbol()), (function* () {})(), new Map().keys(), new Set().values(), (function () { return arguments; })()];
    for (const object of objects) {
      assert.throws(() => clone(object, [], from), refused());
      assert.throws(() => clone(Object.setPrototypeOf(object, Object.prototype), [], from), refused());
    }
    assert.throws(() => clone(namespace, [], from), refused(/is a Module/));
  }
});

test("a Proxy is refused without running a trap", () => {
  const handler = new Proxy({}, { get: (_, trap) => assert.fail(`${trap} ran`) });
  const { proxy: revoked, revoke } = Proxy.revocable([], {});
  revoke();
  for (const proxy of [new Proxy({}, handler), new Proxy([], handler), revoked]) assert.throws(() => clone([proxy]), refused(/is a Proxy/));
});

test("built-ins that only their prototype reveals are refused", () => {
  for (const object of [[].values(), ""[Symbol.iterator](), "a".matchAll(/a/g), new WeakRef({}), new FinalizationRegistry(run), new Intl.Collator(), new WebAssembly.Memory({ initial: 0 })]) {
    assert.throws(() => clone(object), refused());
  }
});

test("the host's platform objects are refused", () => {
  const channel = new MessageChannel();
  class Emitter extends EventTarget {}
  const objects = [
    new URL("a:b"), new URLSearchParams(), new Response(), new Headers(), new ReadableStream(), new WritableStream(), new AbortController(),
    AbortSignal.abort(), new Event("a"), new Emitter(), new TextEncoder(), new Headers().keys(), crypto, createSecretKey(new Uint8Array(1)), channel.port1,
  ];
  channel.port1.close();
  objects.forEach((object, index) => assert.throws(() => clone(object), refused(), `object ${index}`));
});

test("a script's own class is not taken for a platform object", () => {
  class Response {
    status = 200;
  }
  Object.defineProperty(Response.prototype, Symbol.toStringTag, { value: "Response" });
  assert.deepEqual(clone(new Response()), { status: 200 });
});

test("an object marked as uncloneable is refused", () => {
  const marked = {};
  uncloneable.add(marked);
  assert.throws(() => clone({ marked }), refused("value.marked is marked as uncloneable"));
});
