// Unmodified Comlink calls into a worker, which calls back. Run it from the repository's root, after `npm ci`.
import * as Comlink from "../../node_modules/comlink/dist/esm/comlink.mjs";

const worker = new Worker("examples/quickjs/comlink-worker.js", { type: "module" });
const counter = Comlink.wrap(worker);
console.log("total", await counter.countTo(3, Comlink.proxy((step) => console.log("step", step))));
worker.terminate();
