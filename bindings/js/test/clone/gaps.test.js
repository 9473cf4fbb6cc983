// Large buffers, which a serializer leaves out of its bytes.
import assert from "node:assert/strict";
import { test } from "node:test";
import { MIN_SEGMENT } from "../../src/clone/format.js";
import { clone, cloner, makeCloner, refused, send } from "./support.js";

const LARGE = 100_001;
const filled = (byte, size = LARGE) => new Uint8Array(size).fill(byte);

/** Whether the message would be copied straight from the view's own buffer. */
function isSentInPlace(value, view, transfer = [], from = cloner) {
  const parcel = from.serialize(value, transfer);
  const found = Array.from(parcel.segments).some((segment) => segment.buffer === view.buffer);
  parcel.release();
  return found;
}

/** As structuredClone does it. */
function cloneHere(value, transfer = [], from = cloner) {
  const parcel = from.serialize(value, transfer);
  const buffers = parcel.copyGaps();
  parcel.commit();
  const copy = from.deserialize(parcel.buffer.subarray(0, parcel.length), [], [], buffers);
  parcel.release();
  return copy;
}

test("a large buffer is sent from where it lies, whatever data follows it", () => {
  const pixels = filled(1);
  const rest = { list: [1, {}], when: new Date(), map: new Map([[1, { deep: [2] }]]), instance: new (class { x = 1; })() };
  assert.ok(isSentInPlace({ get before() { return 1; }, pixels, rest }, pixels));
  assert.ok(isSentInPlace({ pixels, get after() { return 1; } }, pixels, [pixels.buffer]));
});

test("each large buffer lies at a multiple of 8", () => {
  for (let length = 0; length < 8; length++) {
    const resizable = new Uint8Array(new ArrayBuffer(MIN_SEGMENT + length, { maxByteLength: 2 ** 22 })).fill(0xa3);
    const value = ["x".repeat(length), filled(0xa1, MIN_SEGMENT), filled(0xa2, LARGE + length), "\u1234", resizable, filled(0xa4, MIN_SEGMENT)];
    const { bytes } = send(value);
    for (const byte of [0xa1, 0xa2, 0xa3, 0xa4]) {
      const end = Buffer.from(bytes).lastIndexOf(filled(byte, MIN_SEGMENT)) + MIN_SEGMENT;
      assert.equal((end - value.find((each) => each[0] === byte).length) % 8, 0);
    }
    assert.deepEqual(cloner.deserialize(bytes), value);
  }
});

const getter = (object, key, get) => Object.defineProperty(object, key, { get, enumerable: true });
const point = { name: "Point", is: (object) => "x" in object, serialize: () => 0, deserialize: () => ({}) };

/** Each gives a value whose serializing calls `run`, and any type that this needs. */
const WAYS_TO_RUN_A_SCRIPT = {
  "a getter": (run) => [getter({}, "key", run)],
  "a getter within a Set": (run) => [new Set([getter({}, "key", run)])],
  "an element's getter": (run) => [getter([0], 0, run)],
  "an element's getter within a Set": (run) => [new Set([getter([0], 0, run)])],
  "a getter behind many elements": (run) => [getter(Array.from({ length: 1000 }, () => ({})), 1000, run)],
  "an error's name": (run) => [getter(new Error(), "name", run)],
  "an error's message": (run) => [Object.assign(new Error(), { message: { toString: () => String(run()) } })],
  "a DOMException's stack": (run) => [getter(new DOMException(), "stack", run)],
  "a type's is": (run) => [{ x: 1 }, { ...point, is: () => void run() }],
  "a type's serialize": (run) => [{ x: 1 }, { ...point, serialize: run }],
};

const CHANGES = {
  writes: (buffer) => new Uint8Array(buffer).fill(2),
  shrinks: (buffer) => buffer.resize(1),
  detaches: (buffer) => send(null, [buffer]),
};

for (const [way, make] of Object.entries(WAYS_TO_RUN_A_SCRIPT)) {
  test(`the contents are those of the moment when it was reached, although ${way} changes the buffer`, () => {
    for (const change of Object.values(CHANGES)) {
      for (const cloneWith of [clone, cloneHere]) {
        const buffer = new ArrayBuffer(LARGE, { maxByteLength: LARGE + 1 });
        new Uint8Array(buffer).fill(1);
        let runs = 0;
        const [later, type] = make(() => void (runs++ === 0 && change(buffer)));
        const from = makeCloner();
        if (type) from.register(type);
        const [copy] = cloneWith([buffer, later], [], from);
        assert.deepEqual([runs > 0, copy.maxByteLength, Buffer.compare(new Uint8Array(copy), filled(1))], [true, LARGE + 1, 0]);
      }
    }
  });
}

test("the same holds for a proxy among the prototypes, and for a transferred type's isDetached", () => {
  const [own, foreign, first, second] = [makeCloner(), makeCloner(), filled(1), filled(1)];
  own.registerOwn(point);
  const heir = Object.create(new Proxy({}, { has: () => void first.fill(2) }));
  assert.deepEqual([clone([first, heir], [], own)[0][0], first[0]], [1, 2]);
  foreign.register({ ...point, detach() {}, isDetached: () => void second.fill(2) });
  assert.deepEqual([clone(second, [{ x: 1 }], foreign)[0], second[0]], [1, 2]);
});

test("a buffer that is reached between two getters has the first one's change only", () => {
  const [early, late] = [filled(0), filled(0)];
  const change = (byte) => void [early, late].map((view) => view.fill(byte));
  const copy = clone({ early, get one() { return change(1); }, late, get two() { return change(2); } });
  assert.deepEqual([copy.early[0], copy.late[0]], [0, 1]);
});

test("a transferred one has the contents of the end, and its views share the copy", () => {
  for (const cloneWith of [clone, cloneHere]) {
    const view = filled(1);
    const copy = cloneWith({ view, part: view.subarray(8, 16), get later() { return (view[8] = 2); } }, [view.buffer]);
    assert.deepEqual([view.length, copy.view.length, copy.part[0], copy.part.buffer === copy.view.buffer], [0, LARGE, 2, true]);
  }
});

test("the buffers count towards the limit on size, and nothing is detached", () => {
  const [first, second] = [new ArrayBuffer(2 ** 30), new ArrayBuffer(2 ** 30)];
  assert.throws(() => send({ first, second }, [first]), refused("value.second makes the message 2 GiB or larger"));
  assert.equal(first.byteLength, 2 ** 30);
});

test("a message from elsewhere cannot have a gap", () => {
  assert.throws(() => cloner.deserialize(Uint8Array.of(0xff, 15, 0x74, 0)), refused(/without its transferred buffer/));
});
