// "niso": the standard classes. It defines no globals.

import load from "./load.cjs";

export const {
  AbortController, AbortSignal, BroadcastChannel, CustomEvent, ErrorEvent, Event, EventTarget, MessageChannel, MessageEvent, MessagePort, Worker, structuredClone,
  Descriptor, NDArray, bufferedAmount, comlinkEndpoint, createSharedBuffer, drained, exportPort, fromRuntimePort, importPort, isFallback, registerType,
  report, setQueueLimit, toRuntimePort, version,
} = load("niso");
