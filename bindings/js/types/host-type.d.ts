/**
 * What an object's internal slots make it. "opaque" covers the slots that cannot be cloned: those of a
 * Promise, a WeakMap, a boxed symbol and so on. Arrays, views and functions are never asked about.
 */
export type Kind =
  | "ordinary" | "opaque" | "Boolean" | "Number" | "BigInt" | "String" | "Date" | "RegExp"
  | "Map" | "Set" | "Error" | "ArrayBuffer" | "SharedArrayBuffer";

export interface SerializeContext {
  /** Whether the object is in the transfer list. */
  transferred: boolean;
  /** Sends a value by reference, and gives its index. */
  attach(value: unknown): number;
  /** Transfers a port of the type's own along with the message, and gives its index. No listener sees it among the event's ports. */
  attachPort(port: object): number;
}

export interface DeserializeContext {
  /** Throws if the message has no such attachment. */
  attached(index: number): unknown;
  /** Throws if the message has no such port. */
  attachedPort(index: number): any;
}

/** A serializable or transferable type of the embedder's. See docs/values.md. */
export interface HostType {
  /** Names the type in the bytes, so it must never change. */
  name: string;
  /** Is asked about most objects of every message, so it should be quick. */
  is(object: object, kind: Kind): boolean;
  /** Gives cloneable data, and leaves the object as it is. */
  serialize(object: any, context: SerializeContext): unknown;
  deserialize(data: any, context: DeserializeContext): object;
  /** Makes the type transferable. It runs once the message is sent, and must not throw. */
  detach?(object: any): void;
  isDetached?(object: any): boolean;
  /** Refuses an object that is not in the transfer list. */
  transferOnly?: boolean;
}
