import { Agent } from "./agent.js";
import { Scope } from "./scope.js";

/** @import { Engine, WorkerJob } from "./types.js" */

/**
 * Runs a dedicated worker on this thread.
 * @param {Engine} engine
 * @param {WorkerJob} job
 */
export async function runWorker(engine, { identity, line, text, type, ticket }) {
  /** @type {Scope} */
  const scope = new Scope(new Agent(engine, line), identity, {
    scope: "Worker",
    ticket,
    type,
    url: identity.url,
    resolveURL: (url) => scope.resolve(url).href,
    loadScript: (url) => scope.compile(scope.fetchScript(url)),
    onClose: close,
  });

  function close() {
    scope.active = false;
    engine.queueTask(() => {
      scope.destroy();
      engine.exitThread();
    });
  }

  class WorkerNavigator {}

  scope.expose({ WorkerNavigator, navigator: new WorkerNavigator() });
  const run = text === null ? null : await prepare(scope, type, text).catch(() => null);
  if (!run) {
    scope.realm.scriptFailed();
    close();
    return;
  }
  scope.guard(run);
  await engine.microtasksDone();
  scope.realm.scriptDone();
}

/**
 * @param {Scope} scope
 * @param {string} type
 * @param {string} text
 */
async function prepare(scope, type, text) {
  const source = { url: scope.identity.url, text };
  return type === "module" ? scope.link(source) : scope.compile(source);
}
