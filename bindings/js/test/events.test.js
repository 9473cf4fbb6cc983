import assert from "node:assert/strict";
import { test } from "node:test";
import { inspect } from "node:util";
import * as niso from "niso";
import { fixture, runProgram } from "./support.js";

const { CustomEvent, Event, EventTarget, MessageChannel } = niso;

test("a signal removes the listener that it came with, and no other", () => {
  const target = new EventTarget();
  const controller = new AbortController();
  const { signal } = controller;
  const log = [];
  const [plain, duplicate, readded] = ["plain", "duplicate", "readded"].map((name) => () => log.push(name));
  target.addEventListener("a", plain, { signal });
  target.addEventListener("a", duplicate);
  target.addEventListener("a", duplicate, { signal });
  target.addEventListener("b", readded);
  target.addEventListener("a", readded, { signal });
  target.removeEventListener("a", readded);
  target.addEventListener("a", readded);
  controller.abort();
  target.addEventListener("a", plain, { signal });
  target.dispatchEvent(new Event("a"));
  assert.deepEqual(log, ["duplicate", "readded"]);
  assert.throws(() => target.addEventListener("a", plain, { signal: null }), TypeError);
});

test("a listener's exception is reported, and the next listener still runs", async () => {
  const lines = (await runProgram(fixture("throwing-listener.js"))).trim().split("\n");
  assert.deepEqual(lines.sort(), ["reported boom", "reported boom", "second listener", "second listener"]);
});

test("a handler is read back, keeps its place, and cancels by returning false", () => {
  const { port1 } = new MessageChannel();
  const log = [];
  port1.onclose = () => log.push("replaced");
  port1.addEventListener("close", { handleEvent: () => log.push("listener") });
  const handler = (port1.onclose = () => !log.push("handler"));
  assert.equal(port1.onclose, handler);
  assert.equal(port1.dispatchEvent(new Event("close", { cancelable: true })), false);
  assert.deepEqual(log, ["handler", "listener"]);
  port1.onclose = 7;
  assert.equal(port1.onclose, null);
});

test("subclasses keep their identity", () => {
  class Ping extends CustomEvent {}
  class Table extends EventTarget {}
  const [table, detail] = [new Table(), {}];
  const ping = new Ping("ping", { detail });
  let seen;
  table.addEventListener("ping", function (event) {
    event.initCustomEvent("ignored", false, false, "ignored");
    seen = [this === table, event === ping, event.composedPath()[0] === table, event.detail === detail];
  });
  table.dispatchEvent(ping);
  assert.deepEqual(seen, [true, true, true, true]);
});

test("inspecting an event shows what it holds", () => {
  assert.match(inspect(new niso.MessageEvent("message", { data: { id: 7 } })), /^MessageEvent {.*type: .message.,\s+data: { id: 7 }/s);
});

test("any string is a type", () => {
  for (const type of ["", "a\0b", "é€😀", "\ud800", "\udc00\ud800x", "long".repeat(500)]) assert.equal(new Event(type).type, type);
  assert.equal(new niso.MessageEvent("a", { origin: "\ud800" }).origin, "\ufffd");
  assert.throws(() => new Event(Symbol()), TypeError);
});

test("numbers wrap as Web IDL says", () => {
  const lines = [-1, 2 ** 32 + 5, NaN, "7.9", Infinity].map((lineno) => new niso.ErrorEvent("error", { lineno }).lineno);
  assert.deepEqual(lines, [2 ** 32 - 1, 5, 0, 7, 0]);
});
