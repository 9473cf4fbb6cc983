import { elementClasses } from "./elements.js";
import { nodeClasses } from "./nodes.js";

/** @import { WindowScope } from "./window.js" */

/** @type {Record<string, string>} */
const eventInterfaces = {
  customevent: "CustomEvent",
  event: "Event",
  events: "Event",
  htmlevents: "Event",
  messageevent: "MessageEvent",
};

/**
 * Returns a document with an empty head and body, which the parser replaces.
 * @param {WindowScope} window
 * @returns {any}
 */
export function createDocument(window) {
  const { Node, Text, Element } = nodeClasses(window);
  const elements = elementClasses(window, Element);

  class Document extends Node {
    URL = window.identity.url;
    baseURI = window.identity.baseURL;
    defaultView = window.global;
    cookie = "";

    get isConnected() {
      return true;
    }
    get readyState() {
      return window.readyState;
    }
    get location() {
      return window.global.location;
    }
    get domain() {
      return window.domain ?? window.resolve(window.identity.baseURL).hostname;
    }
    set domain(domain) {
      window.domain = String(domain);
    }
    get documentElement() {
      return this.firstChild;
    }
    get head() {
      return this.querySelector("head");
    }
    get body() {
      return this.querySelector("body");
    }

    /** @param {string} id */
    getElementById(id) {
      return this.querySelectorAll("*").find((element) => element.getAttribute("id") === id) ?? null;
    }
    /** @param {string} tag */
    createElement(tag) {
      const name = tag.toLowerCase();
      return new (elements.get(name) ?? Element)(name);
    }
    /** @param {string} _namespace @param {string} tag */
    createElementNS(_namespace, tag) {
      return this.createElement(tag);
    }
    /** @param {string} text */
    createTextNode(text) {
      return new Text(text);
    }
    /** @param {string} name */
    createEvent(name) {
      const known = eventInterfaces[name.toLowerCase()];
      if (!known) throw new window.builtins.DOMException(`${name} is not an event interface.`, "NotSupportedError");
      return window.realm.createEvent(known);
    }
  }

  const document = new Document();
  document.appendChild(document.createElement("html")).append(document.createElement("head"), document.createElement("body"));
  return document;
}
