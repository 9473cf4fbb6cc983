import assert from "node:assert/strict";
import { test } from "node:test";
import vm from "node:vm";
import * as niso from "niso";
import { install } from "niso/install";
import { collectUntil, drained, isNode, next } from "./support.js";

function createRealm(options) {
  const context = vm.createContext(isNode ? vm.constants.DONT_CONTEXTIFY : {});
  const global = vm.runInContext("globalThis", context);
  return { global, controls: install(global, options), run: (source) => vm.runInContext(source, context) };
}

test("every interface that a realm gets is exported too, unless only a global scope has a use for it", () => {
  const { global } = createRealm({ startWorker: assert.fail });
  const fresh = vm.runInNewContext("Object.getOwnPropertyNames(globalThis)");
  const added = Object.getOwnPropertyNames(global).filter((name) => !fresh.includes(name));
  assert.deepEqual(added.filter((name) => !(name in niso)).sort(), ["DOMException", "PromiseRejectionEvent", "reportError"]);
});

test("objects and errors belong to the realm", async () => {
  const { run } = createRealm();
  const results = await run(`(async () => {
    const thrown = (attempt) => { try { attempt(); } catch (error) { return error; } };
    const { port1, port2 } = new MessageChannel();
    port1.postMessage({ list: [new Map()] }, [new MessageChannel().port1]);
    const event = await new Promise((resolve) => (port2.onmessage = resolve));
    const refusal = thrown(() => port1.postMessage(0, [port1]));
    return {
      event: event instanceof MessageEvent && event instanceof Object,
      data: event.data.list instanceof Array && event.data.list[0] instanceof Map,
      ports: event.ports instanceof Array && event.ports[0] instanceof MessagePort,
      functions: MessagePort instanceof Function && port1.start instanceof Function,
      refusal: refusal instanceof DOMException && refusal instanceof Error && refusal.code === DOMException.DATA_CLONE_ERR,
      uncloneable: thrown(() => structuredClone(Symbol())) instanceof DOMException,
      withoutNew: thrown(() => Event("a")) instanceof TypeError,
      conversion: thrown(() => new Event({ __proto__: null })) instanceof TypeError,
    };
  })()`);
  assert.deepEqual(Object.entries(results).filter(([, holds]) => holds !== true), []);
});

test("a port of one realm can be sent from another, and arrives in the receiver's", async () => {
  const { global } = createRealm();
  const [carrier, cargo] = [new global.MessageChannel(), new niso.MessageChannel()];
  carrier.port1.postMessage(null, [cargo.port1]);
  carrier.port2.start();
  assert.ok((await next(carrier.port2, "message")).ports[0] instanceof global.MessagePort);
});

test("closing a realm closes its ports, unless close events are off where the peer is", async () => {
  for (const closeEvents of [true, false]) {
    const [closing, watching] = [createRealm(), createRealm({ closeEvents })];
    const { port1, port2 } = new watching.global.MessageChannel();
    closing.controls.importPort(watching.controls.exportPort(port2));
    let closed = false;
    port1.onclose = () => (closed = true);
    port1.start();
    closing.controls.close();
    await drained();
    assert.equal(closed, closeEvents);
  }
});

test("a window sees a message only if its origin is the target", async () => {
  const sender = createRealm({ scope: "Window", origin: "https://a.example" });
  const { global: window } = createRealm({ scope: "Window", origin: "https://b.example:443", incumbent: () => sender.global });
  const log = [];
  window.onmessage = (event) => log.push([event.data, event.origin, event.source === sender.global, window.event === event]);
  window.postMessage("own origin only");
  window.postMessage("wrong", "https://c.example");
  window.postMessage("right", { targetOrigin: "HTTPS://B.example/path" });
  assert.throws(() => window.postMessage("bad", "b.example"), { name: "SyntaxError" });
  await drained();
  assert.deepEqual(log, [["right", "https://a.example", true, true]]);
});

test("an error goes to the window's onerror, and to the host unless that returns true", () => {
  const reported = [];
  const { global, run } = createRealm({ scope: "Window", onUncaught: (error) => reported.push(error) });
  run("onerror = (message, file, line, column, error) => message === 'Uncaught handled' && error === 'handled'");
  global.reportError("handled");
  global.reportError("unhandled");
  assert.deepEqual(reported, ["unhandled"]);
});

test("shared memory stays within its agent cluster", async () => {
  const { port1, port2 } = new niso.MessageChannel();
  const port = createRealm({ agentCluster: "other" }).controls.importPort(niso.exportPort(port2));
  port1.postMessage(new SharedArrayBuffer(1));
  port.start();
  assert.equal((await next(port, "messageerror")).data, null);
  port.close();
  assert.throws(() => createRealm({ shareMemory: false }).run("structuredClone(new SharedArrayBuffer(1))"), { name: "DataCloneError" });
});

test("a realm that nothing refers to is collected, and its ports close", async () => {
  const { port1, port2 } = new niso.MessageChannel();
  (() => {
    const { global, controls } = createRealm();
    global.port = controls.importPort(niso.exportPort(port2));
  })();
  let closed = false;
  port1.onclose = () => (closed = true);
  port1.start();
  assert.ok(await collectUntil(() => closed));
});

test("install names what is wrong", () => {
  assert.throws(() => install({}), /global object/);
  assert.throws(() => createRealm({ scope: "Worker" }), /needs the ticket/);
  assert.throws(() => createRealm({ scope: "Tab" }), /"Tab"/);
  assert.throws(() => createRealm({ scope: "Worker", ticket: 1 }), { name: "InvalidStateError" });
});
