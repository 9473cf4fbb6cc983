// "niso/worker_threads": node:worker_threads over niso. docs/worker_threads.md lists the differences.

export * from "./exports.js";
export * as default from "./exports.js";
