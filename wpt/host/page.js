import { Agent } from "./agent.js";
import { BrowsingContext } from "./browsing-context.js";

/** @import { Engine, PageJob } from "./types.js" */

/**
 * Loads a test page. The harness ends the process once it has the results.
 * @param {Engine} engine
 * @param {PageJob} job
 */
export function runPage(engine, { url, line, timeoutMultiplier }) {
  const agent = new Agent(engine, line);
  /** @param {string} message */
  const fail = (message) => agent.call({ finish: { status: "ERROR", message } });
  const { status, body } = agent.fetch(url);
  if (status !== 200) return void fail(body);

  const { window } = new BrowsingContext(agent, url);
  let hasHarness = false;
  const reporter = {
    timeoutMultiplier,
    progress: (/** @type {object} */ subtest) => agent.call({ progress: subtest }),
    finish: (/** @type {object} */ result) => agent.call({ finish: result }),
  };
  Object.defineProperty(window.global, Symbol.for("wpt.reporter"), {
    get() {
      hasHarness = typeof window.global.add_completion_callback === "function";
      return reporter;
    },
  });
  window.loaded.then(() => hasHarness || fail("the page did not load testharness.js and testharnessreport.js"));
  agent.call({ started: true });
}
