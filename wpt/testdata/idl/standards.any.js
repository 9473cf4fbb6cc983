// META: script=/resources/WebIDLParser.js
// META: script=/resources/idlharness.js
// META: script=resources/idl.js

// The globals are left out: upstream, they are mostly the rest of the browser.
const implemented = [
  "AbortController",
  "AbortSignal",
  "AbstractWorker",
  "BroadcastChannel",
  "CustomEvent",
  "DOMException",
  "ErrorEvent",
  "Event",
  "EventListener",
  "EventTarget",
  "MessageChannel",
  "MessageEvent",
  "MessageEventTarget",
  "MessagePort",
  "PromiseRejectionEvent",
  "Worker",
];

promise_test(async () => {
  const definitions = (await Promise.all(["webidl", "dom", "html"].map(fetchIDL))).flat();
  // Names MessageEvent's other kinds of source, which idlharness.js would look for on the global.
  const standIns = WebIDL2.parse("typedef MessagePort WindowProxy; typedef MessagePort ServiceWorker;");
  const types = definitions.filter(({ type }) => ["typedef", "enum", "callback"].includes(type));
  testInterfaces(
    definitions.filter(({ name, target }) => implemented.includes(name ?? target)),
    [...types, ...standIns],
  );
}, "the standards' IDL loads");
