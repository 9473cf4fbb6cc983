import { newOpaqueOrigin, siteOf } from "./origins.js";
import { WindowScope } from "./window.js";

/** @import { Agent } from "./agent.js" */
/** @import { Identity, Resource } from "./types.js" */

/**
 * @typedef {object} Relations
 * @property {WindowScope} [parent] The window that holds the frame.
 * @property {WindowScope} [opener] The window that opened the popup.
 * @property {string} [name]
 * @property {boolean} [sandboxed] Whether each document gets an opaque origin.
 * @property {() => void} [onLoad]
 */

/** @type {Resource} */
const blank = { status: 200, headers: {}, body: "" };

/** A page, frame or popup: the place where one window follows another. */
export class BrowsingContext {
  closed = false;
  /** @type {object[]} */
  #proxies = [];

  /**
   * There is no initial about:blank document: the first window is already that of `url`, so a
   * handler that the creator sets on it stays, as it does where a browser reuses the window.
   * @param {Agent} agent
   * @param {string} url
   * @param {Relations} relations
   */
  constructor(agent, url, relations = {}) {
    this.agent = agent;
    this.relations = relations;
    this.window = this.#open(url);
  }

  /** @param {string} url */
  navigate(url) {
    this.agent.engine.queueTask(() => {
      if (this.closed) return;
      this.window.destroy();
      this.window = this.#open(url);
      for (const proxy of this.#proxies) this.window.realm.alias(proxy);
    });
  }

  /**
   * Makes niso take a proxy for the current window, now and after each navigation.
   * @param {object} proxy
   */
  alias(proxy) {
    this.#proxies.push(proxy);
    this.window.realm.alias(proxy);
  }

  close() {
    this.closed = true;
    this.window.destroy();
  }

  /** @param {string} url */
  #open(url) {
    const isBlank = /^(about|javascript):/.test(url);
    const resource = isBlank ? blank : this.agent.fetch(url);
    const window = new WindowScope(this, this.#identify(isBlank ? "about:blank" : url, resource));
    window.queueTask(() => window.load(resource.status === 200 ? resource.body : ""));
    return window;
  }

  /**
   * @param {string} url
   * @param {Resource} resource
   * @returns {Identity}
   */
  #identify(url, { status, headers }) {
    const { parent, opener, sandboxed } = this.relations;
    const creator = (parent ?? opener)?.identity;
    const inherited = url === "about:blank" ? creator : undefined;
    let origin = inherited?.origin ?? new this.agent.engine.web.URL(url).origin;
    if (sandboxed || origin === "null" || status === 0) origin = newOpaqueOrigin(this.agent);

    // There is no permissions policy, so every frame of an isolated page is isolated too.
    const isolated = (parent?.identity ?? inherited)?.isolated ?? (url.startsWith("https:") && asksForIsolation(headers));
    const agentCluster = isolated ? `isolated ${origin}` : siteOf(origin);
    return { url, baseURL: inherited?.baseURL ?? url, origin, isolated, agentCluster };
  }
}

/** @param {Record<string, string>} headers */
function asksForIsolation(headers) {
  return (
    headers["cross-origin-opener-policy"] === "same-origin" &&
    ["require-corp", "credentialless"].includes(headers["cross-origin-embedder-policy"])
  );
}
