// Costs that must not grow. What these cannot count, inside the core and the engine, bench/listeners.mjs times.
import assert from "node:assert/strict";
import test from "node:test";
import { EventTarget } from "niso";
import { fixture, isNode, runProgram } from "./support.js";

test("one more listener or wait takes as many steps beside 10,000 as beside 10", { skip: !isNode }, async () => {
  // Optimized code leaves some steps uncounted.
  const costs = Object.entries(JSON.parse(await runProgram(fixture("growth.js"), { flags: ["--no-opt", "--no-maglev"] })));
  assert.equal(costs.length, 6);
  for (const [way, [few, many]] of costs) assert.ok(few > 0 && many <= few, `${way}: ${few} steps, and then ${many}`);
});

test("listeners that share a signal put one listener on it, until the last is gone", () => {
  const { signal } = new AbortController();
  const changes = [];
  for (const method of ["addEventListener", "removeEventListener"]) signal[method] = () => changes.push(method);
  const target = new EventTarget();
  const listeners = Array.from({ length: 100 }, () => () => {});
  for (const listener of listeners) target.addEventListener("a", listener, { signal });
  for (const listener of listeners.slice(1)) target.removeEventListener("a", listener);
  assert.deepEqual(changes, ["addEventListener"]);
  target.removeEventListener("a", listeners[0]);
  assert.deepEqual(changes, ["addEventListener", "removeEventListener"]);
});

test("receiveMessageOnPort leaves no task behind", { skip: !isNode }, async () => {
  const growth = Number(await runProgram(fixture("sync-receive.js"), { flags: ["--max-semi-space-size=1"] }));
  assert.ok(growth < 8, `the process grew by ${growth} MiB`);
});
