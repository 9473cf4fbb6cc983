// Code generated from the IDL by `make generate`. DO NOT EDIT.

/** @typedef {{ name: string, parent: Kind | null }} Kind An interface, in every realm. */

/** @type {Kind} */
export const EventTarget = { name: "EventTarget", parent: null };

/** @type {Kind} */
export const Event = { name: "Event", parent: null };

/** @type {Kind} */
export const CustomEvent = { name: "CustomEvent", parent: Event };

/** @type {Kind} */
export const MessagePort = { name: "MessagePort", parent: EventTarget };

/** @type {Kind} */
export const PortServer = { name: "PortServer", parent: EventTarget };

/** @type {Kind} */
export const MessageChannel = { name: "MessageChannel", parent: null };

/** @type {Kind} */
export const MessageEvent = { name: "MessageEvent", parent: Event };

/** @type {Kind} */
export const BroadcastChannel = { name: "BroadcastChannel", parent: EventTarget };

/** @type {Kind} */
export const PlainGlobalScope = { name: "PlainGlobalScope", parent: null };

/** @type {Kind} */
export const Window = { name: "Window", parent: EventTarget };

/** @type {Kind} */
export const WindowProxy = { name: "WindowProxy", parent: null };

/** @type {Kind} */
export const Worker = { name: "Worker", parent: EventTarget };

/** @type {Kind} */
export const WorkerGlobalScope = { name: "WorkerGlobalScope", parent: EventTarget };

/** @type {Kind} */
export const DedicatedWorkerGlobalScope = { name: "DedicatedWorkerGlobalScope", parent: WorkerGlobalScope };

/** @type {Kind} */
export const ErrorEvent = { name: "ErrorEvent", parent: Event };
