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

test("among many listeners, duplicates are found, and removing and aborting reach the right ones", () => {
  const target = new EventTarget();
  const controller = new AbortController();
  const log = [];
  const listeners = Array.from({ length: 300 }, (_, n) => () => log.push(n));
  for (const [n, listener] of listeners.entries()) target.addEventListener("a", listener, n % 3 === 1 ? { signal: controller.signal } : {});
  for (const listener of listeners) target.addEventListener("a", listener);
  for (let n = 2; n < 300; n += 3) target.removeEventListener("a", listeners[n]);
  controller.abort();
  target.dispatchEvent(new Event("a"));
  assert.deepEqual(log, Array.from({ length: 100 }, (_, n) => 3 * n));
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

test("a listener is gone once its signal has aborted, whatever the signal's own listeners do", () => {
  for (const onAbort of [(event) => event.stopImmediatePropagation(), (_, target) => target.dispatchEvent(new niso.Event("x"))]) {
    const [controller, target] = [new AbortController(), new niso.EventTarget()];
    const heard = [];
    const listener = () => heard.push(controller.signal.aborted);
    controller.signal.addEventListener("abort", (event) => onAbort(event, target), { capture: true });
    target.addEventListener("x", listener, { signal: controller.signal });
    target.addEventListener("y", listener, { signal: controller.signal });
    controller.abort();
    target.addEventListener("y", listener);
    for (const type of ["x", "y"]) target.dispatchEvent(new niso.Event(type));
    assert.deepEqual(heard, [true]);
  }
});
