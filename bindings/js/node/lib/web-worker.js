// The embedder of the standard Worker class on Node.

import { host } from "../../src/agent.js";
import { builtin, entryPath, isNode } from "./runtime.js";
import { startThread } from "./start-thread.js";

/** @param {import("../../types/install.js").WorkerRequest} request */
export function startWorker({ url, type, ticket, onExit }) {
  // Their own worker scopes use the very globals that niso's would replace.
  if (!isNode) {
    throw new DOMException("niso's standard Worker needs Node: use the one in niso/worker_threads", "NotSupportedError");
  }
  const base = builtin("node:url").pathToFileURL(`${process.cwd()}/`).href;
  if (!URL.canParse(url, base)) throw new DOMException(`new Worker: "${url}" is not a valid URL`, "SyntaxError");
  const workerData = { role: "worker", url: new URL(url, base).href, type, ticket };
  // A thread inherits its parent's flags, and Node refuses this one for a file.
  const execArgv = process.execArgv.some((flag) => flag.startsWith("--input-type")) ? [] : undefined;
  const thread = startThread(entryPath("thread"), { workerData, execArgv });
  thread.on("exit", onExit).on("error", host.reportUncaught);
  return thread;
}
