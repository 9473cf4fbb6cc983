// Memory that the host writes and the binding reads: glue_shared in glue.h.

export const shared = new Float64Array(new ArrayBuffer(128 + 2 ** 16), 0, 16);
/** Starts with the message that is to be deserialized, if that fits. */
export const inbox = new Uint8Array(shared.buffer, shared.byteLength);

/** A count of tasks. */
export const TASKS_DONE = 0;
/** A flag: a task is running, and no script is below the core's current call. */
export const IS_BETWEEN_SCRIPTS = 1;

// The fields of the message that is to be deserialized.
export const EVENT = 2;
export const TARGET = 3;
export const TIME_STAMP = 4;
export const LENGTH = 5;
export const PORT_COUNT = 6;
export const ATTACHMENT_COUNT = 7;
/** A flag: deserializing has been left to the first listener's call. */
export const IS_POSTPONED = 8;
/** A flag: the binding has done what the host does between two tasks, and no script has run since. The host clears it after each task. */
export const IS_CLEAN = 9;
