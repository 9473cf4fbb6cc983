// Code generated from the IDL by `make generate`. DO NOT EDIT.

/**
 * An interface, in every realm. `exposed` lists the kinds of global that have a property for it.
 * @typedef {{ name: string, parent: Kind | null, exposed: string[] }} Kind
 */

/** @type {Kind} */
export const EventTarget = { name: "EventTarget", parent: null, exposed: ["*"] };

/** @type {Kind} */
export const Event = { name: "Event", parent: null, exposed: ["*"] };

/** @type {Kind} */
export const CustomEvent = { name: "CustomEvent", parent: Event, exposed: ["*"] };

/** @type {Kind} */
export const AbortController = { name: "AbortController", parent: null, exposed: ["*"] };

/** @type {Kind} */
export const AbortSignal = { name: "AbortSignal", parent: EventTarget, exposed: ["*"] };

/** @type {Kind} */
export const MessagePort = { name: "MessagePort", parent: EventTarget, exposed: ["Window", "Worker"] };

/** @type {Kind} */
export const PortServer = { name: "PortServer", parent: EventTarget, exposed: [] };

/** @type {Kind} */
export const MessageChannel = { name: "MessageChannel", parent: null, exposed: ["Window", "Worker"] };

/** @type {Kind} */
export const MessageEvent = { name: "MessageEvent", parent: Event, exposed: ["Window", "Worker"] };

/** @type {Kind} */
export const BroadcastChannel = { name: "BroadcastChannel", parent: EventTarget, exposed: ["Window", "Worker"] };

/** @type {Kind} */
export const PlainGlobalScope = { name: "PlainGlobalScope", parent: null, exposed: [] };

/** @type {Kind} */
export const Window = { name: "Window", parent: EventTarget, exposed: ["Window"] };

/** @type {Kind} */
export const WindowProxy = { name: "WindowProxy", parent: null, exposed: [] };

/** @type {Kind} */
export const Worker = { name: "Worker", parent: EventTarget, exposed: ["Window", "Worker"] };

/** @type {Kind} */
export const WorkerGlobalScope = { name: "WorkerGlobalScope", parent: EventTarget, exposed: ["Worker"] };

/** @type {Kind} */
export const WorkerLocation = { name: "WorkerLocation", parent: null, exposed: ["Worker"] };

/** @type {Kind} */
export const DedicatedWorkerGlobalScope = { name: "DedicatedWorkerGlobalScope", parent: WorkerGlobalScope, exposed: ["Worker"] };

/** @type {Kind} */
export const ErrorEvent = { name: "ErrorEvent", parent: Event, exposed: ["*"] };

/** @type {Kind} */
export const PromiseRejectionEvent = { name: "PromiseRejectionEvent", parent: Event, exposed: ["*"] };

/** @type {Record<string, Kind>} */
export const byName = { EventTarget, Event, CustomEvent, AbortController, AbortSignal, MessagePort, PortServer, MessageChannel, MessageEvent, BroadcastChannel, PlainGlobalScope, Window, WindowProxy, Worker, WorkerGlobalScope, WorkerLocation, DedicatedWorkerGlobalScope, ErrorEvent, PromiseRejectionEvent };
