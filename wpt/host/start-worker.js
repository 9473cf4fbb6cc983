import { newOpaqueOrigin } from "./origins.js";

/** @import { WorkerRequest } from "../../bindings/js/types/install.js" */
/** @import { Scope } from "./scope.js" */

/**
 * The embedder's part of `new Worker`: fetches the script and starts a thread for it.
 * @param {Scope} owner
 * @param {WorkerRequest} request
 */
export function startWorker(owner, { url, type, ticket, onExit }) {
  const { agent } = owner;
  const { href, protocol, origin } = owner.resolve(url);
  const identity = { ...owner.identity, url: href, baseURL: href };
  if (protocol === "data:") identity.origin = newOpaqueOrigin(agent);

  /** @type {{ terminate(): void } | undefined} */
  let thread;
  let terminated = false;
  /** @param {string | null} text */
  const start = (text) => {
    if (terminated) onExit();
    else thread = agent.engine.startThread({ identity, line: agent.call({ openLine: true }), text, type, ticket }, onExit);
  };
  const terminate = () => {
    terminated = true;
    thread?.terminate();
  };

  const blob = agent.blobURLs.get(href);
  if (blob) {
    blob.text().then(start);
  } else if (protocol === "data:" || origin === identity.origin) {
    const { status, body } = agent.fetch(href);
    start(status === 200 ? body : null);
  } else {
    start(null);
  }
  return { terminate };
}
