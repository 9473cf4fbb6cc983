/** @import { Scope } from "./scope.js" */

/**
 * AbortController and AbortSignal, on niso's EventTarget.
 * @param {Scope} scope
 */
export function abortInterfaces(scope) {
  const { EventTarget, DOMException } = scope.builtins;
  /** @type {WeakMap<object, unknown>} */
  const reasons = new WeakMap();

  class AbortSignal extends EventTarget {
    /** @param {unknown} [reason] */
    static abort(reason) {
      const controller = new AbortController();
      controller.abort(reason);
      return controller.signal;
    }
    get aborted() {
      return reasons.has(this);
    }
    get reason() {
      return reasons.get(this);
    }
  }
  scope.realm.defineHandler(AbortSignal.prototype, "onabort");

  class AbortController {
    signal = new AbortSignal();
    /** @param {unknown} reason */
    abort(reason = new DOMException("The operation was aborted.", "AbortError")) {
      if (this.signal.aborted) return;
      reasons.set(this.signal, reason);
      scope.fire(this.signal, "abort");
    }
  }

  return { AbortController, AbortSignal };
}
