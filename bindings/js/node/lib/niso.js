// The standard classes, for the runtime's main realm, and the functions that "niso" exports with them.

import { realm } from "./realm.js";
import { showAttributes } from "./inspect.js";
import { original } from "./runtime.js";
import { native } from "../../src/agent.js";
import { joinEvents } from "../../src/foreign-events.js";
import { exposedInterfaces } from "../../src/globals.js";
import { Controls } from "../../src/install.js";

export const { AbortController, AbortSignal, BroadcastChannel, CustomEvent, ErrorEvent, Event, EventTarget, MessageChannel, MessageEvent, MessagePort, Worker } =
  exposedInterfaces(realm);
showAttributes(AbortController, BroadcastChannel, Event, EventTarget, MessageChannel);
// So that they are instances of the runtime's classes too. They override every member of those.
Object.setPrototypeOf(EventTarget.prototype, original.EventTarget.prototype);
joinEvents(Event, EventTarget, original.Event);

export const structuredClone = realm.interface(realm.scope.kind).globalMembers.structuredClone.value;

/** @type {string} */
export const version = native.version();

const controls = new Controls(realm);
export const registerType = controls.registerType.bind(controls);
export const exportPort = controls.exportPort.bind(controls);
export const bufferedAmount = controls.bufferedAmount.bind(controls);
export const drained = controls.drained.bind(controls);
export const comlinkEndpoint = controls.comlinkEndpoint.bind(controls);
export const setQueueLimit = controls.setQueueLimit.bind(controls);
export const report = controls.report.bind(controls);
export const importPort = controls.importPort.bind(controls);
export const createSharedBuffer = controls.createSharedBuffer.bind(controls);
export const { Descriptor, NDArray } = controls;
