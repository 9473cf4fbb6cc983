import assert from "node:assert/strict";
import process from "node:process";
import test from "node:test";
import { BroadcastChannel } from "niso";
import { fork, joinGroup } from "niso/process";
import * as threads from "niso/worker_threads";
import { exitOf, fixture, next, nextEvent } from "./support.js";

/** Joins a new group, and returns what runs a child in it. */
function joinNewGroup() {
  const group = crypto.randomUUID();
  joinGroup(group);
  return (role) => exitOf(fork(fixture("child.js"), [role], { env: { ...process.env, NISO_GROUP: group } }).child);
}

test("a process that posts and exits is heard in its group", async () => {
  const [runChild, channel] = [joinNewGroup(), new BroadcastChannel("news")];
  const heard = nextEvent(channel);
  assert.equal(await runChild("broadcast"), 0);
  assert.deepEqual(await heard, { type: "message", data: new Map([[1, 2n]]) });
  channel.close();
  joinGroup("");
});

test("a message that cannot come is a messageerror whose data says why", async () => {
  const runChild = joinNewGroup();
  const channels = [new BroadcastChannel("news"), new threads.BroadcastChannel("news")];
  const reasons = Promise.all(channels.map(async (channel) => (await next(channel, "messageerror")).data));
  const polled = new threads.BroadcastChannel("news");
  const expected = { name: "NotReadableError", message: "the message held an object that cannot leave its process" };
  channels[0].addEventListener("messageerror", () => assert.throws(() => { while (!threads.receiveMessageOnPort(polled)); }, expected));
  assert.equal(await runChild("broadcastBlob"), 0);
  for (const { name, message } of await reasons) assert.deepEqual({ name, message }, expected);
  for (const channel of [...channels, polled]) channel.close();
  joinGroup("");
});

test("a group's name is a string", () => {
  assert.throws(() => joinGroup(), { name: "TypeError", message: "joinGroup: name is not a string" });
});
