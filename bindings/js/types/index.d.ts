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
export declare const importPort: Controls["importPort"];
