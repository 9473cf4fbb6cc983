const next = (target, type) => new Promise((resolve) => target.addEventListener(type, resolve, { once: true }));

promise_test(async () => {
  const worker = new Worker("resources/module-worker.js", { type: "module", name: "module" });
  assert_equals((await next(worker, "message")).data, "hello module");
}, "a module worker imports");

promise_test(async () => {
  assert_equals((await next(new Worker("data:,postMessage(origin)"), "message")).data, "null");
}, "a data: worker has an opaque origin");

promise_test(async () => {
  const worker = new Worker(URL.createObjectURL(new Blob(["onmessage = (e) => { e.ports[0].postMessage(origin); for (;;); }"])));
  const { port1, port2 } = new MessageChannel();
  worker.postMessage(null, [port2]);
  port1.start();
  assert_equals((await next(port1, "message")).data, origin);
  worker.terminate();
  await next(port1, "close");
}, "terminating a busy blob: worker closes its ports");

promise_test(async () => {
  assert_equals((await next(new Worker("resources/missing.js"), "error")).constructor, Event);
}, "a missing script fires a plain error event");
