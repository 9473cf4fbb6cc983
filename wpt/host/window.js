import { BrowsingContext } from "./browsing-context.js";
import { createDocument } from "./document.js";
import { createLocation } from "./location.js";
import { parseInto } from "./parser.js";
import { Scope } from "./scope.js";
import { WindowProxies, incumbent } from "./window-proxy.js";

/** @import { Identity } from "./types.js" */

/** A window and its document. */
export class WindowScope extends Scope {
  /** @type {BrowsingContext[]} */
  frames = [];
  /** @type {string | null} What a script has set document.domain to. */
  domain = null;
  readyState = "loading";
  proxies = new WindowProxies(this);
  #markLoaded = () => {};
  /** @type {Promise<void>} Resolves after the load event, or when there will be none. */
  loaded = new Promise((resolve) => (this.#markLoaded = resolve));

  /**
   * @param {BrowsingContext} context
   * @param {Identity} identity
   */
  constructor(context, identity) {
    super(context.agent, identity, {
      scope: "Window",
      incumbent: () => incumbent() ?? this.global,
      windowProxy: (source) => this.proxies.ofGlobal(source),
    });
    this.context = context;
    this.proxies.register();
    this.cleanups.push(() => {
      for (const frame of this.frames.splice(0)) frame.close();
      this.#markLoaded();
    });
    this.realm.defineHandler(this.global, "onload");
    this.document = createDocument(this);
    this.#defineMembers();
  }

  /** @returns {BrowsingContext} */
  get top() {
    return this.context.relations.parent?.top ?? this.context;
  }

  /**
   * Parses the page, which runs its scripts, and fires load once its frames have loaded.
   * @param {string} html
   */
  async load(html) {
    await parseInto(this, html);
    if (!this.active) return;
    this.readyState = "interactive";
    this.fire(this.document, "DOMContentLoaded");
    for (let loading; (loading = this.frames.find((frame) => frame.window.readyState !== "complete")); ) {
      await loading.window.loaded;
    }
    this.queueTask(() => {
      this.readyState = "complete";
      this.fire(this.global, "load");
      this.context.relations.onLoad?.();
      this.#markLoaded();
    });
  }

  /**
   * Adds a frame, which scripts then find by index and by name.
   * @param {BrowsingContext} frame
   */
  addFrame(frame) {
    const index = this.frames.push(frame) - 1;
    Object.defineProperty(this.global, index, { configurable: true, get: () => this.proxies.of(this.frames[index]) });
    this.defineNamed(frame.relations.name, this.proxies.of(frame));
  }

  /** @param {BrowsingContext} frame */
  removeFrame(frame) {
    this.frames = this.frames.filter((other) => other !== frame);
    delete this.global[this.frames.length];
    frame.close();
  }

  /**
   * @param {string | null | undefined} name
   * @param {unknown} value
   */
  defineNamed(name, value) {
    if (name && !(name in this.global)) this.expose({ [name]: value });
  }

  #defineMembers() {
    const { agent, context, global, proxies } = this;
    const { parent, opener, name = "" } = context.relations;
    const { DOMException } = this.builtins;
    const location = createLocation(this, (url) => context.navigate(url));
    Object.defineProperties(global, {
      location: {
        get: () => location,
        set(url) {
          location.href = url;
        },
      },
      length: { configurable: true, get: () => this.frames.length },
      closed: { configurable: true, get: () => context.closed },
    });
    this.expose({
      name,
      window: global,
      frames: global,
      document: this.document,
      parent: parent ? proxies.of(parent.context) : global,
      top: parent ? proxies.of(this.top) : global,
      opener: opener ? proxies.of(opener.context) : null,
      open: (url = "") =>
        proxies.of(new BrowsingContext(agent, url === "" ? "about:blank" : this.resolve(url).href, { opener: this })),
      close: () => opener && this.queueTask(() => context.close()),
      Image: function Image() {
        return global.document.createElement("img");
      },
      // Tests of dedicated workers use it with instanceof.
      SharedWorker: class SharedWorker {
        constructor() {
          throw new DOMException("The page host has no shared workers.", "NotSupportedError");
        }
      },
    });
  }
}
