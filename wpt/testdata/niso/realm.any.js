// META: title=A fresh realm

test(() => {
  for (const name of ["process", "require", "Buffer", "setImmediate", "leftOver"]) assert_false(name in self, name);
  self.leftOver = true;
}, "has nothing of Node or of another test");

test(() => {
  const own = [EventTarget, Event, MessageEvent, MessageChannel, MessagePort, BroadcastChannel, Worker, DOMException, structuredClone];
  for (const member of own) assert_true(member instanceof Function, `${member.name} belongs to this realm`);
  assert_false("ref" in MessagePort.prototype);
  assert_true(self instanceof EventTarget);
  assert_true(new AbortController().signal instanceof EventTarget);
}, "has niso's messaging, events and cloning");

promise_test(async () => {
  const { port1, port2 } = new MessageChannel();
  port1.postMessage(new Map([[1, [2]]]));
  const { data, isTrusted } = await new Promise((resolve) => (port2.onmessage = resolve));
  assert_true(isTrusted);
  assert_true(data instanceof Map);
  assert_array_equals(data.get(1), [2]);
}, "delivers a message");
