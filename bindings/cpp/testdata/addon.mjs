import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { MessageChannel, importPort } from "niso";

const port = importPort(createRequire(import.meta.url)(process.argv[2]).ticket);
const next = (from) => new Promise((resolve) => (from.onmessage = ({ data }) => resolve(data)));

const { error, ...greeting } = await next(port);
assert.deepEqual(greeting, { id: 1, big: 2n ** 64n - 1n, when: new Date(86400000), data: Uint8Array.of(1, 2), map: new Map([[1, "one"]]) });
assert.deepEqual([error.constructor, error.message], [RangeError, "too far"]);

function echo(value) {
  const { port1, port2: reply } = new MessageChannel();
  port.postMessage({ value, reply }, [reply]);
  return next(port1);
}

const shared = { nested: [1.5, -0, NaN, null, undefined, true] };
const value = [shared, shared, "é😀\ud800", -(2n ** 100n), /a+/giu, new Set([1]), new ArrayBuffer(3), Float64Array.of(0.1), new Error("e", { cause: 7 })];
const echoed = await echo(value);
assert.deepEqual(echoed, value);
assert.ok(echoed[0] === echoed[1] && echoed.at(-1).cause === 7);
assert.deepEqual(await echo(Buffer.from("pooled")), new TextEncoder().encode("pooled"));
assert.equal((await echo(new DOMException("m", "AbortError"))).code, 20);

shared.self = shared;
echo(shared);
assert.equal(await next(port), "refused");
port.close();

const copies = new Set(readFileSync("/proc/self/maps", "utf8").match(/\S*libniso\S*/g));
console.log(`${copies.size} library`);
