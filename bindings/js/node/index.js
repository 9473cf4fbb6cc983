// "niso": the standard classes, for the realm that imports them. It defines no globals.

import { realm } from "./realm.js";
import { showAttributes } from "./inspect.js";
import { native } from "../src/agent.js";
import { Controls, exposedInterfaces } from "../src/install.js";

export const { BroadcastChannel, CustomEvent, ErrorEvent, Event, EventTarget, MessageChannel, MessageEvent, MessagePort, Worker } =
  exposedInterfaces(realm);
showAttributes(BroadcastChannel, Event, MessageChannel);

export const structuredClone = realm.interface(realm.scope.kind).globalMembers.structuredClone.value;

/** @type {string} */
export const version = native.version();

const controls = new Controls(realm);
export const registerType = controls.registerType.bind(controls);
export const exportPort = controls.exportPort.bind(controls);
export const bufferedAmount = controls.bufferedAmount.bind(controls);
export const drained = controls.drained.bind(controls);
export const setQueueLimit = controls.setQueueLimit.bind(controls);
export const report = controls.report.bind(controls);
export const importPort = controls.importPort.bind(controls);
