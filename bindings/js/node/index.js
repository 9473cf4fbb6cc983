// "niso": the standard classes, for the realm that imports them. It defines no globals.

import { realm } from "./realm.js";
import { showAttributes } from "./inspect.js";
import { Controls, exposedInterfaces } from "../src/install.js";

export const { BroadcastChannel, CustomEvent, ErrorEvent, Event, EventTarget, MessageChannel, MessageEvent, MessagePort, Worker } =
  exposedInterfaces(realm);
showAttributes(BroadcastChannel, Event, MessageChannel);

export const structuredClone = realm.interface(realm.scope.kind).globalMembers.structuredClone.value;

const controls = new Controls(realm);
export const registerType = controls.registerType.bind(controls);
export const exportPort = controls.exportPort.bind(controls);
export const importPort = controls.importPort.bind(controls);
