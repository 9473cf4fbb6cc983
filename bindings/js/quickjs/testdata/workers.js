async function firstMessage(source, options) {
  return (await next(new Worker(source, options))).data;
}

/** Resolves once the worker's context has been freed, which closes a port that it holds. */
async function startWatched(body) {
  const worker = new Worker(`onmessage = ({ ports: [port] }) => { self.port = port; postMessage("running"); ${body} }`);
  const { port1, port2 } = new MessageChannel();
  worker.postMessage(0, [port2]);
  const seen = [];
  port1.onmessage = ({ data }) => seen.push(data);
  const ended = next(port1, "close").then(() => seen);
  await next(worker);
  return { worker, ended };
}

test("a classic worker has its name, scope and the embedder's globals", async () => {
  const source = "postMessage([name, this === self, self instanceof DedicatedWorkerGlobalScope, userdata])";
  equal(await firstMessage(source, { name: "w" }), ["w", true, true, "from the embedder"]);
});

test("a module worker can await", async () => {
  equal(await firstMessage("postMessage([this === undefined, await 1])", { type: "module" }), [true, 1]);
});

test("messages wait for the script", async () => {
  const worker = new Worker("onmessage = ({ data }) => postMessage(data * 2)");
  worker.postMessage(21);
  equal((await next(worker)).data, 42);
});

test("workers nest", async () => {
  equal(await firstMessage(`new Worker("postMessage(userdata)").onmessage = ({ data }) => postMessage(data)`), "from the embedder");
});

test("a broadcast reaches a worker", async () => {
  const worker = new Worker(`new BroadcastChannel("x").onmessage = ({ data }) => postMessage(data); postMessage(0)`);
  await next(worker);
  new BroadcastChannel("x").postMessage("all");
  equal((await next(worker)).data, "all");
});

for (const [source, type] of [["missing", "classic"], ["(", "classic"], ["(", "module"], ["import 'absent'", "module"]]) {
  test(`the ${type} script ${source} is a plain error event`, async () => {
    equal((await next(new Worker(source, { type }), "error")).constructor.name, "Event");
  });
}

for (const [source, type] of [["\nthrow new Error('x')", "classic"], ["\nthrow new Error('x')", "module"], ["await 0;\nthrow new Error('x')", "module"]]) {
  test(`the ${type} script ${JSON.stringify(source)} reports where it threw`, async () => {
    const worker = new Worker(source, { type });
    const { message, filename, lineno } = await new Promise((resolve) => (worker.onerror = (event) => (event.preventDefault(), resolve(event))));
    equal([message, filename, lineno], ["Uncaught Error: x", "worker.js", 2]);
  });
}

test("a worker can handle its own error", async () => {
  equal(await firstMessage("onerror = (message) => (postMessage(message), true); throw 1"), "Uncaught 1");
});

test("an error that nobody handles reaches the embedder from a nested worker", async () => {
  new Worker(`new Worker("throw new Error('deep')")`);
  equal((await uncaught())[0].message, "Uncaught Error: deep");
});

test("endless recursion in a worker is an error", async () => {
  equal(isStackOverflow(await firstMessage("try { (function f() { f(); })(); } catch ({ message }) { postMessage(message); }")), true);
});

test("a URL with a NUL is refused", async () => {
  equal(await firstMessage("a\0b").catch(({ name }) => name), "SyntaxError");
});

test("close lets the script finish, and ends the worker", async () => {
  const { ended } = await startWatched("close(); port.postMessage('after');");
  equal(await ended, ["after"]);
});

test("close lets the first script's microtasks run", async () => {
  equal(await firstMessage("close(); Promise.resolve('job').then((word) => postMessage(word))"), "job");
});

test("what a worker throws reaches the embedder even if it has no stack", async () => {
  new Worker("throw 'bare'");
  equal((await uncaught())[0].message, "Uncaught bare");
});

test("ports sent to a worker that is never started close", async () => {
  const { port1, port2 } = new MessageChannel();
  new Worker("never started").postMessage(0, [port2]);
  await next(port1, "close");
});

const endless = {
  "nothing": "",
  "a busy loop": "for (;;);",
  "a loop that catches": "for (;;) try { for (;;); } catch { port.postMessage('caught'); } finally { port.postMessage('finally'); }",
  "a microtask loop": "(function again() { Promise.resolve().then(again); })();",
  "a loop that awaits": "(async () => { for (;;) await 0; })();",
  "a loop in promise executors": "for (;;) new Promise(() => { for (;;); });",
  "a loop in async functions": "for (;;) (async () => { for (;;); })();",
  "a loop in listeners": "addEventListener('x', () => { for (;;); }); for (;;) dispatchEvent(new Event('x'));",
  "a loop in a getter that is being cloned": "postMessage({ get x() { for (;;); } }); port.postMessage('went on');",
  "a regular expression": "/(a*)*b/.test('a'.repeat(100));",
  "a busy worker of its own": "new Worker('for (;;);'); for (;;);",
};
for (const [name, body] of Object.entries(endless)) {
  test(`terminate stops ${name}`, async () => {
    const { worker, ended } = await startWatched(body);
    worker.terminate();
    equal(await ended, []);
  });
}

test("terminate can come before the thread has started", async () => {
  const [worker, { port1, port2 }] = [new Worker("for (;;);"), new MessageChannel()];
  worker.postMessage(0, [port2]);
  worker.terminate();
  await next(port1, "close");
});

test("the context is freed with workers starting, idle and busy", async () => {
  await startWatched("");
  await startWatched("for (;;) postMessage(new SharedArrayBuffer(8));");
  new Worker("for (;;);");
});

// With so many buffers, a good part of a post is between making their attachments and sending them.
test("a worker that is terminated while it posts shared memory leaks none", async () => {
  const source = `const buffers = Array.from({ length: 200 }, () => new SharedArrayBuffer(8));
    for (;;) postMessage(buffers);`;
  for (let round = 0; round < 20; round++) {
    const worker = new Worker(source);
    equal((await next(worker)).data.length, 200);
    worker.terminate();
  }
});

test("Atomics work on memory that workers share", async () => {
  const cells = new Int32Array(new SharedArrayBuffer(8));
  const source = `onmessage = ({ data }) => {
    postMessage(0);
    Atomics.wait(data, 0, 0);
    for (let i = 0; i < 10000; i++) Atomics.add(data, 1, 1);
    postMessage(0);
  }`;
  const workers = [new Worker(source), new Worker(source)];
  for (const worker of workers) worker.postMessage(cells);
  await Promise.all(workers.map((worker) => next(worker)));
  Atomics.store(cells, 0, 1);
  Atomics.notify(cells, 0);
  await Promise.all(workers.map((worker) => next(worker)));
  equal(cells[1], 20000);
});
