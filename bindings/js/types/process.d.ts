import type { ChildProcess, SpawnOptions as ChildOptions } from "node:child_process";
import type { MessagePort as NodePort } from "node:worker_threads";
import type { ListenOptions as Admission, MessagePort, PortServer } from "./interfaces.gen.js";

export { PortServer } from "./interfaces.gen.js";

export type Style = "web" | "node";
export type Port<S extends Style> = S extends "node" ? NodePort : MessagePort;

export interface PortOptions<S extends Style = Style> {
  /** "node" gives ports of `niso/worker_threads`, with `on` and `unref`. The default, "web", gives standard ones. */
  style?: S;
}

export interface ListenOptions extends Admission, PortOptions {}

/** Those of `child_process.spawn`, except that `stdio` defaults to "inherit". */
export interface SpawnOptions<S extends Style = Style> extends ChildOptions, PortOptions<S> {}

export interface ForkOptions<S extends Style = Style> extends SpawnOptions<S> {
  /** The runtime. The default is this one. */
  execPath?: string;
  /** The runtime's flags. The default is this process's, and on Deno `run -A`. */
  execArgv?: readonly string[];
}

export interface Started<S extends Style> {
  child: ChildProcess;
  /** Its peer is the child's parent port. It fires `close` when the child ends, or could not start. */
  port: Port<S>;
}

/** Starts a program, in any language, with a port to it. */
export declare function spawn<S extends Style = "web">(command: string, args?: readonly string[], options?: SpawnOptions<S>): Started<S>;
/** Runs a module in a new process of this runtime, with a port to it. */
export declare function fork<S extends Style = "web">(module: string | URL, args?: readonly string[], options?: ForkOptions<S>): Started<S>;
/** The port to the process that started this one, or null. Only for the main thread. The first call decides its style. */
export declare function parentPort<S extends Style = "web">(options?: PortOptions<S>): Port<S> | null;

/** Listens at a path, or at an abstract name that starts with "@". */
export declare function listen(path: string, options?: ListenOptions): PortServer;
/** Returns a port whose peer goes to the server at a path. It does not wait for the server. */
export declare function connect<S extends Style = "web">(path: string, options?: PortOptions<S>): Port<S>;
/** Is `connect` for a server that may not be there yet. It rejects with a NotFoundError after `timeout` ms, which may be Infinity. */
export declare function connectWithin<S extends Style = "web">(path: string, timeout: number, options?: PortOptions<S>): Promise<Port<S>>;

/** Takes over a connected Unix stream socket. If it throws, the descriptor is still the caller's. */
export declare function fromFd<S extends Style = "web">(fd: number, options?: PortOptions<S>): Port<S>;
/** Detaches a port, and returns a descriptor of the caller's from which `fromFd` makes it again in any process. */
export declare function toFd(port: MessagePort | NodePort): number;

/** Blocks until what this thread has sent has left the process. Throws a TimeoutError after `timeout` ms, by default 5000. */
export declare function flush(timeout?: number): void;
/** Why a port's channel to another process broke. Null if it has not, or if the peer simply closed or ended. */
export declare function failureOf(port: MessagePort | NodePort): string | null;

/** A process as the system saw it at the moment of connecting. */
export interface Peer {
  pid: number;
  /** Its effective user id. */
  uid: number;
}

/**
 * The process that connected, for a port from a server, or the one that listened, for a port from `connect`. Null for any
 * other port, for one that has been to another process since, and once this one is closed or transferred.
 */
export declare function peerOf(port: MessagePort | NodePort): Peer | null;

/**
 * Has the whole process share its broadcasts with the other processes of its user that are in the group of that name. An empty
 * name is no group. A process that has not called this by the time of its first channel joins the group that NISO_GROUP names.
 */
export declare function joinGroup(name: string): void;
