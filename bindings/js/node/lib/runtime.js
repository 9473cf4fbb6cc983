// What ../load.cjs has found: the addon, and the runtime's own messaging as it was before anything of niso's could replace it.

/** @import threads from "node:worker_threads" */

/**
 * @typedef {import("./engine.js").NativeEngine & {
 *   connect(callbacks: unknown[], shared: Float64Array, turn: () => void, afterBatch: () => void): import("../../src/agent.js").Native,
 *   getCodeCache(): Buffer | undefined, setCodeCache(bytes: Buffer): void }} Addon
 */

/**
 * @typedef {object} Loader
 * @property {(name: string) => any} load
 * @property {{ CustomEvent: any, Event: any, EventTarget: any, structuredClone: any, threads: Omit<typeof threads, "workerData"> & Record<string, any> }} original
 * @property {Addon} [addon]
 * @property {string} [addonPath]
 * @property {import("node:vm").Script} [script] The binding.
 */

export const { addon, addonPath, original, script } = /** @type {Required<Loader>} */ (Reflect.get(process, Symbol.for("niso")));

export const isBun = "Bun" in globalThis;
export const isDeno = "Deno" in globalThis;
export const isNode = !isBun && !isDeno;

/** For the runtime's modules that few programs need of niso, and that every worker would otherwise have to load. */
export const builtin = process.getBuiltinModule;

/** The path of one of the package's CommonJS entries. @param {string} name */
export const entryPath = (name) => builtin("node:path").join(addonPath, `../../../bindings/js/node/cjs/${name}.cjs`);
