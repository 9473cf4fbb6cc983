// Times the life of a worker that answers once, on any module shaped like node:worker_threads.
//   node worker-start.mjs MODULE
// Prints one JSON object with the processor time of one such worker, on all threads together.
import { once } from "node:events";

const WARM_UPS = 3;
const WORKERS = 30;
const { Worker, isMainThread, parentPort } = await import(process.argv[2]);

async function runWorkers(count) {
  for (let n = 0; n < count; n++) await once(new Worker(new URL(import.meta.url), { argv: [process.argv[2]] }), "exit");
}

if (isMainThread) {
  await runWorkers(WARM_UPS);
  const before = process.cpuUsage();
  await runWorkers(WORKERS);
  const { user, system } = process.cpuUsage(before);
  console.log(JSON.stringify({ "starting a worker, ms": (user + system) / 1000 / WORKERS }));
} else {
  parentPort.postMessage("ready");
}
