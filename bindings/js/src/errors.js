// What becomes of an exception that no script catches.

/** @import { PlatformObject } from "./objects.js" */
/** @import { Realm } from "./realm.js" */
/** @import { ErrorDetails } from "../types/install.js" */

import { host } from "./agent.js";
import * as calls from "./calls.gen.js";
import * as kinds from "./kinds.gen.js";
import { borrow, find } from "./objects.js";

/** sobek puts one more number in parentheses after the column. quickjs-ng gives line 0 for bytecode, such as the binding's own. */
const FRAME = /^\s*at (?:.*? \()?(.+?):([1-9]\d*):(\d+)(?:\(\d+\))?\)?$/;

/**
 * It may run a script's getters, and survives their throwing.
 * https://html.spec.whatwg.org/multipage/webappapis.html#extract-error
 * @param {any} error
 * @returns {ErrorDetails}
 */
export function describeError(error) {
  const details = { message: "Uncaught exception", filename: "", lineno: 0, colno: 0 };
  try {
    details.message = `Uncaught ${String(error)}`;
    for (const line of String(error?.stack).split("\n")) {
      const [, filename, lineno, colno] = FRAME.exec(line) ?? [];
      if (filename && !filename.startsWith(host.sourcePrefix)) return { ...details, filename, lineno: +lineno, colno: +colno };
    }
  } catch {
    // What is known so far will have to do.
  }
  return details;
}

/**
 * https://html.spec.whatwg.org/multipage/webappapis.html#report-an-exception
 * @param {Realm} realm
 * @param {unknown} error
 * @param {Partial<ErrorDetails>} [known]
 */
export function reportException(realm, error, known) {
  const { scope } = realm;
  const details = { ...describeError(error), ...known };
  if (scope.kind === kinds.PlainGlobalScope) return realm.reportToHost(error, details);
  const init = { bubbles: false, cancelable: true, composed: false, ...details, error };
  const event = calls.ErrorEvent_new(realm, realm.createWrapper(kinds.ErrorEvent), "error", init);
  (scope.is(kinds.Window) ? calls.Window_reportException : calls.WorkerGlobalScope_reportException)(scope, event);
}

/** The core's call, for an error that no listener handled. @param {number} targetHandle @param {number} eventHandle */
export function reportUnhandled(targetHandle, eventHandle) {
  const realm = find(targetHandle)?.realm;
  if (!realm) return;
  const event = /** @type {PlatformObject} */ (borrow(realm, eventHandle));
  realm.reportToHost(calls.ErrorEvent_get_error(event), detailsOf(event));
}

/** @param {PlatformObject} event @returns {ErrorDetails} */
export function detailsOf(event) {
  return {
    message: calls.ErrorEvent_get_message(event),
    filename: calls.ErrorEvent_get_filename(event),
    lineno: calls.ErrorEvent_get_lineno(event),
    colno: calls.ErrorEvent_get_colno(event),
  };
}

/** @param {PlatformObject} self @param {unknown} error */
export function reportError(self, error) {
  self.realm.reportException(error);
}
