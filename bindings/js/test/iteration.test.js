import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { test } from "node:test";
import * as niso from "niso";
import { connectWithin, listen } from "niso/process";
import * as threads from "niso/worker_threads";

async function collect(port, most = Infinity) {
  const all = [];
  for await (const { data } of port) if (all.push(data) === most) break;
  return all;
}

for (const [style, { MessageChannel }] of Object.entries({ standard: niso, "Node's": threads })) {
  test(`a loop over a ${style} port ends when its peer has closed, also if that was before`, async () => {
    const { port1, port2 } = new MessageChannel();
    const all = collect(port2);
    for (const number of [1, 2, 3]) port1.postMessage(number);
    port1.close();
    assert.deepEqual(await all, [1, 2, 3]);
    assert.deepEqual(await collect(port2), []);
  });

  test(`a loop over a ${style} port takes only what it asks for`, async () => {
    const { port1, port2 } = new MessageChannel();
    for (const number of [1, 2, 3]) port1.postMessage(number);
    const before = niso.bufferedAmount(port1);
    for await (const { data } of port2) {
      await new Promise(setImmediate);
      assert.equal(niso.bufferedAmount(port1), before - (data * before) / 3);
      if (data === 2) break;
    }
    assert.deepEqual(await collect(port2, 1), [3]);
    port1.close();
  });

  test(`closing or transferring a ${style} port ends its loop`, async () => {
    for (const end of [(port) => port.close(), (port) => niso.importPort(niso.exportPort(port)).close()]) {
      const { port1, port2 } = new MessageChannel();
      const all = collect(port2);
      end(port2);
      assert.deepEqual(await all, []);
      port1.close();
    }
  });
}

test("a message that cannot be read is thrown, and the next loop goes on behind it", async () => {
  class Unreadable {}
  niso.registerType({ name: "Unreadable", is: (object) => object instanceof Unreadable, serialize: () => 0, deserialize: () => assert.fail() });
  const { port1, port2 } = new niso.MessageChannel();
  for (const message of [new Unreadable(), "next"]) port1.postMessage(message);
  port1.close();
  await assert.rejects(collect(port2), { name: "DataCloneError" });
  assert.deepEqual(await collect(port2), ["next"]);
});

test("connectWithin waits for a server, and for no longer than it is told", async () => {
  const folder = mkdtempSync(`${tmpdir()}/niso-`);
  await assert.rejects(connectWithin(`${folder}/socket`, 15), { name: "NotFoundError" });
  await assert.rejects(connectWithin("localhost:5555", Infinity), /is a network address/);
  const connecting = connectWithin(`${folder}/socket`, Infinity);
  const server = listen(`${folder}/socket`);
  const accepted = new Promise((resolve) => (server.onconnect = ({ ports }) => resolve(collect(ports[0]))));
  const port = await connecting;
  port.postMessage("knock");
  port.close();
  assert.deepEqual(await accepted, ["knock"]);
  server.close();
  rmSync(folder, { recursive: true });
});
