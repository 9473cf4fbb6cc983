// Code generated from the IDL by `make generate`. DO NOT EDIT.
import * as kinds from "./kinds.gen.js";
import * as members from "./members.js";
import * as idl from "./webidl.js";

/** @import { Description } from "./interface.js" */
/** @import { Realm } from "./realm.js" */

/** @param {Realm} realm @returns {Description} */
function describeEventTarget(realm) {
  return {
    kind: kinds.EventTarget,
    isGlobal: false,
    /** @this {object} */
    construct: function EventTarget() {
      if (!new.target) throw realm.typeError("EventTarget must be called with new");
      members.EventTarget_new(realm, this);
    },
    members: {
      /** @param {any} type @param {any} callback @param {any} options */
      addEventListener(type, callback, options = undefined) {
        const self = idl.toSelf(realm, this, "EventTarget.addEventListener", kinds.EventTarget);
        if (arguments.length < 2) throw idl.tooFew(realm, "EventTarget.addEventListener", 2, arguments.length);
        members.EventTarget_addEventListener(self, idl.toDOMString(realm, type, "EventTarget.addEventListener: type"), callback == null ? null : idl.toObject(realm, callback, "EventTarget.addEventListener: callback"), toAddEventListenerOptions(realm, options == null || idl.isObject(options) ? options : { __proto__: null, capture: options }, "EventTarget.addEventListener: options"));
      },
      /** @param {any} type @param {any} callback @param {any} options */
      removeEventListener(type, callback, options = undefined) {
        const self = idl.toSelf(realm, this, "EventTarget.removeEventListener", kinds.EventTarget);
        if (arguments.length < 2) throw idl.tooFew(realm, "EventTarget.removeEventListener", 2, arguments.length);
        members.EventTarget_removeEventListener(self, idl.toDOMString(realm, type, "EventTarget.removeEventListener: type"), callback == null ? null : idl.toObject(realm, callback, "EventTarget.removeEventListener: callback"), toEventListenerOptions(realm, options == null || idl.isObject(options) ? options : { __proto__: null, capture: options }, "EventTarget.removeEventListener: options"));
      },
      /** @param {any} event */
      dispatchEvent(event) {
        const self = idl.toSelf(realm, this, "EventTarget.dispatchEvent", kinds.EventTarget);
        if (arguments.length < 1) throw idl.tooFew(realm, "EventTarget.dispatchEvent", 1, arguments.length);
        return members.EventTarget_dispatchEvent(self, idl.toPlatformObject(realm, event, "EventTarget.dispatchEvent: event", kinds.Event));
      },
    },
  };
}

/** @param {Realm} realm @returns {Description} */
function describeEvent(realm) {
  return {
    kind: kinds.Event,
    isGlobal: false,
    /** @this {object} @param {any} type @param {any} eventInitDict */
    construct: function Event(type, eventInitDict = undefined) {
      if (!new.target) throw realm.typeError("Event must be called with new");
      if (arguments.length < 1) throw idl.tooFew(realm, "new Event", 1, arguments.length);
      members.Event_new(realm, this, idl.toDOMString(realm, type, "new Event: type"), toEventInit(realm, eventInitDict, "new Event: eventInitDict"));
    },
    constants: {
      NONE: 0,
      CAPTURING_PHASE: 1,
      AT_TARGET: 2,
      BUBBLING_PHASE: 3,
    },
    unforgeables: {
      get isTrusted() {
        return members.Event_get_isTrusted(idl.toSelf(realm, this, "Event.isTrusted", kinds.Event));
      },
    },
    members: {
      get type() {
        return members.Event_get_type(idl.toSelf(realm, this, "Event.type", kinds.Event));
      },
      get target() {
        return members.Event_get_target(idl.toSelf(realm, this, "Event.target", kinds.Event));
      },
      get srcElement() {
        return members.Event_get_srcElement(idl.toSelf(realm, this, "Event.srcElement", kinds.Event));
      },
      get currentTarget() {
        return members.Event_get_currentTarget(idl.toSelf(realm, this, "Event.currentTarget", kinds.Event));
      },
      composedPath() {
        const self = idl.toSelf(realm, this, "Event.composedPath", kinds.Event);
        return members.Event_composedPath(self);
      },
      get eventPhase() {
        return members.Event_get_eventPhase(idl.toSelf(realm, this, "Event.eventPhase", kinds.Event));
      },
      stopPropagation() {
        const self = idl.toSelf(realm, this, "Event.stopPropagation", kinds.Event);
        members.Event_stopPropagation(self);
      },
      get cancelBubble() {
        return members.Event_get_cancelBubble(idl.toSelf(realm, this, "Event.cancelBubble", kinds.Event));
      },
      set cancelBubble(value) {
        const self = idl.toSelf(realm, this, "Event.cancelBubble", kinds.Event);
        members.Event_set_cancelBubble(self, !!(value));
      },
      stopImmediatePropagation() {
        const self = idl.toSelf(realm, this, "Event.stopImmediatePropagation", kinds.Event);
        members.Event_stopImmediatePropagation(self);
      },
      get bubbles() {
        return members.Event_get_bubbles(idl.toSelf(realm, this, "Event.bubbles", kinds.Event));
      },
      get cancelable() {
        return members.Event_get_cancelable(idl.toSelf(realm, this, "Event.cancelable", kinds.Event));
      },
      get returnValue() {
        return members.Event_get_returnValue(idl.toSelf(realm, this, "Event.returnValue", kinds.Event));
      },
      set returnValue(value) {
        const self = idl.toSelf(realm, this, "Event.returnValue", kinds.Event);
        members.Event_set_returnValue(self, !!(value));
      },
      preventDefault() {
        const self = idl.toSelf(realm, this, "Event.preventDefault", kinds.Event);
        members.Event_preventDefault(self);
      },
      get defaultPrevented() {
        return members.Event_get_defaultPrevented(idl.toSelf(realm, this, "Event.defaultPrevented", kinds.Event));
      },
      get composed() {
        return members.Event_get_composed(idl.toSelf(realm, this, "Event.composed", kinds.Event));
      },
      get timeStamp() {
        return members.Event_get_timeStamp(idl.toSelf(realm, this, "Event.timeStamp", kinds.Event));
      },
      /** @param {any} type @param {any} bubbles @param {any} cancelable */
      initEvent(type, bubbles = undefined, cancelable = undefined) {
        const self = idl.toSelf(realm, this, "Event.initEvent", kinds.Event);
        if (arguments.length < 1) throw idl.tooFew(realm, "Event.initEvent", 1, arguments.length);
        members.Event_initEvent(self, idl.toDOMString(realm, type, "Event.initEvent: type"), bubbles === undefined ? false : !!(bubbles), cancelable === undefined ? false : !!(cancelable));
      },
    },
  };
}

/** @param {Realm} realm @returns {Description} */
function describeCustomEvent(realm) {
  return {
    kind: kinds.CustomEvent,
    isGlobal: false,
    /** @this {object} @param {any} type @param {any} eventInitDict */
    construct: function CustomEvent(type, eventInitDict = undefined) {
      if (!new.target) throw realm.typeError("CustomEvent must be called with new");
      if (arguments.length < 1) throw idl.tooFew(realm, "new CustomEvent", 1, arguments.length);
      members.CustomEvent_new(realm, this, idl.toDOMString(realm, type, "new CustomEvent: type"), toCustomEventInit(realm, eventInitDict, "new CustomEvent: eventInitDict"));
    },
    members: {
      get detail() {
        return members.CustomEvent_get_detail(idl.toSelf(realm, this, "CustomEvent.detail", kinds.CustomEvent));
      },
      /** @param {any} type @param {any} bubbles @param {any} cancelable @param {any} detail */
      initCustomEvent(type, bubbles = undefined, cancelable = undefined, detail = undefined) {
        const self = idl.toSelf(realm, this, "CustomEvent.initCustomEvent", kinds.CustomEvent);
        if (arguments.length < 1) throw idl.tooFew(realm, "CustomEvent.initCustomEvent", 1, arguments.length);
        members.CustomEvent_initCustomEvent(self, idl.toDOMString(realm, type, "CustomEvent.initCustomEvent: type"), bubbles === undefined ? false : !!(bubbles), cancelable === undefined ? false : !!(cancelable), detail === undefined ? null : detail);
      },
    },
  };
}

/** @param {Realm} realm @returns {Description} */
function describeAbortController(realm) {
  return {
    kind: kinds.AbortController,
    isGlobal: false,
    /** @this {object} */
    construct: function AbortController() {
      if (!new.target) throw realm.typeError("AbortController must be called with new");
      members.AbortController_new(realm, this);
    },
    members: {
      get signal() {
        return members.AbortController_get_signal(idl.toSelf(realm, this, "AbortController.signal", kinds.AbortController));
      },
      /** @param {any} reason */
      abort(reason = undefined) {
        const self = idl.toSelf(realm, this, "AbortController.abort", kinds.AbortController);
        members.AbortController_abort(self, reason === undefined ? undefined : reason);
      },
    },
  };
}

/** @param {Realm} realm @returns {Description} */
function describeAbortSignal(realm) {
  return {
    kind: kinds.AbortSignal,
    isGlobal: false,
    construct: function AbortSignal() {
      throw realm.typeError("Illegal constructor: scripts cannot make an instance of AbortSignal");
    },
    statics: {
      /** @param {any} reason */
      abort(reason = undefined) {
        const self = realm;
        return members.AbortSignal_abort(self, reason === undefined ? undefined : reason);
      },
      /** @param {any} milliseconds */
      timeout(milliseconds) {
        const self = realm;
        if (arguments.length < 1) throw idl.tooFew(realm, "AbortSignal.timeout", 1, arguments.length);
        return members.AbortSignal_timeout(self, idl.toInteger(realm, milliseconds, "AbortSignal.timeout: milliseconds", 64, true, "enforce"));
      },
      /** @param {any} signals */
      any(signals) {
        const self = realm;
        if (arguments.length < 1) throw idl.tooFew(realm, "AbortSignal.any", 1, arguments.length);
        return members.AbortSignal_any(self, idl.toSequence(realm, signals, "AbortSignal.any: signals", (element) => idl.toPlatformObject(realm, element, "an element of AbortSignal.any: signals", kinds.AbortSignal)));
      },
    },
    members: {
      get aborted() {
        return members.AbortSignal_get_aborted(idl.toSelf(realm, this, "AbortSignal.aborted", kinds.AbortSignal));
      },
      get reason() {
        return members.AbortSignal_get_reason(idl.toSelf(realm, this, "AbortSignal.reason", kinds.AbortSignal));
      },
      throwIfAborted() {
        const self = idl.toSelf(realm, this, "AbortSignal.throwIfAborted", kinds.AbortSignal);
        members.AbortSignal_throwIfAborted(self);
      },
      get onabort() {
        return members.AbortSignal_get_onabort(idl.toSelf(realm, this, "AbortSignal.onabort", kinds.AbortSignal));
      },
      set onabort(value) {
        const self = idl.toSelf(realm, this, "AbortSignal.onabort", kinds.AbortSignal);
        members.AbortSignal_set_onabort(self, idl.isObject(value) ? value : null);
      },
    },
  };
}

/** @param {Realm} realm @returns {Description} */
function describeMessagePort(realm) {
  return {
    kind: kinds.MessagePort,
    isGlobal: false,
    construct: function MessagePort() {
      throw realm.typeError("Illegal constructor: scripts cannot make an instance of MessagePort");
    },
    members: {
      /** @param {any} message @param {any} transfer */
      postMessage(message, transfer = undefined) {
        const self = idl.toSelf(realm, this, "MessagePort.postMessage", kinds.MessagePort);
        if (arguments.length < 1) throw idl.tooFew(realm, "MessagePort.postMessage", 1, arguments.length);
        const method = idl.iteratorOf(transfer);
        if (method !== undefined) {
          members.MessagePort_postMessage_transfer(self, message, idl.toSequence(realm, transfer, "MessagePort.postMessage: transfer", (element) => idl.toObject(realm, element, "an element of MessagePort.postMessage: transfer"), method));
        } else {
          members.MessagePort_postMessage_options(self, message, toStructuredSerializeOptions(realm, transfer, "MessagePort.postMessage: options"));
        }
      },
      start() {
        const self = idl.toSelf(realm, this, "MessagePort.start", kinds.MessagePort);
        members.MessagePort_start(self);
      },
      close() {
        const self = idl.toSelf(realm, this, "MessagePort.close", kinds.MessagePort);
        members.MessagePort_close(self);
      },
      get onmessage() {
        return members.MessagePort_get_onmessage(idl.toSelf(realm, this, "MessagePort.onmessage", kinds.MessagePort));
      },
      set onmessage(value) {
        const self = idl.toSelf(realm, this, "MessagePort.onmessage", kinds.MessagePort);
        members.MessagePort_set_onmessage(self, idl.isObject(value) ? value : null);
      },
      get onmessageerror() {
        return members.MessagePort_get_onmessageerror(idl.toSelf(realm, this, "MessagePort.onmessageerror", kinds.MessagePort));
      },
      set onmessageerror(value) {
        const self = idl.toSelf(realm, this, "MessagePort.onmessageerror", kinds.MessagePort);
        members.MessagePort_set_onmessageerror(self, idl.isObject(value) ? value : null);
      },
      get onclose() {
        return members.MessagePort_get_onclose(idl.toSelf(realm, this, "MessagePort.onclose", kinds.MessagePort));
      },
      set onclose(value) {
        const self = idl.toSelf(realm, this, "MessagePort.onclose", kinds.MessagePort);
        members.MessagePort_set_onclose(self, idl.isObject(value) ? value : null);
      },
    },
  };
}

/** @param {Realm} realm @returns {Description} */
function describePortServer(realm) {
  return {
    kind: kinds.PortServer,
    isGlobal: false,
    construct: function PortServer() {
      throw realm.typeError("Illegal constructor: scripts cannot make an instance of PortServer");
    },
    members: {
      start() {
        const self = idl.toSelf(realm, this, "PortServer.start", kinds.PortServer);
        members.PortServer_start(self);
      },
      accept() {
        const self = idl.toSelf(realm, this, "PortServer.accept", kinds.PortServer);
        return members.PortServer_accept(self);
      },
      close() {
        const self = idl.toSelf(realm, this, "PortServer.close", kinds.PortServer);
        members.PortServer_close(self);
      },
      get onconnect() {
        return members.PortServer_get_onconnect(idl.toSelf(realm, this, "PortServer.onconnect", kinds.PortServer));
      },
      set onconnect(value) {
        const self = idl.toSelf(realm, this, "PortServer.onconnect", kinds.PortServer);
        members.PortServer_set_onconnect(self, idl.isObject(value) ? value : null);
      },
    },
  };
}

/** @param {Realm} realm @returns {Description} */
function describeMessageChannel(realm) {
  return {
    kind: kinds.MessageChannel,
    isGlobal: false,
    /** @this {object} */
    construct: function MessageChannel() {
      if (!new.target) throw realm.typeError("MessageChannel must be called with new");
      members.MessageChannel_new(realm, this);
    },
    members: {
      get port1() {
        return members.MessageChannel_get_port1(idl.toSelf(realm, this, "MessageChannel.port1", kinds.MessageChannel));
      },
      get port2() {
        return members.MessageChannel_get_port2(idl.toSelf(realm, this, "MessageChannel.port2", kinds.MessageChannel));
      },
    },
  };
}

/** @param {Realm} realm @returns {Description} */
function describeMessageEvent(realm) {
  return {
    kind: kinds.MessageEvent,
    isGlobal: false,
    /** @this {object} @param {any} type @param {any} eventInitDict */
    construct: function MessageEvent(type, eventInitDict = undefined) {
      if (!new.target) throw realm.typeError("MessageEvent must be called with new");
      if (arguments.length < 1) throw idl.tooFew(realm, "new MessageEvent", 1, arguments.length);
      members.MessageEvent_new(realm, this, idl.toDOMString(realm, type, "new MessageEvent: type"), toMessageEventInit(realm, eventInitDict, "new MessageEvent: eventInitDict"));
    },
    members: {
      get data() {
        return members.MessageEvent_get_data(idl.toSelf(realm, this, "MessageEvent.data", kinds.MessageEvent));
      },
      get origin() {
        return members.MessageEvent_get_origin(idl.toSelf(realm, this, "MessageEvent.origin", kinds.MessageEvent));
      },
      get lastEventId() {
        return members.MessageEvent_get_lastEventId(idl.toSelf(realm, this, "MessageEvent.lastEventId", kinds.MessageEvent));
      },
      get source() {
        return members.MessageEvent_get_source(idl.toSelf(realm, this, "MessageEvent.source", kinds.MessageEvent));
      },
      get ports() {
        return members.MessageEvent_get_ports(idl.toSelf(realm, this, "MessageEvent.ports", kinds.MessageEvent));
      },
      /** @param {any} type @param {any} bubbles @param {any} cancelable @param {any} data @param {any} origin @param {any} lastEventId @param {any} source @param {any} ports */
      initMessageEvent(type, bubbles = undefined, cancelable = undefined, data = undefined, origin = undefined, lastEventId = undefined, source = undefined, ports = undefined) {
        const self = idl.toSelf(realm, this, "MessageEvent.initMessageEvent", kinds.MessageEvent);
        if (arguments.length < 1) throw idl.tooFew(realm, "MessageEvent.initMessageEvent", 1, arguments.length);
        members.MessageEvent_initMessageEvent(self, idl.toDOMString(realm, type, "MessageEvent.initMessageEvent: type"), bubbles === undefined ? false : !!(bubbles), cancelable === undefined ? false : !!(cancelable), data === undefined ? null : data, origin === undefined ? "" : idl.toUSVString(realm, origin, "MessageEvent.initMessageEvent: origin"), lastEventId === undefined ? "" : idl.toDOMString(realm, lastEventId, "MessageEvent.initMessageEvent: lastEventId"), source === undefined ? null : source == null ? null : idl.toPlatformObject(realm, source, "MessageEvent.initMessageEvent: source", kinds.Window, kinds.WindowProxy, kinds.MessagePort), ports === undefined ? idl.NONE : idl.toSequence(realm, ports, "MessageEvent.initMessageEvent: ports", (element) => idl.toPlatformObject(realm, element, "an element of MessageEvent.initMessageEvent: ports", kinds.MessagePort)));
      },
    },
  };
}

/** @param {Realm} realm @returns {Description} */
function describeBroadcastChannel(realm) {
  return {
    kind: kinds.BroadcastChannel,
    isGlobal: false,
    /** @this {object} @param {any} name */
    construct: function BroadcastChannel(name) {
      if (!new.target) throw realm.typeError("BroadcastChannel must be called with new");
      if (arguments.length < 1) throw idl.tooFew(realm, "new BroadcastChannel", 1, arguments.length);
      members.BroadcastChannel_new(realm, this, idl.toDOMString(realm, name, "new BroadcastChannel: name"));
    },
    members: {
      get name() {
        return members.BroadcastChannel_get_name(idl.toSelf(realm, this, "BroadcastChannel.name", kinds.BroadcastChannel));
      },
      /** @param {any} message */
      postMessage(message) {
        const self = idl.toSelf(realm, this, "BroadcastChannel.postMessage", kinds.BroadcastChannel);
        if (arguments.length < 1) throw idl.tooFew(realm, "BroadcastChannel.postMessage", 1, arguments.length);
        members.BroadcastChannel_postMessage(self, message);
      },
      close() {
        const self = idl.toSelf(realm, this, "BroadcastChannel.close", kinds.BroadcastChannel);
        members.BroadcastChannel_close(self);
      },
      get onmessage() {
        return members.BroadcastChannel_get_onmessage(idl.toSelf(realm, this, "BroadcastChannel.onmessage", kinds.BroadcastChannel));
      },
      set onmessage(value) {
        const self = idl.toSelf(realm, this, "BroadcastChannel.onmessage", kinds.BroadcastChannel);
        members.BroadcastChannel_set_onmessage(self, idl.isObject(value) ? value : null);
      },
      get onmessageerror() {
        return members.BroadcastChannel_get_onmessageerror(idl.toSelf(realm, this, "BroadcastChannel.onmessageerror", kinds.BroadcastChannel));
      },
      set onmessageerror(value) {
        const self = idl.toSelf(realm, this, "BroadcastChannel.onmessageerror", kinds.BroadcastChannel);
        members.BroadcastChannel_set_onmessageerror(self, idl.isObject(value) ? value : null);
      },
    },
  };
}

/** @param {Realm} realm @returns {Description} */
function describePlainGlobalScope(realm) {
  return {
    kind: kinds.PlainGlobalScope,
    isGlobal: true,
    construct: function PlainGlobalScope() {
      throw realm.typeError("Illegal constructor: scripts cannot make an instance of PlainGlobalScope");
    },
    members: {
      /** @param {any} value @param {any} options */
      structuredClone(value, options = undefined) {
        const self = realm.scope;
        if (arguments.length < 1) throw idl.tooFew(realm, "PlainGlobalScope.structuredClone", 1, arguments.length);
        return members.PlainGlobalScope_structuredClone(self, value, toStructuredSerializeOptions(realm, options, "PlainGlobalScope.structuredClone: options"));
      },
      /** @param {any} e */
      reportError(e) {
        const self = realm.scope;
        if (arguments.length < 1) throw idl.tooFew(realm, "PlainGlobalScope.reportError", 1, arguments.length);
        members.PlainGlobalScope_reportError(self, e);
      },
    },
  };
}

/** @param {Realm} realm @returns {Description} */
function describeWindow(realm) {
  return {
    kind: kinds.Window,
    isGlobal: true,
    construct: function Window() {
      throw realm.typeError("Illegal constructor: scripts cannot make an instance of Window");
    },
    members: {
      get event() {
        return members.Window_get_event(idl.toSelf(realm, this, "Window.event", kinds.Window));
      },
      set event(value) {
        idl.replace(idl.toSelf(realm, this, "Window.event", kinds.Window), "event", value);
      },
      /** @param {any} message @param {any} targetOrigin @param {any} transfer */
      postMessage(message, targetOrigin = undefined, transfer = undefined) {
        const self = idl.toSelf(realm, this, "Window.postMessage", kinds.Window);
        if (arguments.length < 1) throw idl.tooFew(realm, "Window.postMessage", 1, arguments.length);
        if (arguments.length > 2 || (targetOrigin != null && !idl.isObject(targetOrigin))) {
          members.Window_postMessage_targetOrigin(self, message, idl.toUSVString(realm, targetOrigin, "Window.postMessage: targetOrigin"), transfer === undefined ? idl.NONE : idl.toSequence(realm, transfer, "Window.postMessage: transfer", (element) => idl.toObject(realm, element, "an element of Window.postMessage: transfer")));
        } else {
          members.Window_postMessage_options(self, message, toWindowPostMessageOptions(realm, targetOrigin, "Window.postMessage: options"));
        }
      },
      get onmessage() {
        return members.Window_get_onmessage(idl.toSelf(realm, this, "Window.onmessage", kinds.Window));
      },
      set onmessage(value) {
        const self = idl.toSelf(realm, this, "Window.onmessage", kinds.Window);
        members.Window_set_onmessage(self, idl.isObject(value) ? value : null);
      },
      get onmessageerror() {
        return members.Window_get_onmessageerror(idl.toSelf(realm, this, "Window.onmessageerror", kinds.Window));
      },
      set onmessageerror(value) {
        const self = idl.toSelf(realm, this, "Window.onmessageerror", kinds.Window);
        members.Window_set_onmessageerror(self, idl.isObject(value) ? value : null);
      },
      get onerror() {
        return members.Window_get_onerror(idl.toSelf(realm, this, "Window.onerror", kinds.Window));
      },
      set onerror(value) {
        const self = idl.toSelf(realm, this, "Window.onerror", kinds.Window);
        members.Window_set_onerror(self, idl.isObject(value) ? value : null);
      },
      get onunhandledrejection() {
        return members.Window_get_onunhandledrejection(idl.toSelf(realm, this, "Window.onunhandledrejection", kinds.Window));
      },
      set onunhandledrejection(value) {
        const self = idl.toSelf(realm, this, "Window.onunhandledrejection", kinds.Window);
        members.Window_set_onunhandledrejection(self, idl.isObject(value) ? value : null);
      },
      get onrejectionhandled() {
        return members.Window_get_onrejectionhandled(idl.toSelf(realm, this, "Window.onrejectionhandled", kinds.Window));
      },
      set onrejectionhandled(value) {
        const self = idl.toSelf(realm, this, "Window.onrejectionhandled", kinds.Window);
        members.Window_set_onrejectionhandled(self, idl.isObject(value) ? value : null);
      },
      /** @param {any} value @param {any} options */
      structuredClone(value, options = undefined) {
        const self = idl.toSelf(realm, this, "Window.structuredClone", kinds.Window);
        if (arguments.length < 1) throw idl.tooFew(realm, "Window.structuredClone", 1, arguments.length);
        return members.Window_structuredClone(self, value, toStructuredSerializeOptions(realm, options, "Window.structuredClone: options"));
      },
      /** @param {any} e */
      reportError(e) {
        const self = idl.toSelf(realm, this, "Window.reportError", kinds.Window);
        if (arguments.length < 1) throw idl.tooFew(realm, "Window.reportError", 1, arguments.length);
        members.Window_reportError(self, e);
      },
    },
  };
}

/** @param {Realm} realm @returns {Description} */
function describeWindowProxy(realm) {
  return {
    kind: kinds.WindowProxy,
    isGlobal: false,
    construct: function WindowProxy() {
      throw realm.typeError("Illegal constructor: scripts cannot make an instance of WindowProxy");
    },
    members: {
      /** @param {any} message @param {any} targetOrigin @param {any} transfer */
      postMessage(message, targetOrigin = undefined, transfer = undefined) {
        const self = idl.toSelf(realm, this, "WindowProxy.postMessage", kinds.WindowProxy);
        if (arguments.length < 1) throw idl.tooFew(realm, "WindowProxy.postMessage", 1, arguments.length);
        if (arguments.length > 2 || (targetOrigin != null && !idl.isObject(targetOrigin))) {
          members.WindowProxy_postMessage_targetOrigin(self, message, idl.toUSVString(realm, targetOrigin, "WindowProxy.postMessage: targetOrigin"), transfer === undefined ? idl.NONE : idl.toSequence(realm, transfer, "WindowProxy.postMessage: transfer", (element) => idl.toObject(realm, element, "an element of WindowProxy.postMessage: transfer")));
        } else {
          members.WindowProxy_postMessage_options(self, message, toWindowPostMessageOptions(realm, targetOrigin, "WindowProxy.postMessage: options"));
        }
      },
    },
  };
}

/** @param {Realm} realm @returns {Description} */
function describeWorker(realm) {
  return {
    kind: kinds.Worker,
    isGlobal: false,
    /** @this {object} @param {any} scriptURL @param {any} options */
    construct: function Worker(scriptURL, options = undefined) {
      if (!new.target) throw realm.typeError("Worker must be called with new");
      if (arguments.length < 1) throw idl.tooFew(realm, "new Worker", 1, arguments.length);
      members.Worker_new(realm, this, idl.toUSVString(realm, scriptURL, "new Worker: scriptURL"), toWorkerOptions(realm, options, "new Worker: options"));
    },
    members: {
      terminate() {
        const self = idl.toSelf(realm, this, "Worker.terminate", kinds.Worker);
        members.Worker_terminate(self);
      },
      get onerror() {
        return members.Worker_get_onerror(idl.toSelf(realm, this, "Worker.onerror", kinds.Worker));
      },
      set onerror(value) {
        const self = idl.toSelf(realm, this, "Worker.onerror", kinds.Worker);
        members.Worker_set_onerror(self, idl.isObject(value) ? value : null);
      },
      /** @param {any} message @param {any} transfer */
      postMessage(message, transfer = undefined) {
        const self = idl.toSelf(realm, this, "Worker.postMessage", kinds.Worker);
        if (arguments.length < 1) throw idl.tooFew(realm, "Worker.postMessage", 1, arguments.length);
        const method = idl.iteratorOf(transfer);
        if (method !== undefined) {
          members.Worker_postMessage_transfer(self, message, idl.toSequence(realm, transfer, "Worker.postMessage: transfer", (element) => idl.toObject(realm, element, "an element of Worker.postMessage: transfer"), method));
        } else {
          members.Worker_postMessage_options(self, message, toStructuredSerializeOptions(realm, transfer, "Worker.postMessage: options"));
        }
      },
      get onmessage() {
        return members.Worker_get_onmessage(idl.toSelf(realm, this, "Worker.onmessage", kinds.Worker));
      },
      set onmessage(value) {
        const self = idl.toSelf(realm, this, "Worker.onmessage", kinds.Worker);
        members.Worker_set_onmessage(self, idl.isObject(value) ? value : null);
      },
      get onmessageerror() {
        return members.Worker_get_onmessageerror(idl.toSelf(realm, this, "Worker.onmessageerror", kinds.Worker));
      },
      set onmessageerror(value) {
        const self = idl.toSelf(realm, this, "Worker.onmessageerror", kinds.Worker);
        members.Worker_set_onmessageerror(self, idl.isObject(value) ? value : null);
      },
    },
  };
}

/** @param {Realm} realm @returns {Description} */
function describeWorkerGlobalScope(realm) {
  return {
    kind: kinds.WorkerGlobalScope,
    isGlobal: false,
    construct: function WorkerGlobalScope() {
      throw realm.typeError("Illegal constructor: scripts cannot make an instance of WorkerGlobalScope");
    },
    members: {
      get location() {
        return members.WorkerGlobalScope_get_location(idl.toSelf(realm, this, "WorkerGlobalScope.location", kinds.WorkerGlobalScope));
      },
      set location(value) {
        idl.replace(idl.toSelf(realm, this, "WorkerGlobalScope.location", kinds.WorkerGlobalScope), "location", value);
      },
      /** @param {any} urls */
      importScripts(...urls) {
        const self = idl.toSelf(realm, this, "WorkerGlobalScope.importScripts", kinds.WorkerGlobalScope);
        members.WorkerGlobalScope_importScripts(self, urls.map((/** @type {any} */ element) => idl.toUSVString(realm, element, "WorkerGlobalScope.importScripts: urls")));
      },
      get onerror() {
        return members.WorkerGlobalScope_get_onerror(idl.toSelf(realm, this, "WorkerGlobalScope.onerror", kinds.WorkerGlobalScope));
      },
      set onerror(value) {
        const self = idl.toSelf(realm, this, "WorkerGlobalScope.onerror", kinds.WorkerGlobalScope);
        members.WorkerGlobalScope_set_onerror(self, idl.isObject(value) ? value : null);
      },
      get onunhandledrejection() {
        return members.WorkerGlobalScope_get_onunhandledrejection(idl.toSelf(realm, this, "WorkerGlobalScope.onunhandledrejection", kinds.WorkerGlobalScope));
      },
      set onunhandledrejection(value) {
        const self = idl.toSelf(realm, this, "WorkerGlobalScope.onunhandledrejection", kinds.WorkerGlobalScope);
        members.WorkerGlobalScope_set_onunhandledrejection(self, idl.isObject(value) ? value : null);
      },
      get onrejectionhandled() {
        return members.WorkerGlobalScope_get_onrejectionhandled(idl.toSelf(realm, this, "WorkerGlobalScope.onrejectionhandled", kinds.WorkerGlobalScope));
      },
      set onrejectionhandled(value) {
        const self = idl.toSelf(realm, this, "WorkerGlobalScope.onrejectionhandled", kinds.WorkerGlobalScope);
        members.WorkerGlobalScope_set_onrejectionhandled(self, idl.isObject(value) ? value : null);
      },
      /** @param {any} value @param {any} options */
      structuredClone(value, options = undefined) {
        const self = idl.toSelf(realm, this, "WorkerGlobalScope.structuredClone", kinds.WorkerGlobalScope);
        if (arguments.length < 1) throw idl.tooFew(realm, "WorkerGlobalScope.structuredClone", 1, arguments.length);
        return members.WorkerGlobalScope_structuredClone(self, value, toStructuredSerializeOptions(realm, options, "WorkerGlobalScope.structuredClone: options"));
      },
      /** @param {any} e */
      reportError(e) {
        const self = idl.toSelf(realm, this, "WorkerGlobalScope.reportError", kinds.WorkerGlobalScope);
        if (arguments.length < 1) throw idl.tooFew(realm, "WorkerGlobalScope.reportError", 1, arguments.length);
        members.WorkerGlobalScope_reportError(self, e);
      },
    },
  };
}

/** @param {Realm} realm @returns {Description} */
function describeWorkerLocation(realm) {
  return {
    kind: kinds.WorkerLocation,
    isGlobal: false,
    construct: function WorkerLocation() {
      throw realm.typeError("Illegal constructor: scripts cannot make an instance of WorkerLocation");
    },
    members: {
      get href() {
        return members.WorkerLocation_get_href(idl.toSelf(realm, this, "WorkerLocation.href", kinds.WorkerLocation));
      },
      toString() {
        const self = idl.toSelf(realm, this, "WorkerLocation.toString", kinds.WorkerLocation);
        return members.WorkerLocation_toString(self);
      },
      get origin() {
        return members.WorkerLocation_get_origin(idl.toSelf(realm, this, "WorkerLocation.origin", kinds.WorkerLocation));
      },
      get protocol() {
        return members.WorkerLocation_get_protocol(idl.toSelf(realm, this, "WorkerLocation.protocol", kinds.WorkerLocation));
      },
      get host() {
        return members.WorkerLocation_get_host(idl.toSelf(realm, this, "WorkerLocation.host", kinds.WorkerLocation));
      },
      get hostname() {
        return members.WorkerLocation_get_hostname(idl.toSelf(realm, this, "WorkerLocation.hostname", kinds.WorkerLocation));
      },
      get port() {
        return members.WorkerLocation_get_port(idl.toSelf(realm, this, "WorkerLocation.port", kinds.WorkerLocation));
      },
      get pathname() {
        return members.WorkerLocation_get_pathname(idl.toSelf(realm, this, "WorkerLocation.pathname", kinds.WorkerLocation));
      },
      get search() {
        return members.WorkerLocation_get_search(idl.toSelf(realm, this, "WorkerLocation.search", kinds.WorkerLocation));
      },
      get hash() {
        return members.WorkerLocation_get_hash(idl.toSelf(realm, this, "WorkerLocation.hash", kinds.WorkerLocation));
      },
    },
  };
}

/** @param {Realm} realm @returns {Description} */
function describeDedicatedWorkerGlobalScope(realm) {
  return {
    kind: kinds.DedicatedWorkerGlobalScope,
    isGlobal: true,
    construct: function DedicatedWorkerGlobalScope() {
      throw realm.typeError("Illegal constructor: scripts cannot make an instance of DedicatedWorkerGlobalScope");
    },
    members: {
      get name() {
        return members.DedicatedWorkerGlobalScope_get_name(idl.toSelf(realm, this, "DedicatedWorkerGlobalScope.name", kinds.DedicatedWorkerGlobalScope));
      },
      set name(value) {
        idl.replace(idl.toSelf(realm, this, "DedicatedWorkerGlobalScope.name", kinds.DedicatedWorkerGlobalScope), "name", value);
      },
      close() {
        const self = idl.toSelf(realm, this, "DedicatedWorkerGlobalScope.close", kinds.DedicatedWorkerGlobalScope);
        members.DedicatedWorkerGlobalScope_close(self);
      },
      /** @param {any} message @param {any} transfer */
      postMessage(message, transfer = undefined) {
        const self = idl.toSelf(realm, this, "DedicatedWorkerGlobalScope.postMessage", kinds.DedicatedWorkerGlobalScope);
        if (arguments.length < 1) throw idl.tooFew(realm, "DedicatedWorkerGlobalScope.postMessage", 1, arguments.length);
        const method = idl.iteratorOf(transfer);
        if (method !== undefined) {
          members.DedicatedWorkerGlobalScope_postMessage_transfer(self, message, idl.toSequence(realm, transfer, "DedicatedWorkerGlobalScope.postMessage: transfer", (element) => idl.toObject(realm, element, "an element of DedicatedWorkerGlobalScope.postMessage: transfer"), method));
        } else {
          members.DedicatedWorkerGlobalScope_postMessage_options(self, message, toStructuredSerializeOptions(realm, transfer, "DedicatedWorkerGlobalScope.postMessage: options"));
        }
      },
      get onmessage() {
        return members.DedicatedWorkerGlobalScope_get_onmessage(idl.toSelf(realm, this, "DedicatedWorkerGlobalScope.onmessage", kinds.DedicatedWorkerGlobalScope));
      },
      set onmessage(value) {
        const self = idl.toSelf(realm, this, "DedicatedWorkerGlobalScope.onmessage", kinds.DedicatedWorkerGlobalScope);
        members.DedicatedWorkerGlobalScope_set_onmessage(self, idl.isObject(value) ? value : null);
      },
      get onmessageerror() {
        return members.DedicatedWorkerGlobalScope_get_onmessageerror(idl.toSelf(realm, this, "DedicatedWorkerGlobalScope.onmessageerror", kinds.DedicatedWorkerGlobalScope));
      },
      set onmessageerror(value) {
        const self = idl.toSelf(realm, this, "DedicatedWorkerGlobalScope.onmessageerror", kinds.DedicatedWorkerGlobalScope);
        members.DedicatedWorkerGlobalScope_set_onmessageerror(self, idl.isObject(value) ? value : null);
      },
    },
  };
}

/** @param {Realm} realm @returns {Description} */
function describeErrorEvent(realm) {
  return {
    kind: kinds.ErrorEvent,
    isGlobal: false,
    /** @this {object} @param {any} type @param {any} eventInitDict */
    construct: function ErrorEvent(type, eventInitDict = undefined) {
      if (!new.target) throw realm.typeError("ErrorEvent must be called with new");
      if (arguments.length < 1) throw idl.tooFew(realm, "new ErrorEvent", 1, arguments.length);
      members.ErrorEvent_new(realm, this, idl.toDOMString(realm, type, "new ErrorEvent: type"), toErrorEventInit(realm, eventInitDict, "new ErrorEvent: eventInitDict"));
    },
    members: {
      get message() {
        return members.ErrorEvent_get_message(idl.toSelf(realm, this, "ErrorEvent.message", kinds.ErrorEvent));
      },
      get filename() {
        return members.ErrorEvent_get_filename(idl.toSelf(realm, this, "ErrorEvent.filename", kinds.ErrorEvent));
      },
      get lineno() {
        return members.ErrorEvent_get_lineno(idl.toSelf(realm, this, "ErrorEvent.lineno", kinds.ErrorEvent));
      },
      get colno() {
        return members.ErrorEvent_get_colno(idl.toSelf(realm, this, "ErrorEvent.colno", kinds.ErrorEvent));
      },
      get error() {
        return members.ErrorEvent_get_error(idl.toSelf(realm, this, "ErrorEvent.error", kinds.ErrorEvent));
      },
    },
  };
}

/** @param {Realm} realm @returns {Description} */
function describePromiseRejectionEvent(realm) {
  return {
    kind: kinds.PromiseRejectionEvent,
    isGlobal: false,
    /** @this {object} @param {any} type @param {any} eventInitDict */
    construct: function PromiseRejectionEvent(type, eventInitDict) {
      if (!new.target) throw realm.typeError("PromiseRejectionEvent must be called with new");
      if (arguments.length < 2) throw idl.tooFew(realm, "new PromiseRejectionEvent", 2, arguments.length);
      members.PromiseRejectionEvent_new(realm, this, idl.toDOMString(realm, type, "new PromiseRejectionEvent: type"), toPromiseRejectionEventInit(realm, eventInitDict, "new PromiseRejectionEvent: eventInitDict"));
    },
    members: {
      get promise() {
        return members.PromiseRejectionEvent_get_promise(idl.toSelf(realm, this, "PromiseRejectionEvent.promise", kinds.PromiseRejectionEvent));
      },
      get reason() {
        return members.PromiseRejectionEvent_get_reason(idl.toSelf(realm, this, "PromiseRejectionEvent.reason", kinds.PromiseRejectionEvent));
      },
    },
  };
}

/** @param {Realm} realm @param {any} value @param {string} where */
function toAddEventListenerOptions(realm, value, where) {
  value = idl.toDictionary(realm, value, where);
  let captureMember = value["capture"];
  captureMember = captureMember === undefined ? false : !!(captureMember);
  let onceMember = value["once"];
  onceMember = onceMember === undefined ? false : !!(onceMember);
  let passiveMember = value["passive"];
  passiveMember = passiveMember === undefined ? false : !!(passiveMember);
  let signalMember = value["signal"];
  signalMember = signalMember === undefined ? undefined : idl.toRealmObject(realm, signalMember, "AddEventListenerOptions.signal", "AbortSignal");
  return { capture: captureMember, passive: passiveMember, once: onceMember, signal: signalMember };
}

/** @param {Realm} realm @param {any} value @param {string} where */
function toEventListenerOptions(realm, value, where) {
  value = idl.toDictionary(realm, value, where);
  let captureMember = value["capture"];
  captureMember = captureMember === undefined ? false : !!(captureMember);
  return { capture: captureMember };
}

/** @param {Realm} realm @param {any} value @param {string} where */
function toEventInit(realm, value, where) {
  value = idl.toDictionary(realm, value, where);
  let bubblesMember = value["bubbles"];
  bubblesMember = bubblesMember === undefined ? false : !!(bubblesMember);
  let cancelableMember = value["cancelable"];
  cancelableMember = cancelableMember === undefined ? false : !!(cancelableMember);
  let composedMember = value["composed"];
  composedMember = composedMember === undefined ? false : !!(composedMember);
  return { bubbles: bubblesMember, cancelable: cancelableMember, composed: composedMember };
}

/** @param {Realm} realm @param {any} value @param {string} where */
function toCustomEventInit(realm, value, where) {
  value = idl.toDictionary(realm, value, where);
  let bubblesMember = value["bubbles"];
  bubblesMember = bubblesMember === undefined ? false : !!(bubblesMember);
  let cancelableMember = value["cancelable"];
  cancelableMember = cancelableMember === undefined ? false : !!(cancelableMember);
  let composedMember = value["composed"];
  composedMember = composedMember === undefined ? false : !!(composedMember);
  let detailMember = value["detail"];
  detailMember = detailMember === undefined ? null : detailMember;
  return { bubbles: bubblesMember, cancelable: cancelableMember, composed: composedMember, detail: detailMember };
}

/** @param {Realm} realm @param {any} value @param {string} where */
function toStructuredSerializeOptions(realm, value, where) {
  value = idl.toDictionary(realm, value, where);
  let transferMember = value["transfer"];
  transferMember = transferMember === undefined ? idl.NONE : idl.toSequence(realm, transferMember, "StructuredSerializeOptions.transfer", (element) => idl.toObject(realm, element, "an element of StructuredSerializeOptions.transfer"));
  return { transfer: transferMember };
}

/** @param {Realm} realm @param {any} value @param {string} where */
function toMessageEventInit(realm, value, where) {
  value = idl.toDictionary(realm, value, where);
  let bubblesMember = value["bubbles"];
  bubblesMember = bubblesMember === undefined ? false : !!(bubblesMember);
  let cancelableMember = value["cancelable"];
  cancelableMember = cancelableMember === undefined ? false : !!(cancelableMember);
  let composedMember = value["composed"];
  composedMember = composedMember === undefined ? false : !!(composedMember);
  let dataMember = value["data"];
  dataMember = dataMember === undefined ? null : dataMember;
  let lastEventIdMember = value["lastEventId"];
  lastEventIdMember = lastEventIdMember === undefined ? "" : idl.toDOMString(realm, lastEventIdMember, "MessageEventInit.lastEventId");
  let originMember = value["origin"];
  originMember = originMember === undefined ? "" : idl.toUSVString(realm, originMember, "MessageEventInit.origin");
  let portsMember = value["ports"];
  portsMember = portsMember === undefined ? idl.NONE : idl.toSequence(realm, portsMember, "MessageEventInit.ports", (element) => idl.toPlatformObject(realm, element, "an element of MessageEventInit.ports", kinds.MessagePort));
  let sourceMember = value["source"];
  sourceMember = sourceMember === undefined ? null : sourceMember == null ? null : idl.toPlatformObject(realm, sourceMember, "MessageEventInit.source", kinds.Window, kinds.WindowProxy, kinds.MessagePort);
  return { bubbles: bubblesMember, cancelable: cancelableMember, composed: composedMember, data: dataMember, origin: originMember, lastEventId: lastEventIdMember, source: sourceMember, ports: portsMember };
}

/** @param {Realm} realm @param {any} value @param {string} where */
function toWindowPostMessageOptions(realm, value, where) {
  value = idl.toDictionary(realm, value, where);
  let transferMember = value["transfer"];
  transferMember = transferMember === undefined ? idl.NONE : idl.toSequence(realm, transferMember, "WindowPostMessageOptions.transfer", (element) => idl.toObject(realm, element, "an element of WindowPostMessageOptions.transfer"));
  let targetOriginMember = value["targetOrigin"];
  targetOriginMember = targetOriginMember === undefined ? "/" : idl.toUSVString(realm, targetOriginMember, "WindowPostMessageOptions.targetOrigin");
  return { transfer: transferMember, targetOrigin: targetOriginMember };
}

/** @param {Realm} realm @param {any} value @param {string} where */
function toWorkerOptions(realm, value, where) {
  value = idl.toDictionary(realm, value, where);
  let nameMember = value["name"];
  nameMember = nameMember === undefined ? "" : idl.toDOMString(realm, nameMember, "WorkerOptions.name");
  let typeMember = value["type"];
  typeMember = typeMember === undefined ? "classic" : idl.toEnum(realm, typeMember, "WorkerOptions.type", ["classic", "module"]);
  return { name: nameMember, type: typeMember };
}

/** @param {Realm} realm @param {any} value @param {string} where */
function toErrorEventInit(realm, value, where) {
  value = idl.toDictionary(realm, value, where);
  let bubblesMember = value["bubbles"];
  bubblesMember = bubblesMember === undefined ? false : !!(bubblesMember);
  let cancelableMember = value["cancelable"];
  cancelableMember = cancelableMember === undefined ? false : !!(cancelableMember);
  let composedMember = value["composed"];
  composedMember = composedMember === undefined ? false : !!(composedMember);
  let colnoMember = value["colno"];
  colnoMember = colnoMember === undefined ? 0 : idl.toInteger(realm, colnoMember, "ErrorEventInit.colno", 32, true, "wrap");
  let errorMember = value["error"];
  errorMember = errorMember === undefined ? undefined : errorMember;
  let filenameMember = value["filename"];
  filenameMember = filenameMember === undefined ? "" : idl.toUSVString(realm, filenameMember, "ErrorEventInit.filename");
  let linenoMember = value["lineno"];
  linenoMember = linenoMember === undefined ? 0 : idl.toInteger(realm, linenoMember, "ErrorEventInit.lineno", 32, true, "wrap");
  let messageMember = value["message"];
  messageMember = messageMember === undefined ? "" : idl.toDOMString(realm, messageMember, "ErrorEventInit.message");
  return { bubbles: bubblesMember, cancelable: cancelableMember, composed: composedMember, message: messageMember, filename: filenameMember, lineno: linenoMember, colno: colnoMember, error: errorMember };
}

/** @param {Realm} realm @param {any} value @param {string} where */
function toPromiseRejectionEventInit(realm, value, where) {
  value = idl.toDictionary(realm, value, where);
  let bubblesMember = value["bubbles"];
  bubblesMember = bubblesMember === undefined ? false : !!(bubblesMember);
  let cancelableMember = value["cancelable"];
  cancelableMember = cancelableMember === undefined ? false : !!(cancelableMember);
  let composedMember = value["composed"];
  composedMember = composedMember === undefined ? false : !!(composedMember);
  let promiseMember = value["promise"];
  if (promiseMember === undefined) throw realm.typeError("PromiseRejectionEventInit.promise is required");
  promiseMember = idl.toObject(realm, promiseMember, "PromiseRejectionEventInit.promise");
  let reasonMember = value["reason"];
  reasonMember = reasonMember === undefined ? undefined : reasonMember;
  return { bubbles: bubblesMember, cancelable: cancelableMember, composed: composedMember, promise: promiseMember, reason: reasonMember };
}

/** @type {Record<string, (realm: Realm) => Description>} */
export const describers = {
  EventTarget: describeEventTarget,
  Event: describeEvent,
  CustomEvent: describeCustomEvent,
  AbortController: describeAbortController,
  AbortSignal: describeAbortSignal,
  MessagePort: describeMessagePort,
  PortServer: describePortServer,
  MessageChannel: describeMessageChannel,
  MessageEvent: describeMessageEvent,
  BroadcastChannel: describeBroadcastChannel,
  PlainGlobalScope: describePlainGlobalScope,
  Window: describeWindow,
  WindowProxy: describeWindowProxy,
  Worker: describeWorker,
  WorkerGlobalScope: describeWorkerGlobalScope,
  WorkerLocation: describeWorkerLocation,
  DedicatedWorkerGlobalScope: describeDedicatedWorkerGlobalScope,
  ErrorEvent: describeErrorEvent,
  PromiseRejectionEvent: describePromiseRejectionEvent,
};

/** What the glue calls for each kind of callback, in its order. */
export const invokers = [members.EventListener_invoke, members.EventHandlerNonNull_invoke];
