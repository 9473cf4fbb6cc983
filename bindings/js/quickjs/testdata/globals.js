const describe = (name) => Object.getOwnPropertyDescriptor(globalThis, name);

test("its first use makes a global a plain property, with its own name", () => {
  const lazy = Object.getOwnPropertyNames(globalThis).filter((name) => describe(name).get);
  equal(lazy.map((name) => globalThis[name].name), lazy);
  equal(describe("Event"), { value: Event, writable: true, enumerable: false, configurable: true });
  equal(describe("structuredClone").enumerable, true);
  equal([module().Descriptor.name, module().NDArray.name, String(new EventTarget())], ["Descriptor", "NDArray", "[object EventTarget]"]);
  equal(Object.getOwnPropertyNames(globalThis).filter((name) => describe(name).get), []);
});

const replacements = {
  assigned: (name) => (globalThis[name] = () => "mine"),
  redefined: (name) => Object.defineProperty(globalThis, name, { value: () => "mine" }),
  "made permanent": (name) => Object.defineProperty(globalThis, name, { value: () => "mine", configurable: false }),
  declared: (name) => evalScript(`function ${name}() { return "mine"; }`),
  "given an accessor": (name) => ((both) => Object.defineProperty(globalThis, name, { get: both, set: both }))(() => () => "mine"),
};
for (const [how, replace] of Object.entries(replacements)) {
  for (const name of ["Event", "reportError"]) {
    test(`${name} can be ${how} first`, async () => {
      replace(name);
      const { port1, port2 } = new MessageChannel();
      port1.postMessage(1);
      equal((await next(port2)).data, 1);
      equal(globalThis[name](), "mine");
      equal(await (async () => structuredClone(Symbol()))().catch(({ name }) => name), "DataCloneError");
    });
  }
}

test("a DOMException that a script defines first is used", async () => {
  globalThis.DOMException = class Mine extends Error {};
  equal(await (async () => structuredClone(Symbol()))().catch((error) => error.constructor.name), "Mine");
});

test("a deleted global stays deleted", () => {
  delete globalThis.Worker;
  delete globalThis.DOMException;
  equal([typeof Event, typeof Worker, typeof DOMException], ["function", "undefined", "undefined"]);
});

test("a frozen global still has them", () => {
  Object.freeze(globalThis);
  equal(new MessageChannel().port1 instanceof MessagePort, true);
  equal(structuredClone([1]), [1]);
});

test("an accessor that was saved before the first use can be put back", () => {
  const saved = describe("Event");
  const before = Event;
  Object.defineProperty(globalThis, "Event", saved);
  equal(Event === before, true);
});

test("assigning to an heir of the global leaves the global alone", () => {
  const heir = Object.create(globalThis);
  heir.Event = 1;
  equal([heir.Event, typeof Event], [1, "function"]);
});
