// window.postMessage. https://html.spec.whatwg.org/multipage/web-messaging.html#posting-messages

/** @import { Realm } from "./realm.js" */

import { native } from "./agent.js";
import * as calls from "./calls.gen.js";
import { withStreamsOf } from "./codec.js";
import * as kinds from "./kinds.gen.js";
import { PlatformObject, adopt, recordOf, setHearsOtherThreads } from "./objects.js";
import { post, sendToWindow } from "./posting.js";
import { weakRefTo } from "./weak.js";

/** @type {Map<number, WeakRef<Realm>>} The windows of this thread, by id. */
const realms = new Map();
const finalizer = new FinalizationRegistry((/** @type {number} */ id) => realms.delete(id));

/** Makes a realm's global its window. @param {Realm} realm */
export function createWindow(realm) {
  const window = adopt(kinds.Window, realm, native.window_create_window(realm.dom), realm.global);
  const id = (window.kept.id = calls.Window_get_id(window));
  setHearsOtherThreads(window, false);
  realms.set(id, weakRefTo(realm));
  finalizer.register(realm, id);
  return window;
}

/**
 * A script sees a window of its own thread as itself, or as what the embedder puts in its place.
 * @param {Realm} realm @param {object | null} source
 */
export function windowForSource(realm, source) {
  const record = recordOf(source);
  const sender = record?.kind === kinds.WindowProxy && realms.get(calls.WindowProxy_get_id(record))?.deref();
  return sender ? (realm.options.windowProxy?.(sender.global) ?? sender.global) : source;
}

/** @param {PlatformObject} self @param {unknown} message @param {string} targetOrigin @param {readonly object[]} transfer */
export function postToWindow(self, message, targetOrigin, transfer) {
  const sender = recordOf(self.realm.options.incumbent?.())?.realm ?? self.realm;
  const id = self.kept.id ?? calls.WindowProxy_get_id(self);
  const handle = native.window_proxy_find_window(sender.dom, id);
  try {
    // The core's proxy is the sender's, while errors belong to the realm of the window.
    const proxy = new PlatformObject(kinds.WindowProxy, self.realm, handle, self.wrapper);
    calls.WindowProxy_checkTargetOrigin(proxy, targetOrigin);
    withStreamsOf(sender, () => post(proxy, message, transfer, sendToWindow(targetOrigin), sender.agentCluster));
  } finally {
    native.release(handle);
  }
}

/** @param {PlatformObject} self @param {unknown} message @param {{ targetOrigin: string, transfer: readonly object[] }} options */
export function postToWindowWithOptions(self, message, options) {
  postToWindow(self, message, options.targetOrigin, options.transfer);
}
