import type { Controls } from "./install.js";
import type { StructuredSerializeOptions } from "./interfaces.gen.js";

export type * from "./interfaces.gen.js";
export type { HostType } from "./install.js";
export {
  BroadcastChannel, CustomEvent, ErrorEvent, Event, EventTarget, MessageChannel, MessageEvent, MessagePort, Worker,
} from "./interfaces.gen.js";

export declare function structuredClone<T>(value: T, options?: StructuredSerializeOptions): T;
export declare const registerType: Controls["registerType"];
export declare const exportPort: Controls["exportPort"];
export declare const bufferedAmount: Controls["bufferedAmount"];
export declare const drained: Controls["drained"];
export declare const setQueueLimit: Controls["setQueueLimit"];
export declare const report: Controls["report"];
export declare const version: string;
export declare const importPort: Controls["importPort"];
