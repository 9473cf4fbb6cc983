import { BrowsingContext } from "./browsing-context.js";
import { attributeChanged, connected, disconnected } from "./nodes.js";
import { runScriptElement } from "./scripts.js";

/** @import { nodeClasses } from "./nodes.js" */
/** @import { WindowScope } from "./window.js" */

/** Set by the parser on a script element, which it runs itself. */
export const alreadyStarted = Symbol("alreadyStarted");

/**
 * The elements that do something, by tag.
 * @param {WindowScope} window
 * @param {ReturnType<typeof nodeClasses>["Element"]} Element
 * @returns {Map<string, typeof Element>}
 */
export function elementClasses(window, Element) {
  class Body extends Element {}
  for (const name of ["onload", "onerror", "onmessage", "onmessageerror"]) {
    Object.defineProperty(Body.prototype, name, {
      get: () => window.global[name],
      set(handler) {
        window.global[name] = handler;
      },
    });
  }

  class Script extends Element {
    [alreadyStarted] = false;

    [connected]() {
      if (this[alreadyStarted]) return;
      this[alreadyStarted] = true;
      const run = () => void runScriptElement(window, this);
      if (this.getAttribute("src") === null) run();
      else window.queueTask(run);
    }
  }

  class Frame extends Element {
    /** @type {BrowsingContext | null} */
    #context = null;

    get contentWindow() {
      return this.#context && window.proxies.of(this.#context);
    }
    get contentDocument() {
      const content = this.#context?.window;
      return content && window.proxies.mayAccess(content) ? content.document : null;
    }
    get #url() {
      return window.resolve(this.getAttribute("src") || "about:blank").href;
    }

    [connected]() {
      if (!window.active) return;
      this.#context = new BrowsingContext(window.agent, this.#url, {
        parent: window,
        name: this.getAttribute("name") ?? "",
        sandboxed: window.context.relations.sandboxed || this.getAttribute("sandbox")?.includes("allow-same-origin") === false,
        onLoad: () => window.fire(this, "load"),
      });
      window.addFrame(this.#context);
      super[connected]();
    }
    [disconnected]() {
      if (this.#context) window.removeFrame(this.#context);
      this.#context = null;
    }
    /** @type {(name: string, value: string | null) => void} */
    [attributeChanged](name, value) {
      if (name === "src") this.#context?.navigate(this.#url);
      super[attributeChanged](name, value);
    }
  }

  return new Map(Object.entries({ body: Body, script: Script, iframe: Frame }));
}
