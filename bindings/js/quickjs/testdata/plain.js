// The paths in C, for plain values and the common delivery, against the binding's JS. A transfer list makes that write a message,
// and ports make it read one.

let seed = 1;
const below = (bound) => (seed = (seed * 48271) % 0x7fffffff) % bound;
const pick = (list) => list[below(list.length)];
const NUMBERS = [0, -0, 1, -1, 63, 64, -65, 2 ** 31 - 1, -(2 ** 31), 2 ** 31, 2 ** 32 - 2, 0.5, 6 / 3 + 0.5 - 0.5, NaN, -Infinity, 1e300];
const STRINGS = ["", "a", "é", "ÿĀ", "\0", "\ud800", "\udc00\ud800", "😀", "a".repeat(127), "é".repeat(128), "€".repeat(64), "x".repeat(2000)];
const KEYS = [...STRINGS, "__proto__", "length", "0", "7", "07", "-1", "1.5", "2147483648", "4294967294", "4294967295", "Ã©"];

/** Objects may recur, also within themselves. */
function randomValue(depth, made = []) {
  const kind = below(depth > 0 ? 7 : 4);
  if (kind === 0) return pick([undefined, null, true, false]);
  if (kind === 1) return pick(NUMBERS);
  if (kind === 2) return pick(STRINGS) + pick(STRINGS);
  if (kind === 3) return made.length > 0 ? pick(made) : 0;
  const container = kind === 4 ? [] : {};
  made.push(container);
  for (let count = below(6); count > 0; count--) {
    const key = Array.isArray(container) ? container.length : pick(KEYS);
    Object.defineProperty(container, key, { value: randomValue(depth - 1, made), writable: true, enumerable: true, configurable: true });
  }
  return container;
}

function bytesOf(value, inJS) {
  const { port1, port2 } = new MessageChannel();
  port1.postMessage(value, inJS ? [new ArrayBuffer(0)] : []);
  return bytesAt(port2);
}

const hex = (buffer) => Array.from(new Uint8Array(buffer), (byte) => byte.toString(16).padStart(2, "0")).join("");

/** What the bytes read as, written once more by the JS. */
async function reread(buffer, inJS) {
  const port = portWith(buffer, inJS ? 2 : 0);
  const event = await new Promise((resolve) => (port.onmessage = port.onmessageerror = resolve));
  port.close();
  return event.type === "message" ? hex(bytesOf(event.data, true)) : event.type;
}

/** The binding has a frame beneath a listener that it calls. */
const depthOfStack = () => new Error().stack.trim().split("\n").length;

function deliver(listen, value = 1, transfer = []) {
  const { port1, port2 } = new MessageChannel();
  port1.postMessage(value, transfer);
  port2.start();
  return new Promise((resolve) => listen(port2, resolve));
}

test("plain values never load the general codec, and reach their listener straight from C", async () => {
  const value = { list: [1, "é😀", { deep: null }], 7: 0.5 };
  const depthOf = (transfer) => deliver((port, resolve) => (port.onmessage = () => resolve(depthOfStack())), value, transfer);
  structuredClone(value);
  const quick = await depthOf([]);
  gc();
  const before = heapSize();
  const general = await depthOf([new MessageChannel().port1]);
  gc();
  equal([quick < general, heapSize() - before > 100_000], [true, true]);
});

test("random values are written and read as the JS does", async () => {
  for (let round = 0; round < 400; round++) {
    const value = randomValue(4);
    const bytes = bytesOf(value, true);
    equal(hex(bytesOf(value, false)), hex(bytes));
    equal(hex(bytesOf(structuredClone(value), true)), hex(bytes));
    equal(await reread(bytes, false), hex(bytes));
  }
});

test("damaged bytes read as the JS reads them", async () => {
  for (let round = 0; round < 1500; round++) {
    let bytes = new Uint8Array(bytesOf([randomValue(2), { a: [] }], true));
    if (bytes.length > 200) continue;
    if (below(4) === 0) bytes = bytes.slice(0, below(bytes.length));
    else bytes[below(bytes.length)] = below(2) ? below(256) : pick([0, 1, 0x22, 0x24, 0x2d, 0x41, 0x49, 0x55, 0x5e, 0x63, 0x6f, 0x7b, 0x80, 0xff]);
    if (hex(bytes).includes("5c50")) continue; // a port, which only one side has
    equal([hex(bytes), await reread(bytes.buffer, false)], [hex(bytes), await reread(bytes.buffer, true)]);
  }
});

test("what is not plain is left to the JS, with no effect twice", () => {
  let calls = 0;
  const nested = (depth) => (depth === 0 ? 1 : [nested(depth - 1)]);
  const values = [
    { a: 1, get b() { return ++calls && 2; } }, Object.defineProperty([1], 0, { get: () => 1 }), [1, , 3], Object.assign([1], { a: 1 }), Object.assign([], { length: 2 }),
    Object.defineProperty([1, 2], 0, { enumerable: false }), Object.assign([, 1], { a: 1 }), Object.create(null), Object.create({ a: 1 }), nested(100), [1n], [new Date(0)],
    { [Symbol()]: 1, a: 1 }, new (class { #a; b = 1; })(), Array.from({ length: 5000 }, () => ({})), "x".repeat(100_000),
  ];
  for (const value of values) equal(hex(bytesOf(value, false)), hex(bytesOf(value, true)));
  equal(calls, 2);
});

test("what cannot be cloned is refused however plain it looks", () => {
  const marked = {};
  const refusal = (value) => {
    try {
      return structuredClone({ value });
    } catch ({ message }) {
      return message;
    }
  };
  equal(refusal(Object.setPrototypeOf(new EventTarget(), Object.prototype)), "value.value is an EventTarget, which cannot be cloned");
  equal(refusal(new Proxy({}, {})), "value.value is a Proxy, which cannot be cloned");
  module().markUncloneable(marked);
  equal(refusal(marked), "value.value is marked as uncloneable");
  module().registerType({ name: "Tagged", is: (object) => object.tag === 1, serialize: () => 0, deserialize: () => ({ tag: "made" }) });
  equal(structuredClone([{ tag: 1 }, { tag: 2 }]), [{ tag: "made" }, { tag: 2 }]);
});

/** Everything that a script can tell of an event. */
function describeEvent(event, port) {
  const { type, data, origin, lastEventId, source, ports, isTrusted, eventPhase, bubbles, cancelable, defaultPrevented, timeStamp } = event;
  return [
    type, data, origin, lastEventId, source, ports.length > 0 ? 0 : ports.length, isTrusted, eventPhase, bubbles, cancelable, defaultPrevented, timeStamp >= 0,
    event.target === port, event.currentTarget === port, String(event), event instanceof MessageEvent, Reflect.ownKeys(event),
    Object.getOwnPropertyDescriptor(event, "isTrusted").get === Object.getOwnPropertyDescriptor(new MessageEvent(""), "isTrusted").get,
  ];
}

const situations = {
  "during its dispatch": (port, resolve) => (port.onmessage = (event) => resolve(describeEvent(event, port))),
  "in a microtask": (port, resolve) => (port.onmessage = async (event) => resolve(describeEvent(await event, port))),
  "once it is frozen": (port, resolve) => (port.onmessage = (event) => resolve(describeEvent(Object.freeze(event), port))),
  "in a later task": (port, resolve) => (port.onmessage = (event) => deliver((other, done) => (other.onmessage = done)).then(() => resolve(describeEvent(event, port)))),
  "after it is reset and dispatched again": (port, resolve) => {
    port.onmessage = (event) => deliver((other, done) => (other.onmessage = done)).then(() => {
      event.initMessageEvent("again", false, true, "other data");
      port.addEventListener("again", () => resolve(describeEvent(event, port)));
      port.dispatchEvent(event);
    });
  },
  "to listeners of every sort": (port, resolve) => {
    const seen = [];
    port.addEventListener("message", function (event) { seen.push(this === port, event); });
    port.addEventListener("message", { handleEvent: (event) => seen.push(event === seen[1], event.data) });
    port.addEventListener("message", (event) => (event.stopImmediatePropagation(), Promise.resolve().then(() => resolve([seen[0], ...seen.slice(2), event === seen[1]]))));
    port.addEventListener("message", () => seen.push("too late"));
  },
  "after a listener has thrown": (port, resolve) => {
    const thrown = uncaught();
    port.addEventListener("message", () => { throw "thrown"; });
    port.addEventListener("message", ({ data }) => thrown.then((errors) => resolve([data, errors])));
  },
};
for (const [situation, listen] of Object.entries(situations)) {
  test(`an event from C is like one from JS ${situation}`, async () => {
    equal(await deliver(listen, { a: 1 }), await deliver(listen, { a: 1 }, [new MessageChannel().port1]));
  });
}

test("a listener that is replaced between two messages of one run is not called again", async () => {
  const { port1, port2 } = new MessageChannel();
  const seen = [];
  for (const message of [1, 2, 3]) port1.postMessage(message);
  await new Promise((resolve) => {
    port2.onmessage = ({ data }) => {
      seen.push(`first ${data}`);
      if (data === 2) port2.onmessage = (event) => resolve(seen.push(`second ${event.data}`));
    };
  });
  equal(seen, ["first 1", "first 2", "second 3"]);
});

test("a broadcast's event from C has its origin, and the getter of data refuses other objects", async () => {
  const [sender, receiver, origins] = [new BroadcastChannel("x"), new BroadcastChannel("x"), []];
  sender.postMessage(1), sender.postMessage(2);
  await new Promise((resolve) => (receiver.onmessage = ({ data, origin }) => origins.push(origin) && data === 2 && resolve()));
  equal(origins[1], origins[0]);
  const { get } = Object.getOwnPropertyDescriptor(MessageEvent.prototype, "data");
  equal([get.name, get.length, await (async () => get.call({}))().catch(({ name }) => name)], ["get data", 0, "TypeError"]);
});
