import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import vm from "node:vm";
import "niso";
import { blobTypes } from "../../node/lib/types.js";
import { sharedArrayBufferType } from "../../src/clone/index.js";
import { FakePort, clone, decode, engine, makeCloner, refused, send } from "./support.js";

function clonerWith(types, global = globalThis) {
  const cloner = makeCloner(global);
  for (const type of types) cloner.register(type);
  return cloner;
}

class Box {
  detached = false;
  constructor(content) {
    this.content = content;
  }
}

const box = { name: "Box", is: (object) => object instanceof Box, serialize: ({ content }) => content, deserialize: (content) => new Box(content) };
const movableBox = { ...box, detach: (object) => (object.detached = true), isDetached: (object) => object.detached };

test("a registered type's data is part of the graph", () => {
  const port = new FakePort();
  const shared = {};
  const outer = [new Box(new Box(shared)), shared, new Box(port)];
  outer.push(outer[0], new Box(outer));
  const copied = clone(outer, [port], clonerWith([box]));
  assert.ok(copied[0] instanceof Box && copied[0] !== outer[0]);
  assert.equal(copied[0].content.content, copied[1]);
  assert.equal(copied[2].content, port);
  assert.equal(copied[3], copied[0]);
  assert.equal(copied[4].content, copied);
});

test("data that leads back to its own object is refused", () => {
  const cloner = clonerWith([box]);
  const loop = new Box([]);
  loop.content.push(loop);
  assert.throws(() => clone(loop, [], cloner), refused("value.<Box data>[0] is the Box that contains it"));
  assert.throws(() => decode("ff0f 5c54 2203426f78 5e00", cloner), refused(/does not exist/));
});

test("the type registered last is asked first", () => {
  const special = { ...box, name: "Special", deserialize: () => ({ special: true }) };
  assert.deepEqual(clone(new Box(), [], clonerWith([box, special])), { special: true });
});

test("an incomplete or repeated type is a TypeError", () => {
  const cloner = clonerWith([box]);
  const other = { ...box, name: "Other" };
  for (const type of [undefined, box, { ...box, name: "" }, { ...other, is: undefined }, { ...other, detach: true }, { ...other, transferOnly: true }]) {
    assert.throws(() => cloner.register(type), { name: "TypeError", message: /^Cannot register/ });
  }
});

test("a receiver that lacks the type, or whose hook fails, refuses the message", () => {
  const from = clonerWith([box]);
  assert.throws(() => clone(new Box(), [], from, makeCloner()), refused(/no type named "Box"/));
  assert.throws(() => clone(new Box(), [], from, clonerWith([{ ...box, deserialize: () => 1 }])), refused(/made no object/));
  for (const thrown of [new Error("no"), Object.create(null), undefined]) {
    assert.throws(() => clone(new Box(), [], from, clonerWith([{ ...box, deserialize() { throw thrown; } }])), refused());
  }
});

test("hooks may clone", () => {
  const cloner = clonerWith([{ ...box, serialize: ({ content }) => clone(content), deserialize: (content) => new Box(clone(content)) }]);
  assert.deepEqual(clone([1, new Box({ a: [2] }), 3], [], cloner), [1, new Box({ a: [2] }), 3]);
});

test("attachments travel by reference", () => {
  const cloner = clonerWith([{ ...box, serialize: ({ content }, context) => context.attach(content), deserialize: (index, context) => new Box(context.attached(index)) }]);
  const value = [new Box(Math.min), new Box(Math.max)];
  assert.deepEqual(clone(value, [], cloner), value);
  assert.throws(() => cloner.deserialize(send(value, [], cloner).bytes, [], [Math.min]), refused(/without its attachment/));
});

test("a transferable type is detached by commit alone", () => {
  const cloner = clonerWith([{ ...movableBox, serialize: (_, context) => context.transferred }]);
  const object = new Box();
  assert.equal(clone(object, [], cloner).content, false);
  cloner.serialize(object, [object]).release();
  assert.throws(() => clone([object, Symbol()], [object], cloner), refused());
  assert.equal(object.detached, false);

  assert.equal(clone(object, [object], cloner).content, true);
  assert.throws(() => clone(object, [], cloner), refused("value is a detached Box"));
  assert.throws(() => clone(null, [object], cloner), refused("transfer[0] is a detached Box"));
});

test("a type may be only serializable, or only transferable", () => {
  const object = new Box();
  assert.throws(() => clone(object, [object], clonerWith([box])), refused("transfer[0] is not transferable"));
  assert.throws(() => clone(object, [], clonerWith([{ ...movableBox, transferOnly: true }])), refused("value is a Box that is not in the transfer list"));
});

test("a Blob and a File arrive as new objects of the base class", async () => {
  class MyBlob extends Blob {}
  class MyFile extends File {}
  const value = [new MyBlob(["abc"], { type: "a/b" }), new MyFile(["de"], "name", { type: "c/d", lastModified: 42 }), new File([], "")];
  const [blob, file, unnamed] = clone(value, [], clonerWith(blobTypes(globalThis)));
  assert.equal(Object.getPrototypeOf(blob), Blob.prototype);
  assert.equal(Object.getPrototypeOf(file), File.prototype);
  assert.deepEqual([blob instanceof File, blob.type, await blob.text()], [false, "a/b", "abc"]);
  assert.deepEqual([file.name, file.type, file.lastModified, await file.text()], ["name", "c/d", 42, "de"]);
  assert.ok(unnamed instanceof File);
});

test("a Blob fails cleanly where it cannot arrive", () => {
  const cloner = clonerWith(blobTypes(globalThis));
  assert.throws(() => clone(new Blob([]), [], cloner, clonerWith(blobTypes({}))), refused(/this realm has no Blob/));
  assert.throws(() => cloner.deserialize(send(new Blob([]), [], cloner).bytes, [], ["text"]), refused(/not a Blob/));
  assert.throws(() => clone(new Blob([])), refused(/is a Blob/));
});

const sharing = (global) => clonerWith([sharedArrayBufferType(engine, global)], global);

test("shared memory is shared, also through views", () => {
  const memory = new SharedArrayBuffer(8);
  const sent = send([new Int32Array(memory, 4), memory, new DataView(memory)], [], sharing(globalThis));
  assert.equal(sent.attachments.length, 1);
  const [words, buffer, view] = sharing(globalThis).deserialize(sent.bytes, [], sent.attachments);
  assert.ok(words.buffer === buffer && view.buffer === buffer);
  words[0] = 7;
  assert.deepEqual([...new Int32Array(memory)], [0, 7]);
});

test("growable shared memory grows for both sides", () => {
  const memory = new SharedArrayBuffer(4, { maxByteLength: 16 });
  const [tracking, fixed] = clone([new Uint8Array(memory), new Uint8Array(memory, 0, 2)], [], sharing(globalThis));
  memory.grow(8);
  assert.deepEqual([tracking.length, fixed.length, tracking.buffer.maxByteLength], [8, 2, 16]);
});

const needsNode = { skip: ("bun" in process.versions || "deno" in process.versions) && "needs V8's C++ API" };

test("in Node the receiver gets a SharedArrayBuffer of its own realm", needsNode, () => {
  const global = vm.runInNewContext("globalThis");
  const memory = new SharedArrayBuffer(1);
  assert.ok(clone(memory, [], sharing(globalThis), sharing(global)) instanceof global.SharedArrayBuffer);
  assert.ok(memory instanceof SharedArrayBuffer);
});

test("shared memory is freed with its last object", needsNode, () => {
  const script = `
    const { engine } = await import(${JSON.stringify(new URL("support.js", import.meta.url))});
    for (let i = 0; i < 20; i++) {
      new Uint8Array(engine.aliasSharedBuffer(new SharedArrayBuffer(2 ** 25))).fill(1);
      gc();
    }
    console.log(String(process.memoryUsage().rss));`;
  const resident = Number(execFileSync(process.execPath, ["--expose-gc", "--input-type=module", "--eval", script]));
  assert.ok(resident < 10 * 2 ** 25, `${resident} bytes are resident`);
});

test("shared memory is refused where the type is not registered", () => {
  const memory = new SharedArrayBuffer(1);
  assert.throws(() => clone({ view: new Uint8Array(memory) }), refused(/^value.view.buffer is a SharedArrayBuffer/));
  assert.throws(() => clone(memory, [], sharing(globalThis), makeCloner()), refused());
  assert.throws(() => sharing(globalThis).deserialize(send(memory, [], sharing(globalThis)).bytes, [], [new ArrayBuffer(1)]), refused());
});
