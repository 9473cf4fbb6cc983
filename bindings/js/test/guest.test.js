import assert from "node:assert/strict";
import { test } from "node:test";
import { fixture, runProgram } from "./support.js";

for (const name of [
  "importing takes no thread, descriptor or handler",
  "a refused start is an exception, and a later use succeeds",
  "a thread that has only imported niso is woken by another's dropped attachment",
]) {
  test(name, async () => assert.equal(await runProgram(fixture("guest.js"), { parameters: [name] }), "ok\n"));
}
