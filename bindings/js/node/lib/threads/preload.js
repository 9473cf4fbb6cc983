// Has a module loaded into each worker ahead of its own code, whatever its `env` and `execArgv`, and without its seeing that.

/** @import { WorkerOptions } from "node:worker_threads" */

/** @type {string | undefined} */
let preloaded;
/** @type {Set<string>} The flags of this thread's that Node refuses for a worker, since they are about the whole process. */
const refused = new Set();

/** @param {string} path */
export const preloadInWorkers = (path) => void (preloaded = path);

function inheritedFlags() {
  const flags = process.execArgv;
  const isOperand = (/** @type {number} */ index) => !flags[index].startsWith("-") && refused.has(flags[index - 1]) && !flags[index - 1].includes("=");
  return flags.filter((flag, index) => !refused.has(flag) && !isOperand(index));
}

/**
 * @template T
 * @param {WorkerOptions} options
 * @param {(changes: WorkerOptions, shownFlags?: string[]) => T} start Also gets what the worker's process.execArgv is to be, if that has to be set.
 */
export function withPreload({ execArgv }, start) {
  if (preloaded === undefined || (execArgv && !Array.isArray(execArgv))) return start({}); // the second is an error of Node's
  const attempt = () => start({ execArgv: ["--require", /** @type {string} */ (preloaded), ...(execArgv ?? inheritedFlags())] }, (execArgv ?? process.execArgv).map(String));
  try {
    return attempt();
  } catch (/** @type {any} */ error) {
    if (execArgv || error?.code !== "ERR_WORKER_INVALID_EXEC_ARGV") throw error;
    // Node has no list of such flags, but its error names them.
    const named = `${error.message}, `;
    for (const flag of process.execArgv) if (named.includes(` ${flag}, `)) refused.add(flag);
    return attempt();
  }
}
