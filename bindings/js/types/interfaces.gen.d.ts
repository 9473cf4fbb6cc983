// Code generated from the IDL by `make generate`. DO NOT EDIT.

export type WorkerType = "classic" | "module";

/** Is called for an event. */
export type EventListener = { call(event: Event): unknown }["call"]
  | { handleEvent(event: Event): unknown };

/** Is called for an event, from an attribute such as `onmessage`. */
export type EventHandlerNonNull = { call(event: Event): unknown }["call"];

/** Says which listener is meant. */
export interface EventListenerOptions {
  /** The listener runs ahead of those without `capture`. */
  "capture"?: boolean;
}

/** Says how a listener is called. */
export interface AddEventListenerOptions {
  /** The listener runs ahead of those without `capture`. */
  "capture"?: boolean;
  /** The listener cannot cancel the event. */
  "passive"?: boolean;
  /** The listener is removed before its first call. */
  "once"?: boolean;
  /** The listener is removed when this aborts. It may also be one of the runtime's own signals. */
  "signal"?: AbortSignal | globalThis.AbortSignal;
}

/** Sets up a new event. */
export interface EventInit {
  /** Is reported back, and has no other effect. */
  "bubbles"?: boolean;
  /** A listener can cancel the event. */
  "cancelable"?: boolean;
  /** Is reported back, and has no other effect. */
  "composed"?: boolean;
}

/** Sets up a new custom event. */
export interface CustomEventInit {
  /** Is reported back, and has no other effect. */
  "bubbles"?: boolean;
  /** A listener can cancel the event. */
  "cancelable"?: boolean;
  /** Is reported back, and has no other effect. */
  "composed"?: boolean;
  /** The data. */
  "detail"?: any;
}

/** Says whom a server admits, and what they may send. */
export interface ListenOptions {
  /** Admits processes of other users too. */
  "anyUser"?: boolean;
  /** The most bytes in a message that a client may send, on its connection or on a port that it has sent through that. A larger one closes that channel before it is read. 0 leaves only the limit of 1 GiB. */
  "maxMessageSize"?: number;
  /** How many connections may be open at once, accepted or not. A further client's port closes at once, and its `failure` says why. 0 means no limit. */
  "maxConnections"?: number;
}

/** Says what a structured clone moves instead of copying. */
export interface StructuredSerializeOptions {
  /** The objects to move. */
  "transfer"?: Array<object>;
}

/** Sets up a new message event. */
export interface MessageEventInit {
  /** Is reported back, and has no other effect. */
  "bubbles"?: boolean;
  /** A listener can cancel the event. */
  "cancelable"?: boolean;
  /** Is reported back, and has no other effect. */
  "composed"?: boolean;
  /** The message. */
  "data"?: any;
  /** The sender's origin. */
  "origin"?: string;
  /** Is reported back, and has no other effect. */
  "lastEventId"?: string;
  /** The sender. */
  "source"?: Window | WindowProxy | MessagePort | null;
  /** The ports to list. They are not transferred. */
  "ports"?: Array<MessagePort>;
}

/** Says who may receive a window's message, and what it moves. */
export interface WindowPostMessageOptions {
  /** The objects to move. */
  "transfer"?: Array<object>;
  /** The origin that the window must have. */
  "targetOrigin"?: string;
}

/** Says how a worker's script is run. */
export interface WorkerOptions {
  /** What the script sees as `name`. */
  "name"?: string;
  /** How the script is parsed. */
  "type"?: WorkerType;
}

/** Sets up a new error event. */
export interface ErrorEventInit {
  /** Is reported back, and has no other effect. */
  "bubbles"?: boolean;
  /** A listener can cancel the event. */
  "cancelable"?: boolean;
  /** Is reported back, and has no other effect. */
  "composed"?: boolean;
  /** A description of the error. */
  "message"?: string;
  /** The script in which it happened. */
  "filename"?: string;
  /** The line at which it happened. */
  "lineno"?: number;
  /** The column at which it happened. */
  "colno"?: number;
  /** What was thrown. */
  "error"?: any;
}

/** Sets up a new event for a rejection. */
export interface PromiseRejectionEventInit {
  /** Is reported back, and has no other effect. */
  "bubbles"?: boolean;
  /** A listener can cancel the event. */
  "cancelable"?: boolean;
  /** Is reported back, and has no other effect. */
  "composed"?: boolean;
  /** The promise. */
  "promise": object;
  /** What it was rejected with. */
  "reason"?: any;
}

/** Keeps listeners and dispatches events to them. */
export declare class EventTarget {
  /** Makes a target with no listeners. */
  constructor();
  /** Appends a listener for events of a type. It has no effect if the same listener is there already for that type and `capture`. It does not start a port. */
  addEventListener(type: string, callback: EventListener | null, options?: AddEventListenerOptions | boolean): void;
  /** Removes a listener, if it is there. A dispatch in progress no longer calls it. */
  removeEventListener(type: string, callback: EventListener | null, options?: EventListenerOptions | boolean): void;
  /** Calls the listeners for an event now, and yields false if one of them cancelled it. */
  dispatchEvent(event: Event): boolean;
}

/** Tells listeners that something happened. */
export declare class Event {
  /** Makes an event to dispatch. */
  constructor(type: string, eventInitDict?: EventInit);
  /** The name that listeners are registered under. */
  readonly type: string;
  /** Where the event is or was last dispatched. */
  readonly target: EventTarget | null;
  /** The legacy name of `target`. */
  readonly srcElement: EventTarget | null;
  /** The target during a dispatch, and null at other times. */
  readonly currentTarget: EventTarget | null;
  /** Yields the target alone during a dispatch, and nothing at other times. */
  composedPath(): Array<EventTarget>;
  /** The event is not being dispatched. */
  static readonly NONE: number;
  readonly NONE: number;
  /** Does not occur, since targets form no tree. */
  static readonly CAPTURING_PHASE: number;
  readonly CAPTURING_PHASE: number;
  /** The event is being dispatched. */
  static readonly AT_TARGET: number;
  readonly AT_TARGET: number;
  /** Does not occur, since targets form no tree. */
  static readonly BUBBLING_PHASE: number;
  readonly BUBBLING_PHASE: number;
  /** `AT_TARGET` during a dispatch, and `NONE` at other times. */
  readonly eventPhase: number;
  /** Lets the listeners with the current `capture` finish, and calls no others. */
  stopPropagation(): void;
  /** Whether propagation was stopped. Setting it to true stops it. */
  cancelBubble: boolean;
  /** Calls no further listener. */
  stopImmediatePropagation(): void;
  /** The flag that the event was made with. */
  readonly bubbles: boolean;
  /** Whether the event can be cancelled. */
  readonly cancelable: boolean;
  /** The opposite of `defaultPrevented`. Setting it to false cancels the event. */
  returnValue: boolean;
  /** Cancels the event, if it is cancelable and the listener is not passive. */
  preventDefault(): void;
  /** Whether the event was cancelled. */
  readonly defaultPrevented: boolean;
  /** The flag that the event was made with. */
  readonly composed: boolean;
  /** Whether niso fired the event, as opposed to a call of `dispatchEvent`. */
  readonly isTrusted: boolean;
  /** Milliseconds from the dom's creation to the event's. A message's event dates from the start of the run that delivers it. */
  readonly timeStamp: number;
  /** Resets the event's type, flags and target. It has no effect during a dispatch. */
  initEvent(type: string, bubbles?: boolean, cancelable?: boolean): void;
}

/** An event with data of the program's choice. */
export declare class CustomEvent extends Event {
  /** Makes an event to dispatch. */
  constructor(type: string, eventInitDict?: CustomEventInit);
  /** The data. */
  readonly detail: any;
  /** Resets the whole event. It has no effect during a dispatch. */
  initCustomEvent(type: string, bubbles?: boolean, cancelable?: boolean, detail?: any): void;
}

/** Aborts its signal. It keeps that alive. */
export declare class AbortController {
  /** Makes a controller whose signal has not aborted. */
  constructor();
  /** What to hand to the work that may have to stop. */
  readonly signal: AbortSignal;
  /** Aborts the signal and those that follow it, and then fires `abort` at each. A second call has no effect. */
  abort(reason?: any): void;
}

/** Says whether some work is to stop, and fires `abort` when that begins to be so. */
export declare class AbortSignal extends EventTarget {
  protected constructor();
  /** Yields a signal that has aborted already. */
  static abort(reason?: any): AbortSignal;
  /** Yields a signal that aborts in a task, once the time has passed. Outside a script its reason is the text `TimeoutError`. It stays alive until then, unless its dom closes. */
  static timeout(milliseconds: number): AbortSignal;
  /** Yields a signal that aborts with the first of these to do so, and for the same reason. It stays alive while it has a listener and one of them is alive. */
  static any(signals: Array<AbortSignal>): AbortSignal;
  /** Whether it has aborted. */
  readonly aborted: boolean;
  /** Why it has aborted. */
  readonly reason: any;
  /** Throws the reason, if it has aborted. */
  throwIfAborted(): void;
  /** The handler of the `abort` event. */
  onabort: ((this: AbortSignal, event: Event) => unknown) | null;
  addEventListener(type: "abort", callback: (this: AbortSignal, event: Event) => unknown, options?: AddEventListenerOptions | boolean): void;
  /** Appends a listener for events of a type. It has no effect if the same listener is there already for that type and `capture`. It does not start a port. */
  addEventListener(type: string, callback: EventListener | null, options?: AddEventListenerOptions | boolean): void;
  removeEventListener(type: "abort", callback: (this: AbortSignal, event: Event) => unknown, options?: EventListenerOptions | boolean): void;
  /** Removes a listener, if it is there. A dispatch in progress no longer calls it. */
  removeEventListener(type: string, callback: EventListener | null, options?: EventListenerOptions | boolean): void;
}

/** One end of a channel. It sends messages to its peer, and fires an event for each one that it receives, in order, once it has been started. */
export declare class MessagePort extends EventTarget {
  protected constructor();
  /** Sends a structured clone of a value, and moves the listed ports and buffers with it. */
  postMessage(message: any, transfer: Array<object>): void;
  /** Does the same, with the list in `options.transfer`. */
  postMessage(message: any, options?: StructuredSerializeOptions): void;
  /** Begins the delivery of messages, the backlog first. It has no effect on a closed or detached port. */
  start(): void;
  /** Ends the channel. The peer fires `close` after the messages sent so far. This port still delivers what it has queued if it was started, and drops that if not. */
  close(): void;
  /** The handler of `message` events. Setting it, even to null, starts the port. */
  onmessage: ((this: MessagePort, event: MessageEvent) => unknown) | null;
  /** The handler of `messageerror` events, which stand for messages that could not be deserialized. */
  onmessageerror: ((this: MessagePort, event: MessageEvent) => unknown) | null;
  /** The handler of the `close` event, which fires once, after the last message of a peer that has closed. */
  onclose: ((this: MessagePort, event: Event) => unknown) | null;
  addEventListener(type: "drain", callback: (this: MessagePort, event: Event) => unknown, options?: AddEventListenerOptions | boolean): void;
  addEventListener(type: "message", callback: (this: MessagePort, event: MessageEvent) => unknown, options?: AddEventListenerOptions | boolean): void;
  addEventListener(type: "messageerror", callback: (this: MessagePort, event: MessageEvent) => unknown, options?: AddEventListenerOptions | boolean): void;
  addEventListener(type: "close", callback: (this: MessagePort, event: Event) => unknown, options?: AddEventListenerOptions | boolean): void;
  /** Appends a listener for events of a type. It has no effect if the same listener is there already for that type and `capture`. It does not start a port. */
  addEventListener(type: string, callback: EventListener | null, options?: AddEventListenerOptions | boolean): void;
  removeEventListener(type: "drain", callback: (this: MessagePort, event: Event) => unknown, options?: EventListenerOptions | boolean): void;
  removeEventListener(type: "message", callback: (this: MessagePort, event: MessageEvent) => unknown, options?: EventListenerOptions | boolean): void;
  removeEventListener(type: "messageerror", callback: (this: MessagePort, event: MessageEvent) => unknown, options?: EventListenerOptions | boolean): void;
  removeEventListener(type: "close", callback: (this: MessagePort, event: Event) => unknown, options?: EventListenerOptions | boolean): void;
  /** Removes a listener, if it is there. A dispatch in progress no longer calls it. */
  removeEventListener(type: string, callback: EventListener | null, options?: EventListenerOptions | boolean): void;
}

/** Listens at a path, and gets a port for each process that connects to it. */
export declare class PortServer extends EventTarget {
  protected constructor();
  /** Begins firing `connect` events, first for the connections that are waiting. */
  start(): void;
  /** Takes the oldest connection without firing it, and yields null if there is none. It does not wait. */
  accept(): MessagePort | null;
  /** Stops listening, removes the socket's file, and closes the connections that are waiting. Ports that the server has handed out stay open. */
  close(): void;
  /** The handler of `connect` events, each with one port and no data. Setting it, even to null, starts the server. */
  onconnect: ((this: PortServer, event: MessageEvent) => unknown) | null;
  addEventListener(type: "connect", callback: (this: PortServer, event: MessageEvent) => unknown, options?: AddEventListenerOptions | boolean): void;
  /** Appends a listener for events of a type. It has no effect if the same listener is there already for that type and `capture`. It does not start a port. */
  addEventListener(type: string, callback: EventListener | null, options?: AddEventListenerOptions | boolean): void;
  removeEventListener(type: "connect", callback: (this: PortServer, event: MessageEvent) => unknown, options?: EventListenerOptions | boolean): void;
  /** Removes a listener, if it is there. A dispatch in progress no longer calls it. */
  removeEventListener(type: string, callback: EventListener | null, options?: EventListenerOptions | boolean): void;
}

/** A pair of entangled ports. It keeps both alive. */
export declare class MessageChannel {
  /** Makes a channel whose ports are not yet started. */
  constructor();
  /** The first port. */
  readonly port1: MessagePort;
  /** The second port. */
  readonly port2: MessagePort;
}

/** Delivers one message. It keeps its ports and its target alive. */
export declare class MessageEvent extends Event {
  /** Makes an event to dispatch. */
  constructor(type: string, eventInitDict?: MessageEventInit);
  /** The message. */
  readonly data: any;
  /** The sender's origin, which is empty for a port's message. */
  readonly origin: string;
  /** The string that the event was made with. */
  readonly lastEventId: string;
  /** The sender, which is null for a port's message. */
  readonly source: Window | WindowProxy | MessagePort | null;
  /** The ports that came with the message, in the order of the transfer list. */
  readonly ports: ReadonlyArray<MessagePort>;
  /** Resets the whole event, its flags and target too. It has no effect during a dispatch. */
  initMessageEvent(type: string, bubbles?: boolean, cancelable?: boolean, data?: any, origin?: string, lastEventId?: string, source?: Window | WindowProxy | MessagePort | null, ports?: Array<MessagePort>): void;
}

/** Sends each message to every other open channel of the same name and origin in the process, on any thread, the oldest first, and in the other processes of its group. It needs no `start`. If messages from those are missing, it fires `messageerror` in their place, whose data is a sentence that says why. */
export declare class BroadcastChannel extends EventTarget {
  /** Makes a channel, scoped by its name and by the dom's origin. */
  constructor(name: string);
  /** The name that the channel was made with. */
  readonly name: string;
  /** Sends a structured clone of a value. */
  postMessage(message: any): void;
  /** Drops what the channel has yet to deliver, and receives no more. */
  close(): void;
  /** The handler of `message` events. */
  onmessage: ((this: BroadcastChannel, event: MessageEvent) => unknown) | null;
  /** The handler of `messageerror` events, which stand for messages that could not be deserialized. */
  onmessageerror: ((this: BroadcastChannel, event: MessageEvent) => unknown) | null;
  addEventListener(type: "message", callback: (this: BroadcastChannel, event: MessageEvent) => unknown, options?: AddEventListenerOptions | boolean): void;
  addEventListener(type: "messageerror", callback: (this: BroadcastChannel, event: MessageEvent) => unknown, options?: AddEventListenerOptions | boolean): void;
  /** Appends a listener for events of a type. It has no effect if the same listener is there already for that type and `capture`. It does not start a port. */
  addEventListener(type: string, callback: EventListener | null, options?: AddEventListenerOptions | boolean): void;
  removeEventListener(type: "message", callback: (this: BroadcastChannel, event: MessageEvent) => unknown, options?: EventListenerOptions | boolean): void;
  removeEventListener(type: "messageerror", callback: (this: BroadcastChannel, event: MessageEvent) => unknown, options?: EventListenerOptions | boolean): void;
  /** Removes a listener, if it is there. A dispatch in progress no longer calls it. */
  removeEventListener(type: string, callback: EventListener | null, options?: EventListenerOptions | boolean): void;
}

/** What a binding gives a global object that is neither a window nor a worker. */
export declare class PlainGlobalScope {
  protected constructor();
  /** Yields a structured clone of a value, and moves the listed ports and buffers into it. */
  structuredClone(value: any, options?: StructuredSerializeOptions): any;
  /** Reports a value as if it had been thrown and not caught. */
  reportError(e: any): void;
}

/** The global object of a document. Any dom can send to it through a `WindowProxy`. */
export declare class Window extends EventTarget {
  protected constructor();
  /** The event whose listener is running. */
  readonly event: Event | undefined;
  /** Sends a structured clone of a value to the window, if its origin is `targetOrigin`. */
  postMessage(message: any, targetOrigin: string, transfer?: Array<object>): void;
  /** Does the same, with the origin and the list in `options`. */
  postMessage(message: any, options?: WindowPostMessageOptions): void;
  /** The handler of `message` events. */
  onmessage: ((this: Window, event: MessageEvent) => unknown) | null;
  /** The handler of `messageerror` events, which stand for messages that could not be deserialized. */
  onmessageerror: ((this: Window, event: MessageEvent) => unknown) | null;
  /** The handler of `error` events. */
  onerror: EventHandlerNonNull | null;
  /** The handler of `unhandledrejection` events, which fire where the embedder tracks rejections. */
  onunhandledrejection: ((this: Window, event: PromiseRejectionEvent) => unknown) | null;
  /** The handler of `rejectionhandled` events, for a promise that gets its handler after `unhandledrejection`. */
  onrejectionhandled: ((this: Window, event: PromiseRejectionEvent) => unknown) | null;
  /** Yields a structured clone of a value, and moves the listed ports and buffers into it. */
  structuredClone(value: any, options?: StructuredSerializeOptions): any;
  /** Reports a value as if it had been thrown and not caught. */
  reportError(e: any): void;
  addEventListener(type: "message", callback: (this: Window, event: MessageEvent) => unknown, options?: AddEventListenerOptions | boolean): void;
  addEventListener(type: "messageerror", callback: (this: Window, event: MessageEvent) => unknown, options?: AddEventListenerOptions | boolean): void;
  addEventListener(type: "unhandledrejection", callback: (this: Window, event: PromiseRejectionEvent) => unknown, options?: AddEventListenerOptions | boolean): void;
  addEventListener(type: "rejectionhandled", callback: (this: Window, event: PromiseRejectionEvent) => unknown, options?: AddEventListenerOptions | boolean): void;
  /** Appends a listener for events of a type. It has no effect if the same listener is there already for that type and `capture`. It does not start a port. */
  addEventListener(type: string, callback: EventListener | null, options?: AddEventListenerOptions | boolean): void;
  removeEventListener(type: "message", callback: (this: Window, event: MessageEvent) => unknown, options?: EventListenerOptions | boolean): void;
  removeEventListener(type: "messageerror", callback: (this: Window, event: MessageEvent) => unknown, options?: EventListenerOptions | boolean): void;
  removeEventListener(type: "unhandledrejection", callback: (this: Window, event: PromiseRejectionEvent) => unknown, options?: EventListenerOptions | boolean): void;
  removeEventListener(type: "rejectionhandled", callback: (this: Window, event: PromiseRejectionEvent) => unknown, options?: EventListenerOptions | boolean): void;
  /** Removes a listener, if it is there. A dispatch in progress no longer calls it. */
  removeEventListener(type: string, callback: EventListener | null, options?: EventListenerOptions | boolean): void;
}

/** How one dom refers to a window, which may be on any thread. It is the `source` of a window's message. */
export declare class WindowProxy {
  protected constructor();
  /** Sends a structured clone of a value to the window, if its origin is `targetOrigin`. */
  postMessage(message: any, targetOrigin: string, transfer?: Array<object>): void;
  /** Does the same, with the origin and the list in `options`. */
  postMessage(message: any, options?: WindowPostMessageOptions): void;
}

/** The parent's side of a script that runs on another thread. The embedder supplies the thread. It stays alive until its scope has ended. */
export declare class Worker extends EventTarget {
  /** Makes a worker, and has the embedder run the script. */
  constructor(scriptURL: string, options?: WorkerOptions);
  /** Drops the messages on their way in both directions, and closes the worker's dom as soon as its current task is over. Interrupting that task is up to the embedder. */
  terminate(): void;
  /** The handler of `error` events: an `ErrorEvent` for an error that the worker did not handle, or a plain `Event` if its script did not load. Unless it is cancelled, an `ErrorEvent` is then reported here. */
  onerror: ((this: Worker, event: ErrorEvent) => unknown) | null;
  /** Sends a structured clone of a value to the other side, and moves the listed ports and buffers with it. */
  postMessage(message: any, transfer: Array<object>): void;
  /** Does the same, with the list in `options.transfer`. */
  postMessage(message: any, options?: StructuredSerializeOptions): void;
  /** The handler of `message` events. */
  onmessage: ((this: Worker, event: MessageEvent) => unknown) | null;
  /** The handler of `messageerror` events, which stand for messages that could not be deserialized. */
  onmessageerror: ((this: Worker, event: MessageEvent) => unknown) | null;
  addEventListener(type: "error", callback: (this: Worker, event: ErrorEvent) => unknown, options?: AddEventListenerOptions | boolean): void;
  addEventListener(type: "message", callback: (this: Worker, event: MessageEvent) => unknown, options?: AddEventListenerOptions | boolean): void;
  addEventListener(type: "messageerror", callback: (this: Worker, event: MessageEvent) => unknown, options?: AddEventListenerOptions | boolean): void;
  /** Appends a listener for events of a type. It has no effect if the same listener is there already for that type and `capture`. It does not start a port. */
  addEventListener(type: string, callback: EventListener | null, options?: AddEventListenerOptions | boolean): void;
  removeEventListener(type: "error", callback: (this: Worker, event: ErrorEvent) => unknown, options?: EventListenerOptions | boolean): void;
  removeEventListener(type: "message", callback: (this: Worker, event: MessageEvent) => unknown, options?: EventListenerOptions | boolean): void;
  removeEventListener(type: "messageerror", callback: (this: Worker, event: MessageEvent) => unknown, options?: EventListenerOptions | boolean): void;
  /** Removes a listener, if it is there. A dispatch in progress no longer calls it. */
  removeEventListener(type: string, callback: EventListener | null, options?: EventListenerOptions | boolean): void;
}

/** The global object of any kind of worker. */
export declare class WorkerGlobalScope extends EventTarget {
  protected constructor();
  /** Where the worker's script came from. */
  readonly location: WorkerLocation;
  /** Has the embedder load classic scripts, and runs them in order. A URL is relative to `location`. */
  importScripts(...urls: Array<string>): void;
  /** The handler of `error` events. */
  onerror: EventHandlerNonNull | null;
  /** The handler of `unhandledrejection` events, which fire where the embedder tracks rejections. */
  onunhandledrejection: ((this: WorkerGlobalScope, event: PromiseRejectionEvent) => unknown) | null;
  /** The handler of `rejectionhandled` events, for a promise that gets its handler after `unhandledrejection`. */
  onrejectionhandled: ((this: WorkerGlobalScope, event: PromiseRejectionEvent) => unknown) | null;
  /** Yields a structured clone of a value, and moves the listed ports and buffers into it. */
  structuredClone(value: any, options?: StructuredSerializeOptions): any;
  /** Reports a value as if it had been thrown and not caught. */
  reportError(e: any): void;
  addEventListener(type: "unhandledrejection", callback: (this: WorkerGlobalScope, event: PromiseRejectionEvent) => unknown, options?: AddEventListenerOptions | boolean): void;
  addEventListener(type: "rejectionhandled", callback: (this: WorkerGlobalScope, event: PromiseRejectionEvent) => unknown, options?: AddEventListenerOptions | boolean): void;
  /** Appends a listener for events of a type. It has no effect if the same listener is there already for that type and `capture`. It does not start a port. */
  addEventListener(type: string, callback: EventListener | null, options?: AddEventListenerOptions | boolean): void;
  removeEventListener(type: "unhandledrejection", callback: (this: WorkerGlobalScope, event: PromiseRejectionEvent) => unknown, options?: EventListenerOptions | boolean): void;
  removeEventListener(type: "rejectionhandled", callback: (this: WorkerGlobalScope, event: PromiseRejectionEvent) => unknown, options?: EventListenerOptions | boolean): void;
  /** Removes a listener, if it is there. A dispatch in progress no longer calls it. */
  removeEventListener(type: string, callback: EventListener | null, options?: EventListenerOptions | boolean): void;
}

/** The URL of a worker's script, and its parts. Where scripts are files, it may be a bare path. */
export declare class WorkerLocation {
  protected constructor();
  /** The whole URL. */
  readonly href: string;
  /** The whole URL. */
  toString(): string;
  /** The scheme, host and port, or "null". */
  readonly origin: string;
  /** The scheme, with its colon. */
  readonly protocol: string;
  /** The host and the port. */
  readonly host: string;
  /** The host alone. */
  readonly hostname: string;
  /** The port, if the URL names one. */
  readonly port: string;
  /** The path. */
  readonly pathname: string;
  /** The query, with its question mark. */
  readonly search: string;
  /** The fragment, with its number sign. */
  readonly hash: string;
}

/** A worker as its own thread sees it. */
export declare class DedicatedWorkerGlobalScope extends WorkerGlobalScope {
  protected constructor();
  /** The name that the worker was made with. */
  readonly name: string;
  /** Lets the current task finish, and send, and then closes the dom with all of its ports. */
  close(): void;
  /** Sends a structured clone of a value to the other side, and moves the listed ports and buffers with it. */
  postMessage(message: any, transfer: Array<object>): void;
  /** Does the same, with the list in `options.transfer`. */
  postMessage(message: any, options?: StructuredSerializeOptions): void;
  /** The handler of `message` events. */
  onmessage: ((this: DedicatedWorkerGlobalScope, event: MessageEvent) => unknown) | null;
  /** The handler of `messageerror` events, which stand for messages that could not be deserialized. */
  onmessageerror: ((this: DedicatedWorkerGlobalScope, event: MessageEvent) => unknown) | null;
  addEventListener(type: "message", callback: (this: DedicatedWorkerGlobalScope, event: MessageEvent) => unknown, options?: AddEventListenerOptions | boolean): void;
  addEventListener(type: "messageerror", callback: (this: DedicatedWorkerGlobalScope, event: MessageEvent) => unknown, options?: AddEventListenerOptions | boolean): void;
  /** Appends a listener for events of a type. It has no effect if the same listener is there already for that type and `capture`. It does not start a port. */
  addEventListener(type: string, callback: EventListener | null, options?: AddEventListenerOptions | boolean): void;
  removeEventListener(type: "message", callback: (this: DedicatedWorkerGlobalScope, event: MessageEvent) => unknown, options?: EventListenerOptions | boolean): void;
  removeEventListener(type: "messageerror", callback: (this: DedicatedWorkerGlobalScope, event: MessageEvent) => unknown, options?: EventListenerOptions | boolean): void;
  /** Removes a listener, if it is there. A dispatch in progress no longer calls it. */
  removeEventListener(type: string, callback: EventListener | null, options?: EventListenerOptions | boolean): void;
}

/** Tells of an error that a script did not catch. */
export declare class ErrorEvent extends Event {
  /** Makes an event to dispatch or to report. */
  constructor(type: string, eventInitDict?: ErrorEventInit);
  /** A description of the error. */
  readonly message: string;
  /** The script in which it happened. */
  readonly filename: string;
  /** The line at which it happened. */
  readonly lineno: number;
  /** The column at which it happened. */
  readonly colno: number;
  /** What was thrown. It is empty once the error has left its worker. */
  readonly error: any;
}

/** Tells of a promise that was rejected while it had no handler. */
export declare class PromiseRejectionEvent extends Event {
  /** Makes an event to dispatch. */
  constructor(type: string, eventInitDict: PromiseRejectionEventInit);
  /** The promise. */
  readonly promise: object;
  /** What it was rejected with. */
  readonly reason: any;
}
