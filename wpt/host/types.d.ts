// What the page host needs from a JS engine, and the shapes that its modules pass around.

import type { Controls, InstallOptions } from "../../bindings/js/types/install.js";

/** A realm's global object, whose members are whatever scripts have made them. */
export type Global = any;

export interface Source {
  url: string;
  text: string;
  /** How many lines of the page come before an inline script. */
  lineOffset?: number;
}

/** Finds the module that `referrer` imports, or throws. */
export type ModuleResolver = (specifier: string, referrer?: string) => Source;

/** A fresh realm that holds nothing but the language. */
export interface Context {
  global: Global;
  /** Throws a SyntaxError with a `line` if the script does not parse. Otherwise the result runs it. */
  compile(source: Source): () => unknown;
  /** Rejects if the module or an import cannot be loaded. Otherwise the result runs it. */
  link(source: Source): Promise<() => Promise<unknown>>;
}

export interface Engine {
  /** niso's `install`. */
  install(global: Global, options: InstallOptions): Controls;
  createContext(resolve: ModuleResolver): Context;
  /** Runs `runWorker(engine, job)` on a new thread. */
  startThread(job: WorkerJob, onExit: () => void): { terminate(): void };
  exitThread(): void;
  /** Returns a function that writes one line to `path.calls` and waits for one on `path.answers`. */
  openLine(path: string): (call: string) => string;
  /** Returns a function that cancels the timer. */
  setTimer(callback: () => void, milliseconds: number): () => void;
  queueTask(callback: () => void): void;
  /** Resolves when no microtask is left, before any other task runs. */
  microtasksDone(): Promise<void>;
  onUnhandledRejection(listener: (reason: unknown, promise: Promise<unknown>) => void): void;
  collectGarbage(): void;
  /** Web APIs that have nothing to do with events, messages or cloning. */
  web: Pick<
    typeof globalThis,
    | "Blob" | "File" | "TextDecoder" | "TextEncoder" | "URL" | "URLSearchParams" | "atob" | "btoa" | "console" | "performance" | "queueMicrotask"
    | "ByteLengthQueuingStrategy" | "CountQueuingStrategy" | "ReadableStream" | "TransformStream" | "WritableStream"
  >;
}

export interface Resource {
  /** 0 is a network error. */
  status: number;
  headers: Record<string, string>;
  body: string;
}

/** Who a realm is to the others. */
export interface Identity {
  url: string;
  /** What relative URLs resolve against. */
  baseURL: string;
  /** An opaque origin is "null:" and a unique suffix. */
  origin: string;
  isolated: boolean;
  agentCluster: string;
}

export interface PageJob {
  url: string;
  line: string;
  timeoutMultiplier: number;
}

export interface WorkerJob {
  identity: Identity;
  line: string;
  /** The top-level script, or null if it could not be fetched. */
  text: string | null;
  type: string;
  ticket: number;
}
