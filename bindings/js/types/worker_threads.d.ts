// The layer has the shape of Node's own module, whose types come with @types/node.
export * from "node:worker_threads";
export { fromRuntimePort, isFallback, toRuntimePort } from "./index.js";
