// The peak of memory shows how often large data is copied, and how soon it is freed.
import assert from "node:assert/strict";
import test from "node:test";
import { fixture, runProgram } from "./support.js";

/** Bun copies what arrives. */
const adopts = !globalThis.Bun;

const measure = async (role) => JSON.parse(await runProgram(fixture("large.js"), { parameters: [role] }));

test("a message of 100 MiB is copied once by its sender, and not by a receiver that can adopt memory", async () => {
  const { sender, receiver } = await measure("peak of sending");
  assert.ok(sender > 1 && sender < 2.5, `the sender's peak is ${sender} times the size`);
  assert.ok(receiver > 0.9 && receiver < (adopts ? 1.5 : 2.5), `the receiver's peak is ${receiver} times the size`);
});

test("structuredClone copies it once", async () => {
  const peak = await measure("peak of cloning");
  assert.ok(peak > 1 && peak < 2.5, `the peak is ${peak} times the size`);
});

test("a steady stream reuses its memory", async () => {
  const peak = await measure("peak of a stream");
  assert.ok(peak < 0.25, `the peak is ${peak} of all that was sent`);
});

test("shared buffers that are no longer used make the collector run", { skip: Boolean(globalThis.Deno) && "Deno has none" }, async () => {
  const peak = await measure("peak of shared buffers");
  assert.ok(peak < 0.5, `the peak is ${peak} of all that was made`);
});
