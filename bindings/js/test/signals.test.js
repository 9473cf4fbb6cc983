import assert from "node:assert/strict";
import { test } from "node:test";
import { AbortController, AbortSignal, Event, EventTarget } from "niso";
import { collectUntil, next } from "./support.js";

test("a signal that follows others gets the very reason of the first to abort, after that one has been collected", async () => {
  const reason = {};
  let source;
  const follower = (() => {
    const [first, second] = [new AbortController(), new AbortController()];
    const any = AbortSignal.any([AbortSignal.any([first.signal]), second.signal]);
    source = new WeakRef(second.signal);
    second.abort(reason);
    first.abort("later");
    return any;
  })();
  assert.ok(await collectUntil(() => !source.deref()));
  assert.equal(follower.reason, reason);
});

test("a timer's signal that nothing refers to aborts those that follow it, and holds the thread until then", async () => {
  const follower = AbortSignal.any([AbortSignal.timeout(1)]);
  await next(follower, "abort");
  assert.equal(follower.reason.name, "TimeoutError");
});

test("a listening follower is kept by its source, and collected with it", async () => {
  let [controller, heard] = [new AbortController(), 0];
  const follow = (source) => new WeakRef(Object.assign(AbortSignal.any([source.signal]), { onabort: () => heard++ }));
  const [kept, abandoned] = [follow(controller), follow(new AbortController())];
  assert.ok(await collectUntil(() => !abandoned.deref()));
  assert.ok(kept.deref());
  controller.abort();
  assert.equal(heard, 1);
});

test("niso's own signal removes a listener before any of its own listeners runs", () => {
  const [controller, target, log] = [new AbortController(), new EventTarget(), []];
  controller.signal.addEventListener("abort", () => log.push(target.dispatchEvent(new Event("a"))), { capture: true });
  target.addEventListener("a", () => log.push("called"), { signal: controller.signal });
  controller.abort();
  assert.deepEqual(log, [true]);
});
