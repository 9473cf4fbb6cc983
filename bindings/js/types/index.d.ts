import type { MessagePort as NodePort } from "node:worker_threads";
import type { Controls } from "./install.js";
import type { MessagePort, StructuredSerializeOptions } from "./interfaces.gen.js";

export type * from "./interfaces.gen.js";
export type { HostType } from "./install.js";
export { Descriptor, NDArray, type TypedArray } from "./large-data.js";
export {
  AbortController, AbortSignal, BroadcastChannel, CustomEvent, ErrorEvent, Event, EventTarget, MessageChannel, MessageEvent, MessagePort, Worker,
} from "./interfaces.gen.js";

export declare function structuredClone<T>(value: T, options?: StructuredSerializeOptions): T;
export declare const registerType: Controls["registerType"];
export declare const exportPort: Controls["exportPort"];
export declare const bufferedAmount: Controls["bufferedAmount"];
export declare const drained: Controls["drained"];
export declare const comlinkEndpoint: Controls["comlinkEndpoint"];
export declare const setQueueLimit: Controls["setQueueLimit"];
export declare const report: Controls["report"];
/** Takes over one of niso's ports, and returns one of the runtime's that stands for it. */
export declare function toRuntimePort(port: MessagePort | NodePort): NodePort;
/** Takes over one of the runtime's ports, and returns one of `niso/worker_threads` that stands for it. */
export declare function fromRuntimePort(port: NodePort): NodePort;
/** True in a browser, and on a platform that niso does not support. The classes are then the runtime's own. */
export declare const isFallback: boolean;
export declare const version: string;
export declare const importPort: Controls["importPort"];
export declare const createSharedBuffer: Controls["createSharedBuffer"];

declare module "./interfaces.gen.js" {
  interface MessagePort {
    /** Yields each message's event, until either end closes. The port is paused while the loop's body runs, and after the loop. */
    [Symbol.asyncIterator](): AsyncIterableIterator<MessageEvent>;
  }
}
