import { parse } from "parse5";
import { alreadyStarted } from "./elements.js";
import { isModule, runScriptElement } from "./scripts.js";

/** @import { DefaultTreeAdapterMap as Tree } from "parse5" */
/** @import { WindowScope } from "./window.js" */

/**
 * Builds a window's document in source order, and runs each script when it is reached. All of it
 * is one task, so that no frame or message gets in between two scripts in some runs and not in others.
 * @param {WindowScope} window
 * @param {string} html
 */
export async function parseInto(window, html) {
  if (html === "") return;
  const { document } = window;
  /** @type {(() => Promise<void>)[]} */
  const deferred = [];

  /** @type {(parent: any, node: Tree["childNode"]) => Promise<void>} */
  async function insert(parent, node) {
    if ("value" in node) parent.append(node.value);
    if (!("tagName" in node) || !window.active) return;
    const element = document.createElement(node.tagName);
    const isScript = node.tagName === "script";
    if (isScript) element[alreadyStarted] = true;
    for (const { name, value } of node.attrs) window.guard(() => element.setAttribute(name, value));
    window.guard(() => parent.appendChild(element));
    for (const child of node.childNodes) await insert(element, child);
    if (!isScript) return;

    const run = async () => {
      await runScriptElement(window, element, (node.sourceCodeLocation?.startTag?.endLine ?? 1) - 1);
      await window.agent.engine.microtasksDone();
    };
    if (isModule(element)) deferred.push(run);
    else await run();
  }

  document.documentElement.remove();
  for (const node of parse(html, { sourceCodeLocationInfo: true }).childNodes) await insert(document, node);
  for (const run of deferred) await run();
}
