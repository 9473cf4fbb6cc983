/** @import { Scope } from "./scope.js" */

/**
 * fetch and Response, for text from the test origins. There are no headers and no CORS.
 * @param {Scope} scope
 */
export function fetchInterfaces(scope) {
  const { Blob } = scope.agent.engine.web;
  const { JSON, Promise, TypeError } = scope.builtins;

  class Response {
    #body;
    /** @param {any} body */
    constructor(body = "", { status = 200 } = {}) {
      this.#body = new Blob([body]);
      this.status = status;
      this.ok = status >= 200 && status < 300;
    }
    arrayBuffer() {
      return this.#body.arrayBuffer();
    }
    text() {
      return this.#body.text();
    }
    async json() {
      return JSON.parse(await this.text());
    }
  }

  /** @param {unknown} url */
  function fetch(url, { method = "GET", body = "" } = {}) {
    const { status, body: text } = scope.agent.fetch(scope.resolve(url).href, method, String(body));
    return new Promise((/** @type {Function} */ resolve, /** @type {Function} */ reject) =>
      scope.queueTask(() => (status ? resolve(new Response(text, { status })) : reject(new TypeError(text)))),
    );
  }

  return { Response, fetch };
}
