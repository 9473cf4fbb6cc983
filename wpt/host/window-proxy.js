// A window sees every other window through a proxy of its own. The proxy follows navigations,
// applies the same-origin policy, and knows whose script calls postMessage through it.

/** @import { BrowsingContext } from "./browsing-context.js" */
/** @import { Global } from "./types.js" */
/** @import { WindowScope } from "./window.js" */

const crossOriginMembers = new Set(["close", "closed", "frames", "length", "opener", "parent", "postMessage", "self", "top", "window"]);
/** @type {Set<string | symbol>} What the language probes on any object. */
const crossOriginAbsent = new Set(["then", Symbol.toStringTag, Symbol.hasInstance, Symbol.isConcatSpreadable]);

/** @type {WeakMap<object, BrowsingContext>} Of each global and each proxy. */
const contexts = new WeakMap();

/** @type {Global | undefined} */
let caller;

/** The global whose script is calling another window's postMessage, if one is. */
export const incumbent = () => caller;

/** The proxies through which one window sees the others. */
export class WindowProxies {
  #viewer;
  /** @type {WeakMap<BrowsingContext, object>} */
  #proxies = new WeakMap();

  /** @param {WindowScope} viewer */
  constructor(viewer) {
    this.#viewer = viewer;
  }

  /** Makes the viewer's global known to the other windows. */
  register() {
    contexts.set(this.#viewer.global, this.#viewer.context);
  }

  /** @param {BrowsingContext} context */
  of(context) {
    if (context === this.#viewer.context) return this.#viewer.global;
    const proxy = this.#proxies.get(context) ?? this.#create(context);
    this.#proxies.set(context, proxy);
    return proxy;
  }

  /**
   * Translates a global, or another window's proxy, for the viewer. Other values stay as they are.
   * @param {any} value
   */
  ofGlobal(value) {
    const context = contexts.get(value);
    return context ? this.of(context) : value;
  }

  /**
   * HTML's "same origin-domain".
   * @param {WindowScope} other
   */
  mayAccess(other) {
    const viewer = this.#viewer;
    if (viewer.domain === null && other.domain === null) return viewer.identity.origin === other.identity.origin;
    const scheme = (/** @type {WindowScope} */ window) => window.identity.origin.split(":")[0];
    return viewer.domain === other.domain && scheme(viewer) === scheme(other);
  }

  /** @param {BrowsingContext} context */
  #create(context) {
    const viewer = this.#viewer;
    /** @param {string | symbol} key */
    const reach = (key, allowedAcrossOrigins = false) => {
      if (allowedAcrossOrigins || this.mayAccess(context.window)) return context.window.global;
      throw new viewer.builtins.DOMException(`${String(key)} of a cross-origin window is not accessible.`, "SecurityError");
    };
    /** @param {string | symbol} key */
    const isPublic = (key) => typeof key === "string" && (crossOriginMembers.has(key) || Object.hasOwn(context.window.frames, key));
    /** @param {unknown[]} args */
    const postMessage = (...args) => {
      const outer = caller;
      caller = viewer.global;
      try {
        return context.window.global.postMessage(...args);
      } finally {
        caller = outer;
      }
    };

    const proxy = new Proxy(Object.create(null), {
      get: (_, key) => {
        if (key === "postMessage") return postMessage;
        if (crossOriginAbsent.has(key) && !this.mayAccess(context.window)) return undefined;
        return this.ofGlobal(reach(key, isPublic(key))[key]);
      },
      set: (_, key, value) => Reflect.set(reach(key, key === "location"), key, value),
      has: (_, key) => key in reach(key, isPublic(key)),
      deleteProperty: (_, key) => Reflect.deleteProperty(reach(key), key),
      getPrototypeOf: () => (this.mayAccess(context.window) ? Object.getPrototypeOf(context.window.global) : null),
    });
    contexts.set(proxy, context);
    context.alias(proxy);
    return proxy;
  }
}
