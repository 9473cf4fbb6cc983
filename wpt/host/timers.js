/** @import { Scope } from "./scope.js" */

/**
 * Timers that end with their realm and report exceptions to it.
 * @param {Scope} scope
 */
export function timers(scope) {
  const { engine } = scope.agent;
  /** @type {Map<number, () => void>} */
  const cancellers = new Map();
  let lastID = 0;

  /** @type {(repeat: boolean) => (handler: unknown, delay?: number, ...args: unknown[]) => number} */
  const starter =
    (repeat) =>
    (handler, delay = 0, ...args) => {
      const id = ++lastID;
      const schedule = () => cancellers.set(id, engine.setTimer(fire, Math.max(0, delay | 0)));
      const fire = () => {
        if (repeat && scope.active) schedule();
        else cancellers.delete(id);
        if (!scope.active) return;
        if (typeof handler === "function") scope.guard(() => handler.apply(scope.global, args));
        else scope.runScript({ url: scope.identity.url, text: String(handler) });
      };
      schedule();
      return id;
    };
  /** @param {number} id */
  const clear = (id) => {
    cancellers.get(id | 0)?.();
    cancellers.delete(id | 0);
  };

  return {
    setTimeout: starter(false),
    setInterval: starter(true),
    clearTimeout: clear,
    clearInterval: clear,
    queueMicrotask: (/** @type {() => void} */ callback) => engine.web.queueMicrotask(() => scope.guard(callback)),
  };
}
