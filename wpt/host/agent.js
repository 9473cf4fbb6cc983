/** @import { Engine, Resource } from "./types.js" */
/** @import { Scope } from "./scope.js" */

/** What the realms of one thread share: the engine, and the line to the harness. */
export class Agent {
  /** @type {Set<Scope>} */
  scopes = new Set();
  /** @type {Map<string, Blob>} */
  blobURLs = new Map();
  #line;
  #name;
  #lastID = 0;

  /**
   * @param {Engine} engine
   * @param {string} line
   */
  constructor(engine, line) {
    this.engine = engine;
    this.#line = engine.openLine(line);
    this.#name = line.slice(line.lastIndexOf("/") + 1);
    engine.onUnhandledRejection((reason, promise) => this.#rejected(reason, promise));
  }

  /**
   * Calls the harness and waits for its answer.
   * @param {object} call
   */
  call(call) {
    const { value, error } = JSON.parse(this.#line(JSON.stringify(call)));
    if (error) throw new Error(error);
    return value;
  }

  /**
   * @param {string} url An absolute URL.
   * @returns {Resource}
   */
  fetch(url, method = "GET", body = "") {
    return url.startsWith("data:") ? this.#decode(url) : this.call({ fetch: { url, method, body } });
  }

  /** Returns a string that no thread of this page has had before. */
  uniqueID() {
    return `${this.#name}-${++this.#lastID}`;
  }

  /**
   * @param {string} url
   * @returns {Resource}
   */
  #decode(url) {
    const { TextDecoder, atob } = this.engine.web;
    const parts = /^data:([^,]*?)(;base64)?,([^#]*)/i.exec(url);
    if (!parts) return { status: 0, headers: {}, body: "the data: URL has no comma" };
    const [, type, base64, escaped] = parts;
    const unescaped = escaped.replace(/%([0-9a-f]{2})/gi, (_, hex) => String.fromCharCode(parseInt(hex, 16)));
    const bytes = Uint8Array.from(base64 ? atob(unescaped) : unescaped, (char) => char.charCodeAt(0));
    return { status: 200, headers: { "content-type": type || "text/plain" }, body: new TextDecoder().decode(bytes) };
  }

  /**
   * @param {unknown} reason
   * @param {Promise<unknown>} promise
   */
  #rejected(reason, promise) {
    // The host's own promises, such as fetch's, reject into the first realm: the page or the worker.
    const scopes = [...this.scopes];
    const owner = scopes.find((scope) => promise instanceof scope.builtins.Promise) ?? scopes[0];
    owner?.realm.reportRejection(promise, reason);
  }
}
