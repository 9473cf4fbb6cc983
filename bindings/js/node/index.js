// "niso": the standard classes, for the realm that imports them. It defines no globals.

import "./host.js";
import { Controls, exposedInterfaces } from "../src/install.js";
import { Realm } from "../src/realm.js";

const realm = new Realm(globalThis, {});
const controls = new Controls(realm);

export const { BroadcastChannel, CustomEvent, ErrorEvent, Event, EventTarget, MessageChannel, MessageEvent, MessagePort } =
  exposedInterfaces(realm);
export const structuredClone = realm.interface(realm.scope.kind).globalMembers.structuredClone.value;

export const registerType = controls.registerType.bind(controls);
export const exportPort = controls.exportPort.bind(controls);
export const importPort = controls.importPort.bind(controls);
