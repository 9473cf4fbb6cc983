/** @import { WindowScope } from "./window.js" */

/** Called on a node when it has entered or left its document. */
export const connected = Symbol("connected");
export const disconnected = Symbol("disconnected");
/** Called on an element with the name and the new value, or null. */
export const attributeChanged = Symbol("attributeChanged");

const simpleSelector = /^([\w-]+|\*)?(?:#([\w-]+))?(?:\.([\w-]+))?$/;

/**
 * Just enough of a tree to find, add and remove elements. Each node is a niso EventTarget of its
 * own: events do not travel along the tree.
 * @param {WindowScope} window
 */
export function nodeClasses(window) {
  const { DOMException, EventTarget, Function } = window.builtins;

  class Node extends EventTarget {
    /** @type {Node | null} */
    parentNode = null;
    /** @type {Node[]} */
    childNodes = [];

    get firstChild() {
      return this.childNodes[0] ?? null;
    }
    /** @returns {Node | null} */
    get lastChild() {
      return this.childNodes.at(-1) ?? null;
    }
    /** @returns {boolean} */
    get isConnected() {
      return this.parentNode?.isConnected ?? false;
    }
    /** @returns {string} */
    get textContent() {
      return this.childNodes.map((child) => child.textContent).join("");
    }
    set textContent(text) {
      for (const child of [...this.childNodes]) child.remove();
      this.appendChild(new Text(text));
    }

    /** @param {Node} child */
    appendChild(child) {
      child.remove();
      child.parentNode = this;
      this.childNodes.push(child);
      if (this.isConnected) for (const node of subtree(child)) node[connected]();
      return child;
    }
    /** @param {(Node | string)[]} children */
    append(...children) {
      for (const child of children) this.appendChild(typeof child === "string" ? new Text(child) : child);
    }
    /** @param {Node} child */
    removeChild(child) {
      if (child.parentNode !== this) throw new DOMException("The node is not a child of this one.", "NotFoundError");
      this.childNodes.splice(this.childNodes.indexOf(child), 1);
      child.parentNode = null;
      if (this.isConnected) for (const node of subtree(child)) node[disconnected]();
      return child;
    }
    remove() {
      this.parentNode?.removeChild(this);
    }

    /** @param {string} selector @returns {Element[]} */
    querySelectorAll(selector) {
      const [, outer, inner] = /^(\S+) (.+)$/.exec(selector) ?? [];
      if (outer) return this.querySelectorAll(outer).flatMap((element) => element.querySelectorAll(inner));
      const parts = simpleSelector.exec(selector);
      if (!parts) throw new DOMException(`The page host does not understand the selector ${selector}.`, "NotSupportedError");
      const [, tag = "*", id, className] = parts;
      return subtree(this)
        .slice(1)
        .filter((node) => node instanceof Element)
        .filter((element) => tag === "*" || element.localName === tag.toLowerCase())
        .filter((element) => !id || element.getAttribute("id") === id)
        .filter((element) => !className || element.getAttribute("class")?.split(/\s+/).includes(className));
    }
    /** @param {string} selector */
    querySelector(selector) {
      return this.querySelectorAll(selector)[0] ?? null;
    }
    /** @param {string} tag */
    getElementsByTagName(tag) {
      return this.querySelectorAll(tag);
    }
    /** @param {string} className */
    getElementsByClassName(className) {
      return this.querySelectorAll(`.${className}`);
    }

    [connected]() {}
    [disconnected]() {}
  }

  /** @type {(node: Node) => Node[]} */
  const subtree = (node) => [node, ...node.childNodes.flatMap(subtree)];

  class Text extends Node {
    /** @param {unknown} data */
    constructor(data) {
      super();
      this.data = String(data);
    }
    get textContent() {
      return this.data;
    }
  }

  class Element extends Node {
    /** @type {Map<string, string>} */
    #attributes = new Map();

    /** @param {string} localName */
    constructor(localName) {
      super();
      this.localName = localName;
    }
    /** @param {string} name */
    getAttribute(name) {
      return this.#attributes.get(name) ?? null;
    }
    /** @type {(name: string, value: unknown) => void} */
    setAttribute(name, value) {
      this.#attributes.set(name, String(value));
      this[attributeChanged](name, String(value));
    }
    /** The harness of a frame draws its results with this. Nothing looks at where the text goes. @type {(where: string, text: string) => void} */
    insertAdjacentText(_where, text) {
      this.parentNode?.append(text);
    }
    /** @param {string} name */
    removeAttribute(name) {
      if (this.#attributes.delete(name)) this[attributeChanged](name, null);
    }

    /** @type {(name: string, value: string | null) => void} */
    [attributeChanged](name, value) {
      if (name.startsWith("on") && name in this) Reflect.set(this, name, value === null ? null : new Function("event", value));
    }
    [connected]() {
      window.defineNamed(this.getAttribute("id"), this);
    }
  }

  for (const name of ["onload", "onerror"]) window.realm.defineHandler(Element.prototype, name);
  const reflected = { id: "id", className: "class", name: "name", content: "content", type: "type", src: "src", sandbox: "sandbox" };
  for (const [property, attribute] of Object.entries(reflected)) {
    Object.defineProperty(Element.prototype, property, {
      get() {
        return this.getAttribute(attribute) ?? "";
      },
      set(value) {
        this.setAttribute(attribute, value);
      },
    });
  }

  return { Node, Text, Element };
}
