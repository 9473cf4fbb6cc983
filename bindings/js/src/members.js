// The implementation of every member: the generated call, unless a name below replaces it.

import * as calls from "./calls.gen.js";
import { postMessageBy, sendOnPort } from "./posting.js";

export * from "./calls.gen.js";
export { getSource as MessageEvent_get_source } from "./delivery.js";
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
} from "./events.js";
export {
  broadcast as BroadcastChannel_postMessage,
  closeBroadcast as BroadcastChannel_close,
  createChannel as MessageChannel_new,
  structuredClone as PlainGlobalScope_structuredClone,
  structuredClone as Window_structuredClone,
  structuredClone as WorkerGlobalScope_structuredClone,
} from "./posting.js";
export {
  postToWindow as WindowProxy_postMessage_targetOrigin,
  postToWindow as Window_postMessage_targetOrigin,
  postToWindowWithOptions as WindowProxy_postMessage_options,
  postToWindowWithOptions as Window_postMessage_options,
} from "./windows.js";
export {
  closeScope as DedicatedWorkerGlobalScope_close,
  createWorker as Worker_new,
  terminateWorker as Worker_terminate,
} from "./workers.js";

export const { withList: MessagePort_postMessage_transfer, withOptions: MessagePort_postMessage_options } = postMessageBy(sendOnPort);
export const { withList: Worker_postMessage_transfer, withOptions: Worker_postMessage_options } =
  postMessageBy(calls.Worker_sendWithAttachments);
export const { withList: DedicatedWorkerGlobalScope_postMessage_transfer, withOptions: DedicatedWorkerGlobalScope_postMessage_options } =
  postMessageBy(calls.DedicatedWorkerGlobalScope_sendWithAttachments);
