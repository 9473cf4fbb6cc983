// The runtime's side of parent.mjs.

const own = new Int32Array(createSharedBuffer(4));
let reply;
parentPort.onmessage = ({ data }) => {
  if (data === "look") return reply.postMessage(`Node wrote ${own[0]} to V8's memory`);
  const { cells, pixels } = data;
  reply = data.reply;
  cells[0] = 5;
  reply.postMessage({ cells, own, pixels: pixels.fill(3) }, [pixels.buffer]);
};
parentPort.onmessageerror = ({ type }) => reply.postMessage(`a Descriptor, which the runtime lacks, is a ${type}`);
