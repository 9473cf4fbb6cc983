// What the page host's program for QuickJS or sobek, and its JS, give each other.

import type { Engine, Global } from "../types.js";

export interface Hooks {
  /** Runs a task if one is due, and returns the milliseconds to sleep for, or -1 for no limit. */
  runTask(): number;
  /** Is called when no microtask is left. Returns whether it may have queued more. */
  afterMicrotasks(): boolean;
  trackRejection(promise: Promise<unknown>, reason: unknown, isHandled: boolean): void;
  threadEnded(id: number): void;
  /** Returns the module's URL. */
  resolveModule(realm: number, specifier: string, referrer: string): string;
  moduleText(url: string): string | undefined;
}

export interface Native {
  niso: Pick<Engine, "install">;
  /** For the JS to fill in. */
  hooks: Hooks;
  /** A PageJob or WorkerJob as JSON, or "describe". */
  job: string;
  isWorker: boolean;

  /** A thread's realms are numbered from 0. */
  newRealm(): Global;
  /** For an engine whose only realm has the host's globals too. */
  languageGlobals?(): string[];
  /** Loads a module's imports too. The result runs the code. */
  compile(realm: number, text: string, url: string, isModule: boolean): () => any;
  /** For an engine that wraps what a module throws. */
  thrownValue?(reason: unknown): unknown;
  collectGarbage(): void;

  /** Returns the thread's id. */
  startThread(job: string): number;
  terminateThread(id: number): void;
  exitThread(): void;

  openLine(callsPath: string, answersPath: string): void;
  callHarness(call: string): string;
  print(line: string): void;
  /** Milliseconds on a monotonic clock. */
  now(): number;
  encodeUtf8(text: string): ArrayBuffer;
  decodeUtf8(buffer: ArrayBuffer): string;
  /** A text whose first number is the engine's version. */
  describeEngine(): string;
}
