import type { HostType } from "./host-type.js";
import type { Descriptor, NDArray } from "./large-data.js";
import type { Event, EventTarget, MessagePort, WindowProxy } from "./interfaces.gen.js";

export type { HostType };

export interface ErrorDetails {
  message: string;
  filename: string;
  lineno: number;
  colno: number;
}

export interface WorkerRequest {
  /** The constructor's first argument, not yet resolved. */
  url: string;
  type: string;
  name: string;
  /** For `install` on the new thread. */
  ticket: number;
  /** Call this once the thread has ended. */
  onExit(): void;
}

export interface InstallOptions {
  /** Makes the global itself a Window or a DedicatedWorkerGlobalScope. */
  scope?: "Window" | "Worker";
  /**
   * The globals to define. The default is all of them, less any AbortController, AbortSignal, DOMException and PromiseRejectionEvent
   * that the realm has. If Event or EventTarget is left out and the realm has its own, niso's objects are instances of that too.
   */
  globals?: readonly string[];
  /** Scopes broadcasts and window messages. "null" is a new opaque origin, and "null:name" a named one. */
  origin?: string;
  /** Whether ports fire `close`. The default is true. */
  closeEvents?: boolean;
  /** Whether a SharedArrayBuffer can be cloned. The default is true, if the realm has that class. */
  shareMemory?: boolean;
  /** A SharedArrayBuffer from a realm with another value here is a `messageerror`. */
  agentCluster?: string;
  /** False makes the thread, with all its realms, sleep without first looking for messages. So does NISO_SPIN=0. */
  spin?: boolean;
  /** Gets each error that no listener handled. It is null if it was thrown in a worker. */
  onUncaught?(error: unknown, details: ErrorDetails): void;
  /** Starts a worker's thread. Without it the realm has no `Worker`. */
  startWorker?(request: WorkerRequest): { terminate(): void };

  /** Window: the global whose script is calling `postMessage`. The default is the window's own. */
  incumbent?(): object;
  /** Window: what `event.source` is for a sender on this thread. The default is its global. */
  windowProxy?(sender: any): object;

  /** Worker: the ticket that `startWorker` was given. */
  ticket?: number;
  /** Worker: what `location` shows, and what the URLs of `importScripts` are relative to. It may be a path. */
  url?: string;
  /** Worker: the `type` that `startWorker` was given. A module cannot use `importScripts`. */
  type?: string;
  /** Worker: resolves a URL for `importScripts`, or throws. The default joins the two as text. */
  resolveURL?(url: string, base: string): string;
  /** Worker: fetches and parses a script for `importScripts`, and returns what runs it. Any exception but a SyntaxError becomes a NetworkError. */
  loadScript?(url: string): () => unknown;
  /** Worker: its script has called `close()`. End the thread after the current task. */
  onClose?(): void;
}

/** docs/inspecting.md describes the fields. */
export interface Report {
  ports: {
    /** The script's object for it. */
    object: EventTarget | undefined;
    /** Whether it keeps the thread from ending. */
    holdsThread: boolean;
    type: string;
    handle: number;
    state: string;
    peer: string;
    queued: number;
    queuedBytes: number;
    bufferedAmount: number;
    listeners: number;
    references: number;
    keptAliveBy: string[];
  }[];
  handles: number;
  counters: Record<"runs" | "tasks" | "sleeps" | "spins", number>;
  process: Record<"doms" | "ends" | "tickets" | "links" | "servers", number>;
}

export interface Controls {
  /** Adds a serializable or transferable type. */
  registerType(type: HostType): void;
  /** Makes cloning the object a DataCloneError. */
  markUncloneable(object: object): void;
  /** Does that for every instance of the class and of its subclasses, as a platform's own classes need. */
  markClassUncloneable(constructor: Function): void;
  /** Detaches a port, and returns a number that one `importPort` on any thread turns back into it. */
  exportPort(port: MessagePort): number;
  importPort(ticket: number): MessagePort;
  /** The bytes that the port has sent and its peer has yet to take, with 8 more for each message. */
  bufferedAmount(port: Pick<MessagePort, "start" | "close">): number;
  /** Resolves once that is at most the mark, which defaults to 0, or either end has closed. */
  drained(port: Pick<MessagePort, "start" | "close">, mark?: number): Promise<void>;
  /**
   * Gives Comlink's `wrap` an endpoint on which calls fail, with the name ClosedError, once the port's peer has closed or died.
   * With a `timeout`, a call that has had no reply for so many ms fails with the name TimeoutError.
   */
  comlinkEndpoint(port: Pick<MessagePort, "start" | "close">, options?: { timeout?: number }): ComlinkEndpoint;
  /**
   * Bounds what this thread's posts let wait for one receiver. 0 means the default, 1 GiB. A post that would pass it
   * throws a QuotaExceededError whose `reason` is "queue-full".
   */
  setQueueLimit(bytes: number): void;
  /**
   * Makes zeroed memory that can be sent to any thread or process, in any language. It throws a NotSupportedError
   * where the engine cannot adopt memory.
   */
  createSharedBuffer(size: number): SharedArrayBuffer;
  /** The realm's class. Its constructor reaches every descriptor of the process, and works only once this has been read. */
  readonly Descriptor: typeof Descriptor;
  readonly NDArray: typeof NDArray;
  /** Describes the thread's ports and queues. */
  report(): Report;
  /** Reports what a script or a timer threw. Listeners' exceptions are reported by themselves. */
  reportException(error: unknown, details?: Partial<ErrorDetails>): void;
  /** Fires `unhandledrejection` at a window or a worker. Unless a listener cancels that, the reason is reported as uncaught. */
  reportRejection(promise: object, reason: unknown): void;
  /** Fires `rejectionhandled`, for a promise that has got a handler since it was reported. */
  reportRejectionHandled(promise: object, reason: unknown): void;
  /** Dispatches an event with `isTrusted` true. */
  fire(target: EventTarget, event: Event): boolean;
  /** Makes an uninitialized event, as `document.createEvent` does. */
  createEvent(interfaceName: string): Event;
  /** Defines a handler attribute, such as "onload", on the global or on a prototype of event targets. */
  defineHandler(holder: object, name: string): void;
  /** Lets an object stand for the global in brand checks. */
  alias(object: object): void;
  /** Window: names it to other threads. */
  readonly windowId: number;
  /** Returns an object whose `postMessage` sends from this realm to a window on any thread. */
  findWindow(id: number): WindowProxy;
  /** Worker: its script has run, so messages can be delivered. */
  scriptDone(): void;
  /** Worker: its script could not be fetched or parsed. The text of the cause becomes the `cause` of its parent's `error` event. */
  scriptFailed(cause?: unknown): void;
  /** Closes the realm's ports and terminates its workers. Nothing more is delivered to it. */
  close(): void;
}

/** Defines the messaging, event and clone globals in a realm, whose scripts must not have run yet. */
export declare function install(global: object, options?: InstallOptions): Controls;

export interface ComlinkEndpoint {
  postMessage(message: any, transfer?: any[]): void;
  addEventListener(type: string, listener: any): void;
  removeEventListener(type: string, listener: any): void;
  start(): void;
}
