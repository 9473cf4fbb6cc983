// The events for promises that are rejected with no handler. The embedder's engine says which those are.
// https://html.spec.whatwg.org/multipage/webappapis.html#unhandled-promise-rejections

/** @import { PlatformObject } from "./objects.js" */
/** @import { Realm } from "./realm.js" */

import { native } from "./agent.js";
import * as calls from "./calls.gen.js";
import { describeError } from "./errors.js";
import * as kinds from "./kinds.gen.js";
import { adopt } from "./objects.js";

/**
 * The core sees a plain event.
 * @param {Realm} realm @param {object} wrapper @param {string} type
 * @param {{ bubbles?: boolean, cancelable: boolean, composed?: boolean, promise: object, reason: unknown }} init
 */
export function createRejectionEvent(realm, wrapper, type, { bubbles, cancelable, composed, promise, reason }) {
  const handle = native.event_new(realm.dom, type, [bubbles === true, cancelable, composed === true]);
  const event = adopt(kinds.PromiseRejectionEvent, realm, handle, wrapper);
  Object.assign(event.kept, { promise, reason });
  return event;
}

export const getPromise = (/** @type {PlatformObject} */ self) => self.kept.promise;
export const getRejectionReason = (/** @type {PlatformObject} */ self) => self.kept.reason;

/** Returns false if a listener cancelled it. @param {Realm} realm @param {string} type @param {object} promise @param {unknown} reason */
function fire(realm, type, promise, reason) {
  if (realm.scope.kind === kinds.PlainGlobalScope) return true;
  const init = { cancelable: type === "unhandledrejection", promise, reason };
  return calls.EventTarget_fireEvent(realm.scope, createRejectionEvent(realm, realm.createWrapper(kinds.PromiseRejectionEvent), type, init));
}

/** @param {Realm} realm @param {object} promise @param {unknown} reason */
export function reportRejection(realm, promise, reason) {
  if (fire(realm, "unhandledrejection", promise, reason)) realm.reportToHost(reason, describeError(reason));
}

/** @param {Realm} realm @param {object} promise @param {unknown} reason */
export function reportRejectionHandled(realm, promise, reason) {
  fire(realm, "rejectionhandled", promise, reason);
}
