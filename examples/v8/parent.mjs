// Runs on Node with niso's own binding, and trades values with the runtime in another process: node parent.mjs RUNTIME
import { Descriptor, MessageChannel, createSharedBuffer } from "niso";
import { spawn } from "niso/process";

const next = (port) => new Promise((resolve) => (port.onmessage = ({ data }) => resolve(data)));
const { port } = spawn(process.argv[2], ["child.js"]);
const { port1, port2 } = new MessageChannel();
const [cells, pixels] = [new Int32Array(createSharedBuffer(4)), new Uint8Array(1 << 20).fill(2)];
port.postMessage({ reply: port2, cells, pixels }, [port2, pixels.buffer]);

const back = await next(port1);
console.log(`V8 wrote ${cells[0]} to Node's memory, and has sent back ${back.pixels.length} pixels of ${back.pixels.at(-1)}`);
back.cells[0]++;
back.own[0] = 9;
console.log(`Node's memory came back as itself: ${cells[0]}`);
port.postMessage("look");
console.log(await next(port1));
port.postMessage(new Descriptor(1));
console.log(await next(port1));
port.close();
port1.close();
