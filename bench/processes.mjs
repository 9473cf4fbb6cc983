// Times 64-byte messages to a child process, over a port of niso's or over child_process.fork's own channel.
//   node processes.mjs niso|fork [workload...]
// Prints one JSON object: workload -> nanoseconds per operation, the median of five rounds.
import childProcess from "node:child_process";
import { fileURLToPath } from "node:url";

const WINDOW = 500;
const MORE = "m".repeat(64);
const LAST = "l".repeat(64);
const SELF = fileURLToPath(import.meta.url);

const overPort = (port) => ({
  send: (message) => port.postMessage(message),
  listen: (listener) => (port.onmessage = ({ data }) => listener(data)),
  close: () => port.close(),
});

const overIpc = (peer) => ({
  send: (message) => peer.send(message),
  listen: (listener) => peer.on("message", listener),
  close: () => peer.disconnect(),
});

// The ports are of Node's kind, as in ports.mjs.
const transports = {
  niso: {
    toChild: async () => overPort((await import("niso/process")).fork(SELF, ["niso", "--child"], { style: "node" }).port),
    toParent: async () => overPort((await import("niso/process")).parentPort({ style: "node" })),
  },
  fork: {
    toChild: () => overIpc(childProcess.fork(SELF, ["fork", "--child"], { serialization: "advanced" })),
    toParent: () => overIpc(process),
  },
};

// Answers the last message of each window with their count, in 64 bytes as well.
function serve(link) {
  let seen = 0;
  link.listen((message) => {
    seen++;
    if (message !== LAST) return;
    link.send(String(seen).padEnd(64));
    seen = 0;
  });
}

const workloads = {
  "stream-process": { count: 50_000, window: WINDOW },
  "roundtrip-process": { count: 5_000, window: 1 },
};

async function measure(link, { count, window }) {
  let answer;
  link.listen((message) => answer(message));
  const want = String(window).padEnd(64);
  const rounds = [];
  for (let round = 0; round < 6; round++) {
    const start = performance.now();
    for (let sent = 0; sent < count; sent += window) {
      const acked = new Promise((resolve) => (answer = resolve));
      for (let i = 1; i < window; i++) link.send(MORE);
      link.send(LAST);
      const got = await acked;
      if (got !== want) throw new Error(`got ${got}, want ${want}`);
    }
    if (round > 0) rounds.push(((performance.now() - start) * 1e6) / count);
  }
  link.close();
  return Math.round(rounds.sort((a, b) => a - b)[2]);
}

const [choice, ...names] = process.argv.slice(2);
const transport = transports[choice];
if (!transport) throw new Error("usage: processes.mjs niso|fork [workload...]");

if (names[0] === "--child") {
  serve(await transport.toParent());
} else {
  const result = {};
  for (const name of names.length > 0 ? names : Object.keys(workloads)) result[name] = await measure(await transport.toChild(), workloads[name]);
  console.log(JSON.stringify(result));
}
