import assert from "node:assert/strict";
import { test } from "node:test";
import { BroadcastChannel, Event, EventTarget, MessageChannel, registerType } from "niso";
import { collectUntil, drained } from "./support.js";

/** Says whether an object has been collected, without keeping it as a WeakRef would. */
function watch(object) {
  const state = { gone: false };
  state.registry = new FinalizationRegistry(() => (state.gone = true));
  state.registry.register(object, null);
  return () => state.gone;
}

/** Returns once a collection has surely taken what nothing refers to. */
async function collect() {
  assert.ok(await collectUntil(watch(new EventTarget())));
}

/** Only one port leaves this function. */
function openWith(prepare) {
  const { port1, port2 } = new MessageChannel();
  prepare(port2);
  return { port: port1, peerIsGone: watch(port2) };
}

test("a listening port survives collection, with its own properties", async () => {
  const log = [];
  const { port } = openWith((peer) => {
    peer.label = "kept";
    peer.onmessage = (event) => log.push([event.target.label, event.data]);
  });
  await collect();
  port.postMessage("hello");
  await drained();
  assert.deepEqual(log, [["kept", "hello"]]);
});

test("a listening broadcast channel survives collection", async () => {
  const log = [];
  (() => (new BroadcastChannel("lifetime").onmessage = ({ data, target }) => log.push(data) && target.close()))();
  await collect();
  new BroadcastChannel("lifetime").postMessage("hello");
  await drained();
  assert.deepEqual(log, ["hello"]);
});

for (const [name, prepare] of Object.entries({
  "an abandoned port": () => {},
  "a port with a listener that was never started": (peer) => peer.addEventListener("message", () => peer),
  "a started port whose listener was cleared": (peer) => ((peer.onmessage = () => peer), (peer.onmessage = null)),
})) {
  test(`${name} is collected, and its peer gets close`, async () => {
    const { port } = openWith(prepare);
    let closed = false;
    port.onclose = () => (closed = true);
    port.start();
    assert.ok(await collectUntil(() => closed));
  });
}

test("a listener that refers to its own port is no leak once the channel has closed", async () => {
  const { port, peerIsGone } = openWith((peer) => (peer.onmessage = peer.onclose = () => peer));
  port.postMessage("last");
  await collect();
  assert.equal(peerIsGone(), false);
  port.close();
  assert.ok(await collectUntil(peerIsGone));
});

test("a lasting signal keeps no target alive", async () => {
  const controller = new AbortController();
  const isGone = (() => {
    const target = new EventTarget();
    target.addEventListener("a", () => target, { signal: controller.signal });
    return watch(target);
  })();
  assert.ok(await collectUntil(isGone));
  controller.abort();
});

test("an event keeps its target's wrapper", async () => {
  const event = new Event("a");
  (() => Object.assign(new EventTarget(), { label: "kept" }).dispatchEvent(event))();
  await collect();
  assert.equal(event.target.label, "kept");
});

test("an attachment is let go of once its message is delivered or dropped", async () => {
  class Box {
    content = {};
  }
  registerType({ name: "Box", is: (object) => object instanceof Box, serialize: (box, { attach }) => attach(box.content), deserialize: () => ({}) });
  for (const finish of [(port) => port.start(), (port) => port.close()]) {
    const { port1, port2 } = new MessageChannel();
    const isGone = ((box) => (port1.postMessage(box), watch(box.content)))(new Box());
    await collect();
    assert.equal(isGone(), false);
    finish(port2);
    assert.ok(await collectUntil(isGone));
  }
});
