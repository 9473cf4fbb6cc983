import assert from "node:assert/strict";
import { test } from "node:test";
import { fixture, runProgram } from "./support.js";

for (const name of [
  "a sender is terminated in the middle of a burst",
  "wakes race the teardown of threads",
  "a listener exits while threads send and receive",
  "a handler that is installed late takes signals during traffic",
]) {
  test(name, async () => assert.equal(await runProgram(fixture("hazards.js"), { parameters: [name] }), "survived\n"));
}
