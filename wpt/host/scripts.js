/** @import { WindowScope } from "./window.js" */

/** @typedef {{ getAttribute(name: string): string | null, textContent: string }} ScriptElement */

const classicType = /^((text|application)\/(java|ecma)script)?$/i;

/** @param {ScriptElement} element */
export const isModule = (element) => element.getAttribute("type") === "module";

/**
 * Fetches and runs a script element. A classic script has run by the time this returns.
 * @param {WindowScope} window
 * @param {ScriptElement} element
 */
export async function runScriptElement(window, element, lineOffset = 0) {
  if (!isModule(element) && !classicType.test(element.getAttribute("type") ?? "")) return;
  const src = element.getAttribute("src");
  let source;
  try {
    source = src === null ? { url: window.identity.url, text: element.textContent, lineOffset } : window.fetchScript(src);
  } catch (/** @type {any} */ error) {
    window.agent.engine.web.console.error(error.message);
    window.fire(element, "error");
    return;
  }
  if (isModule(element)) {
    await window.link(source).then(
      (run) => run(),
      (error) => window.report(error),
    );
  } else {
    window.runScript(source);
  }
  if (src !== null) window.fire(element, "load");
}
