import assert from "node:assert/strict";
import { test } from "node:test";
import { MessageChannel, MessageEvent, MessagePort, exportPort, importPort, registerType, structuredClone } from "niso";
import { drained, fixture, next, runProgram, native, recordOf } from "./support.js";

function heard(port) {
  const log = [];
  port.onmessage = ({ data }) => log.push(data);
  port.onmessageerror = port.onclose = ({ type }) => log.push(type);
  return log;
}

test("both overloads of postMessage move ports and buffers", async () => {
  for (const wrap of [(list) => list, (list) => new Set(list), (transfer) => ({ transfer })]) {
    const [carrier, cargo] = [new MessageChannel(), new MessageChannel()];
    const bytes = Uint8Array.of(1, 2, 3);
    cargo.port1.postMessage("backlog");
    carrier.port1.postMessage({ bytes, port: cargo.port2 }, wrap([bytes.buffer, cargo.port2]));
    assert.equal(bytes.length, 0);

    carrier.port2.start();
    const { data, ports } = await next(carrier.port2, "message");
    assert.deepEqual([...data.bytes], [1, 2, 3]);
    assert.ok(data.port instanceof MessagePort && data.port === ports[0] && data.port !== cargo.port2);
    const log = heard(data.port);
    cargo.port1.close();
    await drained();
    assert.deepEqual(log, ["backlog", "close"]);
  }
});

test("bad arguments are TypeErrors that say which", () => {
  const { port1 } = new MessageChannel();
  assert.throws(() => port1.postMessage(), { name: "TypeError", message: /needs 1 argument/ });
  assert.throws(() => port1.postMessage(0, 1), { name: "TypeError", message: /options is not an object/ });
  assert.throws(() => port1.postMessage(0, [null]), { name: "TypeError", message: /element of .*transfer/ });
  assert.throws(() => port1.postMessage(0, { transfer: 1 }), { name: "TypeError", message: /not iterable/ });
  assert.throws(() => port1.start.call({}), { name: "TypeError", message: /Illegal invocation/ });
  assert.throws(() => new MessagePort(), { name: "TypeError", message: /Illegal constructor/ });
  assert.throws(() => MessageChannel(), { name: "TypeError", message: /with new/ });
});

test("a getter that closes or transfers a listed port fails the post, and detaches nothing", () => {
  for (const spoil of [(port) => port.close(), (port) => structuredClone(null, { transfer: [port] })]) {
    const [carrier, cargo] = [new MessageChannel(), new MessageChannel()];
    const buffer = new ArrayBuffer(8);
    const message = { get spoiler() { return void spoil(cargo.port1); } };
    assert.throws(() => carrier.port1.postMessage(message, [buffer, cargo.port2, cargo.port1]), { name: "DataCloneError" });
    assert.equal(buffer.byteLength, 8);
    assert.ok(structuredClone(cargo.port2, { transfer: [cargo.port2] }) instanceof MessagePort);
  }
});

test("messages keep their order across ports, with microtasks in between", async () => {
  const [x, y] = [new MessageChannel(), new MessageChannel()];
  const log = [];
  x.port2.onmessage = y.port2.onmessage = async ({ data }) => {
    log.push(data);
    for (let i = 0; i < 20; i++) await null;
    log.push(`${data} done`);
  };
  for (const name of ["y1", "x1", "y2"]) (name[0] === "x" ? x : y).port1.postMessage(name);
  await drained();
  assert.deepEqual(log, ["y1", "y1 done", "x1", "x1 done", "y2", "y2 done"]);
});

test("ticks run between messages too", { skip: Boolean(globalThis.Deno) && "Deno runs them after a batch" }, async () => {
  const { port1, port2 } = new MessageChannel();
  const log = [];
  port2.onmessage = ({ data }) => log.push(data) && process.nextTick(() => log.push("tick"));
  port1.postMessage(1);
  port1.postMessage(2);
  await drained();
  assert.deepEqual(log, [1, "tick", 2, "tick"]);
});

test("timers run during a flood, whether a listener or its microtask feeds it", async () => {
  for (const feed of [(post) => post(), (post) => queueMicrotask(post)]) {
    const { port1, port2 } = new MessageChannel();
    let count = 0;
    port2.onmessage = () => feed(() => port1.postMessage(++count));
    port1.postMessage(0);
    while (count < 100) await new Promise((resolve) => setTimeout(resolve));
    port1.close();
    assert.equal((await next(port2, "close")).target, port2);
  }
});

test("an event that is kept past its task behaves as before", async () => {
  const { port1, port2 } = new MessageChannel();
  const events = [];
  port2.onmessage = (event) => events.push({ event, timeStamp: event.timeStamp });
  port1.postMessage("first");
  port1.postMessage("second");
  await drained();
  const { event, timeStamp } = events[0];
  assert.deepEqual(
    [event.type, event.data, event.isTrusted, event.target, event.currentTarget, event.eventPhase, event.timeStamp, event.origin],
    ["message", "first", true, port2, null, 0, timeStamp, ""],
  );
  port2.dispatchEvent(event);
  assert.equal(events[2].event, event);
  assert.equal(event.isTrusted, false);
});

test("messages on either side of the reused buffer's size arrive whole", async () => {
  const { port1, port2 } = new MessageChannel();
  const log = heard(port2);
  const sent = [0, 65_520, 65_530, 65_536, 3 << 20].map((length) => Uint8Array.from({ length }, (_, i) => i * 7));
  for (const bytes of sent) port1.postMessage(bytes);
  await drained();
  assert.deepEqual(log, sent);
});

test("a message that cannot be deserialized is a messageerror, and closes its ports", async () => {
  class Fragile {}
  registerType({ name: "Fragile", is: (object) => object instanceof Fragile, serialize: () => 0, deserialize: () => assert.fail() });
  const [carrier, cargo] = [new MessageChannel(), new MessageChannel()];
  const [log, cargoLog] = [heard(carrier.port2), heard(cargo.port1)];
  carrier.port1.postMessage(new Fragile(), [cargo.port2]);
  carrier.port1.postMessage("next");
  await next(cargo.port1, "close");
  assert.deepEqual([log, cargoLog], [["messageerror", "next"], ["close"]]);
});

test("a message that cannot be deserialized reaches no listener, and uses up none", async () => {
  for (const options of [[], [{}], [{ once: true }], [{ capture: true }, {}], [{}, { once: true }]]) {
    const { port1, port2 } = new MessageChannel();
    const log = [];
    for (const each of options) port2.addEventListener("message", ({ data }) => log.push(data), each);
    port2.onmessageerror = ({ type }) => log.push(type);
    port2.start();
    native.message_port_send(recordOf(port1).handle, Uint8Array.of(1), null);
    port1.postMessage("good");
    await drained();
    port2.close(); // until here, since a messageerror listener alone keeps no port alive
    assert.deepEqual(log, ["messageerror", ...options.map(() => "good")]);
  }
});

test("truncated or corrupt bytes from another language are a messageerror", async () => {
  const { port1, port2 } = new MessageChannel();
  const log = heard(port2);
  for (const bytes of [[], [0xff], [0xff, 15, 0x22, 5, 104], [1, 2, 3], [0xff, 15, 0x22, 2, 104, 105]]) {
    native.message_port_send(recordOf(port1).handle, Uint8Array.from(bytes), null);
  }
  await drained();
  assert.deepEqual(log, ["messageerror", "messageerror", "messageerror", "messageerror", "hi"]);
});

test("a ticket is good once", async () => {
  const { port1, port2 } = new MessageChannel();
  port1.postMessage("waiting");
  const ticket = exportPort(port2);
  const log = heard(importPort(ticket));
  assert.throws(() => importPort(ticket), { name: "InvalidStateError", message: /used already/ });
  assert.throws(() => exportPort(port2), { name: "DataCloneError" });
  port1.close();
  await drained();
  assert.deepEqual(log, ["waiting", "close"]);
});

test("MessageEvent's ports must be ports", () => {
  const { port1 } = new MessageChannel();
  const event = new MessageEvent("a", { ports: [port1], source: port1, data: undefined });
  assert.ok(Object.isFrozen(event.ports) && event.ports === event.ports && event.ports[0] === port1 && event.source === port1);
  for (const impostor of [null, {}, Object.create(MessagePort.prototype), new globalThis.EventTarget(), event]) {
    assert.throws(() => new MessageEvent("a", { ports: [impostor] }), TypeError);
    assert.throws(() => event.initMessageEvent("b", false, false, 1, "", "", null, [impostor]), TypeError);
  }
  assert.deepEqual([event.type, event.data], ["a", null]);
});

test("a process delivers what is pending, and is held only by a port that another thread could send to", async () => {
  assert.equal(await runProgram(fixture("exits.js")), "local\nfrom a thread\n");
});

test("niso/global loads nothing until a global is read", async () => {
  assert.equal(await runProgram(fixture("lazy-global.js")), "false true hello\n");
});
