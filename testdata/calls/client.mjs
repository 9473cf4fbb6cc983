// Starts the command in its arguments, and checks the object that it exposes, with unmodified Comlink.
// Each language's tests have a program that exposes such an object.

import assert from "node:assert/strict";
import process from "node:process";
import * as Comlink from "comlink";
import { MessageChannel, comlinkEndpoint } from "niso";
import "niso/global";
import { spawn } from "niso/process";

const [command, ...args] = process.argv.slice(2);
const child = spawn(command, args, { stdio: "inherit" });
const remote = Comlink.wrap(comlinkEndpoint(child.port));
const transfer = (object) => Comlink.transfer(object, [object]);

async function readAll(stream) {
  assert.ok(stream instanceof globalThis.ReadableStream);
  const values = [];
  for await (const value of stream) values.push(value);
  return values;
}

// Functions, members and errors.
assert.equal(await remote.add(1, 2), 3);
assert.deepEqual(await Promise.all([remote.add_later(1, 1), remote.add_later(2, 2)]), [2, 4]);
assert.equal(await remote.settings.name, "service");
await assert.rejects(remote.fail(), { name: "NoSuchUser", message: "nobody" });
await assert.rejects(remote.missing(), /missing/);
await assert.rejects(remote._private(), /_private/);
await assert.rejects(remote.add(Object.assign([], { 5: 1 }), 1));

// Callbacks, and results by reference.
assert.equal(await remote.apply(Comlink.proxy(async (value) => value * 2), 4), 9);
const counter = await remote.counter();
assert.deepEqual([await counter.increment(), await counter.increment()], [1, 2]);
counter[Comlink.releaseProxy]();
const second = Comlink.wrap(await remote[Comlink.createEndpoint]());
assert.equal(await second.add(2, 2), 4);

// A port as an argument, and in a result.
const { port1, port2 } = new MessageChannel();
const { port } = await remote.greet(Comlink.transfer({ port: port2 }, [port2]));
port.postMessage("back");
port.close();
const heard = [];
for await (const { data } of port1) heard.push(data);
assert.deepEqual(heard, ["hello", "back"]);

// A stream is produced on demand, and a cancel stops its producer.
const reader = (await remote.count(1000, false)).getReader();
assert.deepEqual([(await reader.read()).value, (await reader.read()).value], [0, 1]);
await reader.cancel();
while (!(await remote.log).includes("ended"));
assert.deepEqual(await remote.log, [0, 1, "ended"]);
assert.deepEqual(await readAll(await remote.count(3, false)), [0, 1, 2]);
await assert.rejects(readAll(await remote.count(1, true)), { name: "NoSuchUser", message: "nobody" });
assert.equal(await remote.total(transfer(globalThis.ReadableStream.from([1, 2, 3]))), 6);

// A death fails what is pending.
const pending = [remote.wait_for_gate(), remote.die()];
await Promise.all(pending.map((call) => assert.rejects(call, { name: "ClosedError" })));
