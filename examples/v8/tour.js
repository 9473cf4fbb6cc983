// What the runtime can do: build/bin/v8-runtime tour.js

const next = (target, type = "message") => new Promise((resolve) => (target[`on${type}`] = resolve));

async function tour() {
  const worker = new Worker("worker.js");
  const { port1, port2 } = new MessageChannel();
  const [cells, pixels] = [new Int32Array(new SharedArrayBuffer(4)), new Uint8Array([1, 2, 3])];
  worker.postMessage({ port: port2, cells, pixels }, [port2, pixels.buffer]);
  const { data: sum } = await next(port1);
  print(`the worker's sum is ${sum}, its cell has ${cells[0]}, and ${pixels.length} pixels are left here`);

  worker.postMessage("throw");
  print(`the worker failed: ${(await next(worker, "error")).message}`);
  worker.postMessage("spin");
  await next(worker);
  worker.terminate();
  print(`its port has heard ${(await next(port1, "close")).type}`);
  print((await next(new Worker("absent.js"), "error")).message);

  // Nothing refers to these two far ends. The one that listens survives the collector, and the other is closed by it.
  const farEnd = (listens) => {
    const channel = new MessageChannel();
    if (listens) channel.port2.onmessage = function ({ data }) { this.postMessage(`${data} survives`); };
    return channel.port1;
  };
  const [listened, forgotten] = [farEnd(true), farEnd(false)];
  gc();
  listened.postMessage("a listening port");
  print((await next(listened)).data);
  listened.close();
  forgotten.onmessage = () => {};
  print(`a forgotten port's peer has heard ${(await next(forgotten, "close")).type}`);
}

tour().catch((error) => print(error.stack));
