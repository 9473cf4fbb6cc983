// The implementation of every member: the generated call, unless a name below replaces it.

import { handlerOf } from "./events.js";
import { Route, postMessageBy, sendFromWorker, sendOnPort, sendToWorker } from "./posting.js";

export * from "./calls.gen.js";
export { getData as MessageEvent_get_data, getSource as MessageEvent_get_source } from "./delivery.js";
export {
  reportError as PlainGlobalScope_reportError,
  reportError as Window_reportError,
  reportError as WorkerGlobalScope_reportError,
} from "./errors.js";
export {
  addEventListener as EventTarget_addEventListener,
  dispatchEvent as EventTarget_dispatchEvent,
  getCurrentEvent as Window_get_event,
  getTimeStamp as Event_get_timeStamp,
  initCustomEvent as CustomEvent_initCustomEvent,
  initMessageEvent as MessageEvent_initMessageEvent,
  invokeHandler as EventHandlerNonNull_invoke,
  invokeListener as EventListener_invoke,
  removeEventListener as EventTarget_removeEventListener,
} from "./events.js";
export {
  WorkerLocation_get_hash, WorkerLocation_get_host, WorkerLocation_get_hostname, WorkerLocation_get_href, WorkerLocation_get_origin,
  WorkerLocation_get_pathname, WorkerLocation_get_port, WorkerLocation_get_protocol, WorkerLocation_get_search, WorkerLocation_toString,
  getLocation as WorkerGlobalScope_get_location,
} from "./location.js";
export {
  broadcast as BroadcastChannel_postMessage,
  closeBroadcast as BroadcastChannel_close,
  closePort as MessagePort_close,
  createChannel as MessageChannel_new,
  structuredClone as PlainGlobalScope_structuredClone,
  structuredClone as Window_structuredClone,
  structuredClone as WorkerGlobalScope_structuredClone,
} from "./posting.js";
export {
  createRejectionEvent as PromiseRejectionEvent_new,
  getPromise as PromiseRejectionEvent_get_promise,
  getRejectionReason as PromiseRejectionEvent_get_reason,
} from "./rejections.js";
export {
  abort as AbortController_abort,
  abortedSignal as AbortSignal_abort,
  anySignal as AbortSignal_any,
  createController as AbortController_new,
  getReason as AbortSignal_get_reason,
  throwIfAborted as AbortSignal_throwIfAborted,
  timeoutSignal as AbortSignal_timeout,
} from "./signals.js";
export {
  postToWindow as WindowProxy_postMessage_targetOrigin,
  postToWindow as Window_postMessage_targetOrigin,
  postToWindowWithOptions as WindowProxy_postMessage_options,
  postToWindowWithOptions as Window_postMessage_options,
} from "./windows.js";
export {
  closeScope as DedicatedWorkerGlobalScope_close,
  createWorker as Worker_new,
  importScripts as WorkerGlobalScope_importScripts,
  terminateWorker as Worker_terminate,
} from "./workers.js";

// Each is exported on its own, since sobek cannot parse an export that renames what it destructures.
const onPort = postMessageBy(sendOnPort, Route.PORT);
export const MessagePort_postMessage_transfer = onPort.withList;
export const MessagePort_postMessage_options = onPort.withOptions;
const toWorker = postMessageBy(sendToWorker, Route.TO_WORKER);
export const Worker_postMessage_transfer = toWorker.withList;
export const Worker_postMessage_options = toWorker.withOptions;
const fromWorker = postMessageBy(sendFromWorker, Route.FROM_WORKER);
export const DedicatedWorkerGlobalScope_postMessage_transfer = fromWorker.withList;
export const DedicatedWorkerGlobalScope_postMessage_options = fromWorker.withOptions;

const { get: getUnhandled, set: setUnhandled } = handlerOf("unhandledrejection");
const { get: getHandled, set: setHandled } = handlerOf("rejectionhandled");
export {
  getHandled as Window_get_onrejectionhandled,
  getHandled as WorkerGlobalScope_get_onrejectionhandled,
  getUnhandled as Window_get_onunhandledrejection,
  getUnhandled as WorkerGlobalScope_get_onunhandledrejection,
  setHandled as Window_set_onrejectionhandled,
  setHandled as WorkerGlobalScope_set_onrejectionhandled,
  setUnhandled as Window_set_onunhandledrejection,
  setUnhandled as WorkerGlobalScope_set_onunhandledrejection,
};
