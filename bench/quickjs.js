// The workloads of quickjs.c, on niso's Worker if it is installed, and else on QuickJS's own.
import * as os from "os";

const ROUNDS = 6;
const worker = globalThis.Worker ? new Worker("bench/quickjs-worker.js", { type: "module" }) : new os.Worker("./quickjs-worker.js");

/** Each resolves once so many messages have been answered for. @type {Record<string, (count: number) => Promise<void>>} */
const workloads = {
  "stream-thread": (count) =>
    new Promise((resolve, reject) => {
      worker.onmessage = ({ data }) => (data.sequence === count - 1 ? resolve() : reject(new Error("out of order")));
      for (let sequence = 0; sequence < count; sequence++) worker.postMessage({ sequence, answer: sequence === count - 1 });
    }),
  "roundtrip-thread": (count) =>
    new Promise((resolve, reject) => {
      let sequence = 0;
      worker.onmessage = ({ data }) => {
        if (data.sequence !== sequence++) reject(new Error("out of order"));
        else if (sequence === count) resolve();
        else worker.postMessage({ sequence, answer: true });
      };
      worker.postMessage({ sequence, answer: true });
    }),
};

const figures = {};
for (const [name, count] of [["stream-thread", 20000], ["roundtrip-thread", 4000]]) {
  const rounds = [];
  for (let round = 0; round < ROUNDS; round++) {
    const start = performance.now();
    await workloads[name](count);
    rounds.push(((performance.now() - start) * 1e6) / count);
  }
  figures[name] = rounds.slice(1).sort((a, b) => a - b)[ROUNDS / 2 - 1];
}
worker.onmessage = null;
console.log(JSON.stringify(figures));
