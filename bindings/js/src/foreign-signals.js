// Hearing that a runtime's own AbortSignal has aborted. A runtime searches a signal's listeners each time one is added or
// removed, so all who wait for one signal share a single listener.

/** @type {WeakMap<object, { reactions: Set<() => void>, listener: () => void }>} By signal. */
const watches = new WeakMap();

/** @param {any} signal */
function watch(signal) {
  /** @type {Set<() => void>} */
  const reactions = new Set();
  function listener() {
    if (signal.aborted) reactions.forEach((react) => react()); // a script can dispatch the event too
  }
  signal.addEventListener("abort", listener, { capture: true });
  const made = { reactions, listener };
  watches.set(signal, made);
  return made;
}

/** @param {any} signal @param {() => void} react @returns {() => void} Stops waiting. */
export function onAbort(signal, react) {
  const { reactions, listener } = watches.get(signal) ?? watch(signal);
  reactions.add(react);
  return () => {
    const wasWaiting = reactions.delete(react);
    if (!wasWaiting || reactions.size > 0) return;
    watches.delete(signal);
    signal.removeEventListener("abort", listener, { capture: true });
  };
}
