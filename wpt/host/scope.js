import { fetchInterfaces } from "./fetch.js";
import { fileInterfaces } from "./files.js";
import { serializeOrigin } from "./origins.js";
import { startWorker } from "./start-worker.js";
import { timers } from "./timers.js";

/** @import { ErrorDetails, InstallOptions } from "../../bindings/js/types/install.js" */
/** @import { Agent } from "./agent.js" */
/** @import { Identity, Source } from "./types.js" */

const builtinNames = ["DOMException", "Event", "EventTarget", "Function", "JSON", "Promise", "SyntaxError", "TypeError"];

/** A realm with niso installed in it, and what windows and workers have in common. */
export class Scope {
  /** False once the realm runs no more tasks. */
  active = true;
  /** @type {(() => void)[]} */
  cleanups = [];
  #context;
  /** @type {WeakMap<object, Partial<ErrorDetails>>} */
  #parseErrors = new WeakMap();

  /**
   * @param {Agent} agent
   * @param {Identity} identity
   * @param {InstallOptions} options Those that depend on the kind of scope.
   */
  constructor(agent, identity, options) {
    const { engine } = agent;
    this.agent = agent;
    this.identity = identity;
    this.#context = engine.createContext((specifier, referrer) => this.fetchScript(specifier, referrer));
    this.global = this.#context.global;
    this.expose(engine.web);
    this.realm = engine.install(this.global, {
      origin: identity.origin,
      shareMemory: identity.isolated,
      agentCluster: identity.agentCluster,
      startWorker: (request) => startWorker(this, request),
      onUncaught: (_error, { message, filename, lineno }) => engine.web.console.error(`${filename}:${lineno}: ${message}`),
      ...options,
    });
    /** @type {Record<string, any>} Kept apart, since tests replace and delete globals. */
    this.builtins = Object.fromEntries(builtinNames.map((name) => [name, this.global[name]]));
    if (!identity.isolated) delete this.global.SharedArrayBuffer;
    this.expose({
      ...timers(this),
      ...fileInterfaces(this),
      ...fetchInterfaces(this),
      self: this.global,
      origin: serializeOrigin(identity.origin),
      crossOriginIsolated: identity.isolated,
      // A WeakRef keeps its target until the task that made it has ended.
      TestUtils: { gc: () => new Promise((resolve) => engine.queueTask(() => resolve(engine.collectGarbage()))) },
    });
    agent.scopes.add(this);
  }

  /**
   * Defines globals that scripts may replace.
   * @param {object} members
   */
  expose(members) {
    for (const [name, value] of Object.entries(members)) {
      Object.defineProperty(this.global, name, { value, writable: true, configurable: true });
    }
  }

  /** @param {unknown} url */
  resolve(url, base = this.identity.baseURL) {
    try {
      return new this.agent.engine.web.URL(String(url), base);
    } catch {
      throw new this.builtins.DOMException(`${url} is not a valid URL.`, "SyntaxError");
    }
  }

  /**
   * @param {unknown} specifier
   * @returns {Source}
   */
  fetchScript(specifier, base = this.identity.baseURL) {
    const url = this.resolve(specifier, base).href;
    const { status, body } = this.agent.fetch(url);
    if (status !== 200) throw new this.builtins.DOMException(body, "NetworkError");
    return { url, text: body };
  }

  /**
   * Returns a function that runs a classic script, or throws this realm's SyntaxError.
   * @param {Source} source
   */
  compile(source) {
    try {
      return this.#context.compile(source);
    } catch (/** @type {any} */ { message, line }) {
      const error = new this.builtins.SyntaxError(message);
      this.#parseErrors.set(error, { filename: source.url, lineno: line, colno: 0 });
      throw error;
    }
  }

  /**
   * Resolves to a function that runs a module and reports its exception.
   * @param {Source} source
   */
  async link(source) {
    const evaluate = await this.#context.link(source);
    return () => void evaluate().catch((error) => this.report(error));
  }

  /** @param {Source} source */
  runScript(source) {
    this.guard(() => this.compile(source)());
  }

  /** @param {() => unknown} callback */
  guard(callback) {
    try {
      callback();
    } catch (error) {
      this.report(error);
    }
  }

  /** @param {any} error */
  report(error) {
    this.realm.reportException(error, this.#parseErrors.get(error));
  }

  /**
   * Fires a plain, trusted event.
   * @param {any} target
   * @param {string} type
   */
  fire(target, type) {
    this.realm.fire(target, new this.builtins.Event(type));
  }

  /** @param {() => void} task */
  queueTask(task) {
    this.agent.engine.queueTask(() => this.active && task());
  }

  /** Ends the realm, and with it its ports, frames and workers. */
  destroy() {
    if (!this.agent.scopes.delete(this)) return;
    this.active = false;
    this.realm.close();
    for (const cleanup of this.cleanups.splice(0)) cleanup();
  }
}
