// What the two idlharness tests share.

const fetchIDL = async (name) => WebIDL2.parse(await (await fetch(`/interfaces/${name}.idl`)).text());

/** Runs idlharness.js on parsed definitions, with an instance of each interface. */
function testInterfaces(tested, untested = []) {
  const array = new IdlArray();
  array.internal_add_idls(tested);
  for (const definition of untested) for (const part of [definition, ...(definition.members ?? [])]) part.untested = true;
  array.internal_add_idls(untested);
  const instances = {
    EventTarget: ["new EventTarget()"],
    Event: ["new Event('type')"],
    CustomEvent: ["new CustomEvent('type')"],
    ErrorEvent: ["new ErrorEvent('type')"],
    MessageEvent: ["new MessageEvent('type', { data: 5, source: new MessageChannel().port1 })"],
    MessageChannel: ["new MessageChannel()"],
    MessagePort: ["new MessageChannel().port1"],
    BroadcastChannel: ["new BroadcastChannel('name')"],
    AbortController: ["new AbortController()"],
    AbortSignal: ["new AbortController().signal"],
    PromiseRejectionEvent: ["new PromiseRejectionEvent('type', { promise: Promise.resolve() })"],
    WorkerLocation: GLOBAL.isWindow() ? [] : ["location"],
    Worker: ["new Worker('data:,')"],
    DOMException: ["new DOMException('message', 'DataCloneError')"],
    [GLOBAL.isWindow() ? "Window" : "DedicatedWorkerGlobalScope"]: ["self"],
  };
  array.add_objects(Object.fromEntries(Object.entries(instances).filter(([name]) => tested.some((d) => d.name === name))));
  array.test();
}
