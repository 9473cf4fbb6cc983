// Code generated from the IDL by `make generate`. DO NOT EDIT.
// Arguments are converted already, with records for platform objects. Results are what a script sees.
import { native } from "./agent.js";
import * as callbacks from "./callbacks.js";
import * as kinds from "./kinds.gen.js";
import * as objects from "./objects.js";

/** @import { PlatformObject } from "./objects.js" */
/** @import { Realm } from "./realm.js" */

/** @param {number} id @param {any} argument0 */
export function EventListener_invoke(id, argument0) {
  return void callbacks.invoke(id, "handleEvent", (realm) => [objects.borrow(realm, argument0)?.wrapper ?? null]);
}

/** @param {number} id @param {any} argument0 */
export function EventHandlerNonNull_invoke(id, argument0) {
  return void callbacks.invoke(id, "", (realm) => [objects.borrow(realm, argument0)?.wrapper ?? null]);
}

/** @param {Realm} realm @param {object} wrapper */
export function EventTarget_new(realm, wrapper) {
  try {
    const self = objects.adopt(kinds.EventTarget, realm, native.event_target_new(realm.dom), wrapper);
    return self;
  } catch (cause) {
    throw realm.failure(cause);
  }
}

/** @param {PlatformObject} self @param {string} type @param {object | null | undefined} callback @param {any} options */
export function EventTarget_addEventListener(self, type, callback, options) {
  try {
    native.event_target_add_event_listener(self.handle, type, callbacks.lend(self, callback), options && [options.capture, options.passive, options.once]);
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self @param {string} type @param {object | null | undefined} callback @param {PlatformObject} signal @param {any} options */
export function EventTarget_addEventListenerUntil(self, type, callback, signal, options) {
  try {
    native.event_target_add_event_listener_until(self.handle, type, callbacks.lend(self, callback), signal.handle, options && [options.capture, options.passive, options.once]);
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self @param {string} type @param {object | null | undefined} callback @param {any} options */
export function EventTarget_removeEventListener(self, type, callback, options) {
  try {
    native.event_target_remove_event_listener(self.handle, type, callbacks.idOf(self, callback), options && [options.capture]);
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self @param {PlatformObject} event @returns {any} */
export function EventTarget_dispatchEvent(self, event) {
  try {
    return native.event_target_dispatch_event(self.handle, event.handle);
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self @param {PlatformObject} event @returns {any} */
export function EventTarget_fireEvent(self, event) {
  try {
    return native.event_target_fire_event(self.handle, event.handle);
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self @param {string} type @returns {any} */
export function EventTarget_listenerCount(self, type) {
  try {
    return native.event_target_listener_count(self.handle, type);
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self @param {string} type */
export function EventTarget_removeAllListeners(self, type) {
  try {
    native.event_target_remove_all_listeners(self.handle, type);
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self @param {string} type @param {object | null | undefined} handler */
export function EventTarget_setEventHandler(self, type, handler) {
  try {
    native.event_target_set_event_handler(self.handle, type, callbacks.lend(self, handler));
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {Realm} realm @param {object} wrapper @param {string} type @param {any} eventInitDict */
export function Event_new(realm, wrapper, type, eventInitDict) {
  try {
    const self = objects.adopt(kinds.Event, realm, native.event_new(realm.dom, type, eventInitDict && [eventInitDict.bubbles, eventInitDict.cancelable, eventInitDict.composed]), wrapper);
    return self;
  } catch (cause) {
    throw realm.failure(cause);
  }
}

/** @param {PlatformObject} self @returns {any} */
export function Event_get_type(self) {
  try {
    return native.event_get_type(self.handle);
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self @returns {any} */
export function Event_get_target(self) {
  try {
    return objects.wrap(self.realm, native.event_get_target(self.handle), null);
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self @returns {any} */
export function Event_get_srcElement(self) {
  try {
    return objects.wrap(self.realm, native.event_get_src_element(self.handle), null);
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self @returns {any} */
export function Event_get_currentTarget(self) {
  try {
    return objects.wrap(self.realm, native.event_get_current_target(self.handle), null);
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self @returns {any} */
export function Event_composedPath(self) {
  try {
    return self.realm.array(native.event_composed_path(self.handle).map((/** @type {any} */ element) => objects.wrap(self.realm, element, null)));
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self @returns {any} */
export function Event_get_eventPhase(self) {
  try {
    return native.event_get_event_phase(self.handle);
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self */
export function Event_stopPropagation(self) {
  try {
    native.event_stop_propagation(self.handle);
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self @returns {any} */
export function Event_get_cancelBubble(self) {
  try {
    return native.event_get_cancel_bubble(self.handle);
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self @param {boolean} value */
export function Event_set_cancelBubble(self, value) {
  try {
    native.event_set_cancel_bubble(self.handle, value);
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self */
export function Event_stopImmediatePropagation(self) {
  try {
    native.event_stop_immediate_propagation(self.handle);
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self @returns {any} */
export function Event_get_bubbles(self) {
  try {
    return native.event_get_bubbles(self.handle);
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self @returns {any} */
export function Event_get_cancelable(self) {
  try {
    return native.event_get_cancelable(self.handle);
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self @returns {any} */
export function Event_get_returnValue(self) {
  try {
    return native.event_get_return_value(self.handle);
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self @param {boolean} value */
export function Event_set_returnValue(self, value) {
  try {
    native.event_set_return_value(self.handle, value);
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self */
export function Event_preventDefault(self) {
  try {
    native.event_prevent_default(self.handle);
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self @returns {any} */
export function Event_get_defaultPrevented(self) {
  try {
    return native.event_get_default_prevented(self.handle);
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self @returns {any} */
export function Event_get_composed(self) {
  try {
    return native.event_get_composed(self.handle);
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self @returns {any} */
export function Event_get_isTrusted(self) {
  try {
    return native.event_get_is_trusted(self.handle);
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self @returns {any} */
export function Event_get_timeStamp(self) {
  try {
    return native.event_get_time_stamp(self.handle);
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self @param {string} type @param {boolean} bubbles @param {boolean} cancelable */
export function Event_initEvent(self, type, bubbles, cancelable) {
  try {
    native.event_init_event(self.handle, type, bubbles, cancelable);
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self */
export function Event_uninitialize(self) {
  try {
    native.event_uninitialize(self.handle);
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {Realm} realm @param {object} wrapper @param {string} type @param {any} eventInitDict */
export function CustomEvent_new(realm, wrapper, type, eventInitDict) {
  try {
    const self = objects.adopt(kinds.CustomEvent, realm, native.custom_event_new(realm.dom, type, eventInitDict && [eventInitDict.bubbles, eventInitDict.cancelable, eventInitDict.composed, null]), wrapper);
    self.kept.detail = eventInitDict.detail;
    return self;
  } catch (cause) {
    throw realm.failure(cause);
  }
}

/** @param {PlatformObject} self @returns {any} */
export function CustomEvent_get_detail(self) {
  return "detail" in self.kept ? self.kept.detail : null;
}

/** @param {PlatformObject} self @param {string} type @param {boolean} bubbles @param {boolean} cancelable @param {unknown} detail */
export function CustomEvent_initCustomEvent(self, type, bubbles, cancelable, detail) {
  try {
    native.custom_event_init_custom_event(self.handle, type, bubbles, cancelable, null);
    self.kept.detail = detail;
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {Realm} realm @param {object} wrapper */
export function AbortController_new(realm, wrapper) {
  try {
    const self = objects.adopt(kinds.AbortController, realm, native.abort_controller_new(realm.dom), wrapper);
    return self;
  } catch (cause) {
    throw realm.failure(cause);
  }
}

/** @param {PlatformObject} self @returns {any} */
export function AbortController_get_signal(self) {
  if (self.kept.signal !== undefined) return self.kept.signal;
  try {
    return (self.kept.signal = objects.wrap(self.realm, native.abort_controller_get_signal(self.handle), kinds.AbortSignal));
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self @param {unknown} _reason */
export function AbortController_abort(self, _reason) {
  try {
    native.abort_controller_abort(self.handle, null);
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {Realm} realm @param {unknown} _reason @returns {any} */
export function AbortSignal_abort(realm, _reason) {
  try {
    return objects.wrap(realm, native.abort_signal_abort(realm.dom, null), kinds.AbortSignal);
  } catch (cause) {
    throw realm.failure(cause);
  }
}

/** @param {Realm} realm @param {number} milliseconds @returns {any} */
export function AbortSignal_timeout(realm, milliseconds) {
  try {
    return objects.wrap(realm, native.abort_signal_timeout(realm.dom, milliseconds), kinds.AbortSignal);
  } catch (cause) {
    throw realm.failure(cause);
  }
}

/** @param {Realm} realm @param {readonly (PlatformObject)[]} signals @returns {any} */
export function AbortSignal_any(realm, signals) {
  try {
    return objects.wrap(realm, native.abort_signal_any(realm.dom, signals?.length ? signals.map((/** @type {any} */ element) => element.handle) : null), kinds.AbortSignal);
  } catch (cause) {
    throw realm.failure(cause);
  }
}

/** @param {PlatformObject} self @returns {any} */
export function AbortSignal_get_aborted(self) {
  try {
    return native.abort_signal_get_aborted(self.handle);
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self @returns {any} */
export function AbortSignal_get_reason(self) {
  return "reason" in self.kept ? self.kept.reason : null;
}

/** @param {PlatformObject} self @returns {any} */
export function AbortSignal_get_reasonId(self) {
  try {
    return native.abort_signal_get_reason_id(self.handle);
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self @returns {any} */
export function AbortSignal_get_onabort(self) {
  try {
    return callbacks.byId(native.abort_signal_get_onabort(self.handle))?.value ?? null;
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self @param {object | null | undefined} value */
export function AbortSignal_set_onabort(self, value) {
  try {
    native.abort_signal_set_onabort(self.handle, callbacks.lend(self, value));
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self @param {Uint8Array} message @param {readonly (PlatformObject)[]} transfer */
export function MessagePort_send(self, message, transfer) {
  try {
    native.message_port_send(self.handle, message, transfer?.length ? transfer.map((/** @type {any} */ element) => element.handle) : null);
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self @param {Uint8Array} message @param {readonly (PlatformObject)[]} transfer @param {readonly (number)[]} attachments */
export function MessagePort_sendWithAttachments(self, message, transfer, attachments) {
  try {
    native.message_port_send_with_attachments(self.handle, message, transfer?.length ? transfer.map((/** @type {any} */ element) => element.handle) : null, attachments);
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self @param {readonly (Uint8Array)[]} segments @param {readonly (PlatformObject)[]} transfer @param {readonly (number)[]} attachments */
export function MessagePort_sendSegments(self, segments, transfer, attachments) {
  try {
    native.message_port_send_segments(self.handle, segments, transfer?.length ? transfer.map((/** @type {any} */ element) => element.handle) : null, attachments);
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self @param {Uint8Array} message @param {readonly (PlatformObject)[]} transfer @param {readonly (number)[]} owners */
export function MessagePort_handOver(self, message, transfer, owners) {
  try {
    native.message_port_hand_over(self.handle, message, transfer?.length ? transfer.map((/** @type {any} */ element) => element.handle) : null, owners);
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {Realm} realm @param {readonly (PlatformObject)[]} ports @returns {any} */
export function MessagePort_transferHere(realm, ports) {
  try {
    return realm.array(native.message_port_transfer_here(realm.dom, ports?.length ? ports.map((/** @type {any} */ element) => element.handle) : null).map((/** @type {any} */ element) => objects.wrap(realm, element, kinds.MessagePort)));
  } catch (cause) {
    throw realm.failure(cause);
  }
}

/** @param {PlatformObject} self @returns {any} */
export function MessagePort_export(self) {
  try {
    return native.message_port_export(self.handle);
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {Realm} realm @param {number} ticket @returns {any} */
export function MessagePort_import(realm, ticket) {
  try {
    return objects.wrap(realm, native.message_port_import(realm.dom, ticket), kinds.MessagePort);
  } catch (cause) {
    throw realm.failure(cause);
  }
}

/** @param {Realm} realm @param {number} ticket */
export function MessagePort_discardTicket(realm, ticket) {
  try {
    native.message_port_discard_ticket(realm.dom, ticket);
  } catch (cause) {
    throw realm.failure(cause);
  }
}

/** @param {Realm} realm @param {number} fd @returns {any} */
export function MessagePort_fromFd(realm, fd) {
  try {
    return objects.wrap(realm, native.message_port_from_fd(realm.dom, fd), kinds.MessagePort);
  } catch (cause) {
    throw realm.failure(cause);
  }
}

/** @param {PlatformObject} self @returns {any} */
export function MessagePort_toFd(self) {
  try {
    return native.message_port_to_fd(self.handle);
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {Realm} realm @param {number} fd @param {number} childFd @returns {any} */
export function MessagePort_describeFd(realm, fd, childFd) {
  try {
    return native.message_port_describe_fd(realm.dom, fd, childFd);
  } catch (cause) {
    throw realm.failure(cause);
  }
}

/** @param {Realm} realm @param {string} value @returns {any} */
export function MessagePort_fromParent(realm, value) {
  try {
    return objects.wrap(realm, native.message_port_from_parent(realm.dom, value), kinds.MessagePort);
  } catch (cause) {
    throw realm.failure(cause);
  }
}

/** @param {Realm} realm @param {string} path @param {any} options @returns {any} */
export function MessagePort_listen(realm, path, options) {
  try {
    return objects.wrap(realm, native.message_port_listen(realm.dom, path, options && [options.anyUser, options.maxMessageSize, options.maxConnections]), kinds.PortServer);
  } catch (cause) {
    throw realm.failure(cause);
  }
}

/** @param {Realm} realm @param {string} path @returns {any} */
export function MessagePort_connect(realm, path) {
  try {
    return objects.wrap(realm, native.message_port_connect(realm.dom, path), kinds.MessagePort);
  } catch (cause) {
    throw realm.failure(cause);
  }
}

/** @param {Realm} realm @param {string} path @param {number} timeoutMs @returns {any} */
export function MessagePort_connectWithin(realm, path, timeoutMs) {
  try {
    return objects.wrap(realm, native.message_port_connect_within(realm.dom, path, timeoutMs), kinds.MessagePort);
  } catch (cause) {
    throw realm.failure(cause);
  }
}

/** @param {Realm} realm @param {number} timeoutMs */
export function MessagePort_flush(realm, timeoutMs) {
  try {
    native.message_port_flush(realm.dom, timeoutMs);
  } catch (cause) {
    throw realm.failure(cause);
  }
}

/** @param {PlatformObject} self @returns {any} */
export function MessagePort_get_failure(self) {
  try {
    return native.message_port_get_failure(self.handle);
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self @returns {any} */
export function MessagePort_get_peerPid(self) {
  try {
    return native.message_port_get_peer_pid(self.handle);
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self @returns {any} */
export function MessagePort_get_disconnected(self) {
  try {
    return native.message_port_get_disconnected(self.handle);
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self @returns {any} */
export function MessagePort_get_peerPlace(self) {
  try {
    return native.message_port_get_peer_place(self.handle);
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self @returns {any} */
export function MessagePort_get_peerUid(self) {
  try {
    return native.message_port_get_peer_uid(self.handle);
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self @returns {any} */
export function MessagePort_get_bufferedAmount(self) {
  try {
    return native.message_port_get_buffered_amount(self.handle);
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self @param {number} mark */
export function MessagePort_watchDrain(self, mark) {
  try {
    native.message_port_watch_drain(self.handle, mark);
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self @param {number} mark @param {object} waiter */
export function MessagePort_addDrainWaiter(self, mark, waiter) {
  try {
    native.message_port_add_drain_waiter(self.handle, mark, callbacks.lend(self, waiter));
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self @param {object} waiter */
export function MessagePort_removeDrainWaiter(self, waiter) {
  try {
    native.message_port_remove_drain_waiter(self.handle, callbacks.idOf(self, waiter));
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {Realm} realm @param {number} bytes */
export function MessagePort_setQueueLimit(realm, bytes) {
  try {
    native.message_port_set_queue_limit(realm.dom, bytes);
  } catch (cause) {
    throw realm.failure(cause);
  }
}

/** @param {PlatformObject} self @returns {any} */
export function MessagePort_get_ondrain(self) {
  try {
    return callbacks.byId(native.message_port_get_ondrain(self.handle))?.value ?? null;
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self @param {object | null | undefined} value */
export function MessagePort_set_ondrain(self, value) {
  try {
    native.message_port_set_ondrain(self.handle, callbacks.lend(self, value));
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self */
export function MessagePort_start(self) {
  try {
    native.message_port_start(self.handle);
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self */
export function MessagePort_pause(self) {
  try {
    native.message_port_pause(self.handle);
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self @returns {any} */
export function MessagePort_receive(self) {
  try {
    return objects.wrap(self.realm, native.message_port_receive(self.handle), kinds.MessageEvent);
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self @param {number} timeoutMs @returns {any} */
export function MessagePort_wait(self, timeoutMs) {
  try {
    return native.message_port_wait(self.handle, timeoutMs);
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self */
export function MessagePort_close(self) {
  try {
    native.message_port_close(self.handle);
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self @returns {any} */
export function MessagePort_get_onmessage(self) {
  try {
    return callbacks.byId(native.message_port_get_onmessage(self.handle))?.value ?? null;
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self @param {object | null | undefined} value */
export function MessagePort_set_onmessage(self, value) {
  try {
    native.message_port_set_onmessage(self.handle, callbacks.lend(self, value));
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self @returns {any} */
export function MessagePort_get_onmessageerror(self) {
  try {
    return callbacks.byId(native.message_port_get_onmessageerror(self.handle))?.value ?? null;
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self @param {object | null | undefined} value */
export function MessagePort_set_onmessageerror(self, value) {
  try {
    native.message_port_set_onmessageerror(self.handle, callbacks.lend(self, value));
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self @returns {any} */
export function MessagePort_get_onclose(self) {
  try {
    return callbacks.byId(native.message_port_get_onclose(self.handle))?.value ?? null;
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self @param {object | null | undefined} value */
export function MessagePort_set_onclose(self, value) {
  try {
    native.message_port_set_onclose(self.handle, callbacks.lend(self, value));
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self */
export function PortServer_start(self) {
  try {
    native.port_server_start(self.handle);
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self @returns {any} */
export function PortServer_accept(self) {
  try {
    return objects.wrap(self.realm, native.port_server_accept(self.handle), kinds.MessagePort);
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self */
export function PortServer_close(self) {
  try {
    native.port_server_close(self.handle);
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self @returns {any} */
export function PortServer_get_onconnect(self) {
  try {
    return callbacks.byId(native.port_server_get_onconnect(self.handle))?.value ?? null;
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self @param {object | null | undefined} value */
export function PortServer_set_onconnect(self, value) {
  try {
    native.port_server_set_onconnect(self.handle, callbacks.lend(self, value));
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {Realm} realm @param {object} wrapper */
export function MessageChannel_new(realm, wrapper) {
  try {
    const self = objects.adopt(kinds.MessageChannel, realm, native.message_channel_new(realm.dom), wrapper);
    return self;
  } catch (cause) {
    throw realm.failure(cause);
  }
}

/** @param {PlatformObject} self @returns {any} */
export function MessageChannel_get_port1(self) {
  if (self.kept.port1 !== undefined) return self.kept.port1;
  try {
    return (self.kept.port1 = objects.wrap(self.realm, native.message_channel_get_port1(self.handle), kinds.MessagePort));
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self @returns {any} */
export function MessageChannel_get_port2(self) {
  if (self.kept.port2 !== undefined) return self.kept.port2;
  try {
    return (self.kept.port2 = objects.wrap(self.realm, native.message_channel_get_port2(self.handle), kinds.MessagePort));
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {Realm} realm @param {object} wrapper @param {string} type @param {any} eventInitDict */
export function MessageEvent_new(realm, wrapper, type, eventInitDict) {
  try {
    const self = objects.adopt(kinds.MessageEvent, realm, native.message_event_new(realm.dom, type, eventInitDict && [eventInitDict.bubbles, eventInitDict.cancelable, eventInitDict.composed, null, eventInitDict.origin, eventInitDict.lastEventId, eventInitDict.source?.handle ?? 0, eventInitDict.ports?.length ? eventInitDict.ports.map((/** @type {any} */ element) => element.handle) : null]), wrapper);
    self.kept.data = eventInitDict.data;
    self.kept.source = eventInitDict.source?.wrapper ?? null;
    self.kept.ports = self.realm.frozenArray(objects.wrappersOf(eventInitDict.ports));
    return self;
  } catch (cause) {
    throw realm.failure(cause);
  }
}

/** @param {PlatformObject} self @returns {any} */
export function MessageEvent_get_data(self) {
  return "data" in self.kept ? self.kept.data : null;
}

/** @param {PlatformObject} self @returns {any} */
export function MessageEvent_get_origin(self) {
  try {
    return native.message_event_get_origin(self.handle);
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self @returns {any} */
export function MessageEvent_get_lastEventId(self) {
  try {
    return native.message_event_get_last_event_id(self.handle);
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self @returns {any} */
export function MessageEvent_get_source(self) {
  if (self.kept.source !== undefined) return self.kept.source;
  try {
    return (self.kept.source = objects.wrap(self.realm, native.message_event_get_source(self.handle), null));
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self @returns {any} */
export function MessageEvent_get_ports(self) {
  if (self.kept.ports !== undefined) return self.kept.ports;
  try {
    return (self.kept.ports = self.realm.frozenArray(native.message_event_get_ports(self.handle).map((/** @type {any} */ element) => objects.wrap(self.realm, element, kinds.MessagePort))));
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self @returns {any} */
export function MessageEvent_get_attachments(self) {
  try {
    return self.realm.frozenArray(native.message_event_get_attachments(self.handle));
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self */
export function MessageEvent_reject(self) {
  try {
    native.message_event_reject(self.handle);
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {Realm} realm @param {PlatformObject} target @param {string} origin @param {number} timeStamp @returns {any} */
export function MessageEvent_restore(realm, target, origin, timeStamp) {
  try {
    return objects.wrap(realm, native.message_event_restore(realm.dom, target.handle, origin, timeStamp), kinds.MessageEvent);
  } catch (cause) {
    throw realm.failure(cause);
  }
}

/** @param {PlatformObject} self @param {string} type @param {boolean} bubbles @param {boolean} cancelable @param {unknown} data @param {string} origin @param {string} lastEventId @param {PlatformObject | null | undefined} source @param {readonly (PlatformObject)[]} ports */
export function MessageEvent_initMessageEvent(self, type, bubbles, cancelable, data, origin, lastEventId, source, ports) {
  try {
    native.message_event_init_message_event(self.handle, type, bubbles, cancelable, null, origin, lastEventId, source?.handle ?? 0, ports?.length ? ports.map((/** @type {any} */ element) => element.handle) : null);
    self.kept.data = data;
    self.kept.source = source?.wrapper ?? null;
    self.kept.ports = self.realm.frozenArray(objects.wrappersOf(ports));
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {Realm} realm @param {object} wrapper @param {string} name */
export function BroadcastChannel_new(realm, wrapper, name) {
  try {
    const self = objects.adopt(kinds.BroadcastChannel, realm, native.broadcast_channel_new(realm.dom, name), wrapper);
    return self;
  } catch (cause) {
    throw realm.failure(cause);
  }
}

/** @param {PlatformObject} self @returns {any} */
export function BroadcastChannel_get_name(self) {
  try {
    return native.broadcast_channel_get_name(self.handle);
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self @param {Uint8Array} message */
export function BroadcastChannel_send(self, message) {
  try {
    native.broadcast_channel_send(self.handle, message);
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self @param {Uint8Array} message @param {readonly (number)[]} attachments */
export function BroadcastChannel_sendWithAttachments(self, message, attachments) {
  try {
    native.broadcast_channel_send_with_attachments(self.handle, message, attachments);
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self @param {readonly (Uint8Array)[]} segments @param {readonly (number)[]} attachments */
export function BroadcastChannel_sendSegments(self, segments, attachments) {
  try {
    native.broadcast_channel_send_segments(self.handle, segments, attachments);
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self @returns {any} */
export function BroadcastChannel_receive(self) {
  try {
    return objects.wrap(self.realm, native.broadcast_channel_receive(self.handle), kinds.MessageEvent);
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self */
export function BroadcastChannel_close(self) {
  try {
    native.broadcast_channel_close(self.handle);
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self @returns {any} */
export function BroadcastChannel_get_closed(self) {
  try {
    return native.broadcast_channel_get_closed(self.handle);
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {Realm} realm @param {string} name */
export function BroadcastChannel_joinGroup(realm, name) {
  try {
    native.broadcast_channel_join_group(realm.dom, name);
  } catch (cause) {
    throw realm.failure(cause);
  }
}

/** @param {PlatformObject} self @returns {any} */
export function BroadcastChannel_get_onmessage(self) {
  try {
    return callbacks.byId(native.broadcast_channel_get_onmessage(self.handle))?.value ?? null;
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self @param {object | null | undefined} value */
export function BroadcastChannel_set_onmessage(self, value) {
  try {
    native.broadcast_channel_set_onmessage(self.handle, callbacks.lend(self, value));
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self @returns {any} */
export function BroadcastChannel_get_onmessageerror(self) {
  try {
    return callbacks.byId(native.broadcast_channel_get_onmessageerror(self.handle))?.value ?? null;
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self @param {object | null | undefined} value */
export function BroadcastChannel_set_onmessageerror(self, value) {
  try {
    native.broadcast_channel_set_onmessageerror(self.handle, callbacks.lend(self, value));
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {Realm} realm @returns {any} */
export function Window_createWindow(realm) {
  try {
    return objects.wrap(realm, native.window_create_window(realm.dom), kinds.Window);
  } catch (cause) {
    throw realm.failure(cause);
  }
}

/** @param {PlatformObject} self @param {Uint8Array} message @param {string} targetOrigin @param {readonly (PlatformObject)[]} transfer */
export function Window_send(self, message, targetOrigin, transfer) {
  try {
    native.window_send(self.handle, message, targetOrigin, transfer?.length ? transfer.map((/** @type {any} */ element) => element.handle) : null);
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self @returns {any} */
export function Window_get_id(self) {
  try {
    return native.window_get_id(self.handle);
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self @returns {any} */
export function Window_get_onmessage(self) {
  try {
    return callbacks.byId(native.window_get_onmessage(self.handle))?.value ?? null;
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self @param {object | null | undefined} value */
export function Window_set_onmessage(self, value) {
  try {
    native.window_set_onmessage(self.handle, callbacks.lend(self, value));
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self @returns {any} */
export function Window_get_onmessageerror(self) {
  try {
    return callbacks.byId(native.window_get_onmessageerror(self.handle))?.value ?? null;
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self @param {object | null | undefined} value */
export function Window_set_onmessageerror(self, value) {
  try {
    native.window_set_onmessageerror(self.handle, callbacks.lend(self, value));
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self @param {PlatformObject} event */
export function Window_reportException(self, event) {
  try {
    native.window_report_exception(self.handle, event.handle);
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self @returns {any} */
export function Window_get_onerror(self) {
  try {
    return callbacks.byId(native.window_get_onerror(self.handle))?.value ?? null;
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self @param {object | null | undefined} value */
export function Window_set_onerror(self, value) {
  try {
    native.window_set_onerror(self.handle, callbacks.lend(self, value));
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {Realm} realm @param {number} id @returns {any} */
export function WindowProxy_findWindow(realm, id) {
  try {
    return objects.wrap(realm, native.window_proxy_find_window(realm.dom, id), kinds.WindowProxy);
  } catch (cause) {
    throw realm.failure(cause);
  }
}

/** @param {PlatformObject} self @param {Uint8Array} message @param {string} targetOrigin @param {readonly (PlatformObject)[]} transfer @param {readonly (number)[]} attachments */
export function WindowProxy_sendWithAttachments(self, message, targetOrigin, transfer, attachments) {
  try {
    native.window_proxy_send_with_attachments(self.handle, message, targetOrigin, transfer?.length ? transfer.map((/** @type {any} */ element) => element.handle) : null, attachments);
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self @param {readonly (Uint8Array)[]} segments @param {string} targetOrigin @param {readonly (PlatformObject)[]} transfer @param {readonly (number)[]} attachments */
export function WindowProxy_sendSegments(self, segments, targetOrigin, transfer, attachments) {
  try {
    native.window_proxy_send_segments(self.handle, segments, targetOrigin, transfer?.length ? transfer.map((/** @type {any} */ element) => element.handle) : null, attachments);
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self @param {string} targetOrigin */
export function WindowProxy_checkTargetOrigin(self, targetOrigin) {
  try {
    native.window_proxy_check_target_origin(self.handle, targetOrigin);
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self @param {Uint8Array} message @param {string} targetOrigin @param {readonly (PlatformObject)[]} transfer */
export function WindowProxy_send(self, message, targetOrigin, transfer) {
  try {
    native.window_proxy_send(self.handle, message, targetOrigin, transfer?.length ? transfer.map((/** @type {any} */ element) => element.handle) : null);
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self @returns {any} */
export function WindowProxy_get_id(self) {
  try {
    return native.window_proxy_get_id(self.handle);
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {Realm} realm @param {string} name @returns {any} */
export function Worker_createWorker(realm, name) {
  try {
    return objects.wrap(realm, native.worker_create_worker(realm.dom, name), kinds.Worker);
  } catch (cause) {
    throw realm.failure(cause);
  }
}

/** @param {PlatformObject} self @returns {any} */
export function Worker_get_ticket(self) {
  try {
    return native.worker_get_ticket(self.handle);
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self @returns {any} */
export function Worker_get_failure(self) {
  try {
    return native.worker_get_failure(self.handle);
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self */
export function Worker_terminate(self) {
  try {
    native.worker_terminate(self.handle);
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self @returns {any} */
export function Worker_get_onerror(self) {
  try {
    return callbacks.byId(native.worker_get_onerror(self.handle))?.value ?? null;
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self @param {object | null | undefined} value */
export function Worker_set_onerror(self, value) {
  try {
    native.worker_set_onerror(self.handle, callbacks.lend(self, value));
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self @param {Uint8Array} message @param {readonly (PlatformObject)[]} transfer */
export function Worker_send(self, message, transfer) {
  try {
    native.worker_send(self.handle, message, transfer?.length ? transfer.map((/** @type {any} */ element) => element.handle) : null);
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self @param {Uint8Array} message @param {readonly (PlatformObject)[]} transfer @param {readonly (number)[]} attachments */
export function Worker_sendWithAttachments(self, message, transfer, attachments) {
  try {
    native.worker_send_with_attachments(self.handle, message, transfer?.length ? transfer.map((/** @type {any} */ element) => element.handle) : null, attachments);
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self @param {readonly (Uint8Array)[]} segments @param {readonly (PlatformObject)[]} transfer @param {readonly (number)[]} attachments */
export function Worker_sendSegments(self, segments, transfer, attachments) {
  try {
    native.worker_send_segments(self.handle, segments, transfer?.length ? transfer.map((/** @type {any} */ element) => element.handle) : null, attachments);
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self @returns {any} */
export function Worker_get_onmessage(self) {
  try {
    return callbacks.byId(native.worker_get_onmessage(self.handle))?.value ?? null;
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self @param {object | null | undefined} value */
export function Worker_set_onmessage(self, value) {
  try {
    native.worker_set_onmessage(self.handle, callbacks.lend(self, value));
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self @returns {any} */
export function Worker_get_onmessageerror(self) {
  try {
    return callbacks.byId(native.worker_get_onmessageerror(self.handle))?.value ?? null;
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self @param {object | null | undefined} value */
export function Worker_set_onmessageerror(self, value) {
  try {
    native.worker_set_onmessageerror(self.handle, callbacks.lend(self, value));
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self @param {PlatformObject} event */
export function WorkerGlobalScope_reportException(self, event) {
  try {
    native.worker_global_scope_report_exception(self.handle, event.handle);
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self @returns {any} */
export function WorkerGlobalScope_get_onerror(self) {
  try {
    return callbacks.byId(native.worker_global_scope_get_onerror(self.handle))?.value ?? null;
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self @param {object | null | undefined} value */
export function WorkerGlobalScope_set_onerror(self, value) {
  try {
    native.worker_global_scope_set_onerror(self.handle, callbacks.lend(self, value));
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {Realm} realm @param {number} ticket @returns {any} */
export function DedicatedWorkerGlobalScope_attach(realm, ticket) {
  try {
    return objects.wrap(realm, native.dedicated_worker_global_scope_attach(realm.dom, ticket), kinds.DedicatedWorkerGlobalScope);
  } catch (cause) {
    throw realm.failure(cause);
  }
}

/** @param {PlatformObject} self */
export function DedicatedWorkerGlobalScope_start(self) {
  try {
    native.dedicated_worker_global_scope_start(self.handle);
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self */
export function DedicatedWorkerGlobalScope_fail(self) {
  try {
    native.dedicated_worker_global_scope_fail(self.handle);
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self @param {string} cause_ */
export function DedicatedWorkerGlobalScope_failWith(self, cause_) {
  try {
    native.dedicated_worker_global_scope_fail_with(self.handle, cause_);
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self @returns {any} */
export function DedicatedWorkerGlobalScope_get_name(self) {
  try {
    return native.dedicated_worker_global_scope_get_name(self.handle);
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self */
export function DedicatedWorkerGlobalScope_close(self) {
  try {
    native.dedicated_worker_global_scope_close(self.handle);
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self @returns {any} */
export function DedicatedWorkerGlobalScope_get_closing(self) {
  try {
    return native.dedicated_worker_global_scope_get_closing(self.handle);
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self @param {Uint8Array} message @param {readonly (PlatformObject)[]} transfer */
export function DedicatedWorkerGlobalScope_send(self, message, transfer) {
  try {
    native.dedicated_worker_global_scope_send(self.handle, message, transfer?.length ? transfer.map((/** @type {any} */ element) => element.handle) : null);
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self @param {Uint8Array} message @param {readonly (PlatformObject)[]} transfer @param {readonly (number)[]} attachments */
export function DedicatedWorkerGlobalScope_sendWithAttachments(self, message, transfer, attachments) {
  try {
    native.dedicated_worker_global_scope_send_with_attachments(self.handle, message, transfer?.length ? transfer.map((/** @type {any} */ element) => element.handle) : null, attachments);
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self @param {readonly (Uint8Array)[]} segments @param {readonly (PlatformObject)[]} transfer @param {readonly (number)[]} attachments */
export function DedicatedWorkerGlobalScope_sendSegments(self, segments, transfer, attachments) {
  try {
    native.dedicated_worker_global_scope_send_segments(self.handle, segments, transfer?.length ? transfer.map((/** @type {any} */ element) => element.handle) : null, attachments);
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self @returns {any} */
export function DedicatedWorkerGlobalScope_get_onmessage(self) {
  try {
    return callbacks.byId(native.dedicated_worker_global_scope_get_onmessage(self.handle))?.value ?? null;
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self @param {object | null | undefined} value */
export function DedicatedWorkerGlobalScope_set_onmessage(self, value) {
  try {
    native.dedicated_worker_global_scope_set_onmessage(self.handle, callbacks.lend(self, value));
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self @returns {any} */
export function DedicatedWorkerGlobalScope_get_onmessageerror(self) {
  try {
    return callbacks.byId(native.dedicated_worker_global_scope_get_onmessageerror(self.handle))?.value ?? null;
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self @param {object | null | undefined} value */
export function DedicatedWorkerGlobalScope_set_onmessageerror(self, value) {
  try {
    native.dedicated_worker_global_scope_set_onmessageerror(self.handle, callbacks.lend(self, value));
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {Realm} realm @param {object} wrapper @param {string} type @param {any} eventInitDict */
export function ErrorEvent_new(realm, wrapper, type, eventInitDict) {
  try {
    const self = objects.adopt(kinds.ErrorEvent, realm, native.error_event_new(realm.dom, type, eventInitDict && [eventInitDict.bubbles, eventInitDict.cancelable, eventInitDict.composed, eventInitDict.message, eventInitDict.filename, eventInitDict.lineno, eventInitDict.colno, null]), wrapper);
    self.kept.error = eventInitDict.error;
    return self;
  } catch (cause) {
    throw realm.failure(cause);
  }
}

/** @param {PlatformObject} self @returns {any} */
export function ErrorEvent_get_message(self) {
  try {
    return native.error_event_get_message(self.handle);
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self @returns {any} */
export function ErrorEvent_get_filename(self) {
  try {
    return native.error_event_get_filename(self.handle);
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self @returns {any} */
export function ErrorEvent_get_lineno(self) {
  try {
    return native.error_event_get_lineno(self.handle);
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self @returns {any} */
export function ErrorEvent_get_colno(self) {
  try {
    return native.error_event_get_colno(self.handle);
  } catch (cause) {
    throw self.realm.failure(cause);
  }
}

/** @param {PlatformObject} self @returns {any} */
export function ErrorEvent_get_error(self) {
  return "error" in self.kept ? self.kept.error : null;
}
