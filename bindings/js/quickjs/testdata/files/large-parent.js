// Runs on Node, with the path of the QuickJS runtime as its argument.
import { fstatSync } from "node:fs";
import { Descriptor, NDArray, createSharedBuffer } from "niso";
import { spawn } from "niso/process";

const cells = new Int32Array(createSharedBuffer(4));
const { port } = spawn(process.argv[2], ["large-child.js"]);
port.postMessage({ cells, file: new Descriptor(1), array: new NDArray(new Float64Array(120_000).fill(1.5), [300, 400]) });
port.onmessage = ({ data: { file, array, own } }) => {
  console.log(`written by QuickJS: ${cells[0]} ${own[0]}`);
  console.log(`returned: ${fstatSync(file.fd).ino === fstatSync(1).ino} ${array.shape} ${array.data.at(-1)}`);
  port.close();
};
