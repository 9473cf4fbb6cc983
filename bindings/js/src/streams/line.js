// One end of the channel that carries a transferred stream. Its messages are `{ type, value }`.

/** @import { PlatformObject } from "../objects.js" */

import { holdLoop } from "../agent.js";
import { EventTarget_removeAllListeners, MessagePort_close, MessagePort_get_failure, MessagePort_get_peerPlace, MessagePort_set_onclose, MessagePort_set_onmessage, MessagePort_set_onmessageerror, MessagePort_wait } from "../calls.gen.js";
import { NISO_MESSAGE_PORT_WAIT_CLOSED } from "../constants.gen.js";
import { recordOf, setHearsOtherThreads } from "../objects.js";
import { post, sendOnPort } from "../posting.js";
import { NONE } from "../webidl.js";

/** @type {Set<Line>} Those that wait for the other end. */
const waiting = new Set();

export class Line {
  #port;
  #isOpen = true;
  #hear;

  /**
   * @param {PlatformObject} port It becomes the line's alone.
   * @param {(type: unknown, value: unknown) => void} hear Gets each message. A failure of the line is one of the type "error".
   */
  constructor(port, hear) {
    this.#port = port;
    this.#hear = hear;
    port.observer = undefined;
    port.pair?.split(port, false);
    port.decidesHolding = true;
    setHearsOtherThreads(port, false);
    EventTarget_removeAllListeners(port, "close");
    MessagePort_set_onclose(port, () => this.#lose());
    MessagePort_set_onmessageerror(port, () => this.#refuse());
    MessagePort_set_onmessage(port, (/** @type {object} */ event) => this.#receive(recordOf(event)?.kept.data));
    // Their other end may be this one, which no longer makes them worth waiting for.
    for (const line of waiting) line.setWaiting(true);
  }

  /** Call it once `hear` can be called. */
  checkForEnd() {
    if (MessagePort_wait(this.#port, 0) === NISO_MESSAGE_PORT_WAIT_CLOSED) this.#lose();
  }

  /** @param {any} data */
  #receive(data) {
    if (!this.#isOpen) return;
    const type = data?.type;
    if (type === "close" || type === "error") this.close();
    this.#hear(type, data?.value);
  }

  #refuse() {
    if (!this.#isOpen) return;
    const error = this.#port.realm.error("DataCloneError", "A message of the transferred stream cannot be deserialized");
    this.#sendError(error);
    this.close();
    this.#hear("error", error);
  }

  /**
   * Departure: the standard lets a stream wait for ever once its other end has gone, and so does this for a thread. But a process
   * can be killed at any moment, and its reader must not take silence for patience.
   */
  #lose() {
    if (!this.#isOpen) return;
    const wasRemote = MessagePort_get_peerPlace(this.#port) === "other process";
    const cause = MessagePort_get_failure(this.#port) || "its process has ended, or has closed it";
    this.close();
    if (wasRemote) this.#hear("error", this.#port.realm.error("NetworkError", `The other end of the transferred stream is gone: ${cause}`));
  }

  /** A line that waits keeps its thread from ending, unless only this thread could answer. @param {boolean} waits */
  setWaiting(waits) {
    const holds = waits && this.#isOpen && MessagePort_get_peerPlace(this.#port) !== "this dom";
    if (holds) waiting.add(this);
    else waiting.delete(this);
    holdLoop(this, holds);
  }

  /**
   * If the value cannot be cloned, it tells the other end, closes, and throws.
   * https://streams.spec.whatwg.org/#abstract-opdef-packandpostmessagehandlingerror
   * @param {"pull" | "chunk" | "close" | "error"} type @param {unknown} [value]
   */
  send(type, value) {
    try {
      if (this.#isOpen) post(this.#port, { type, value }, NONE, sendOnPort);
    } catch (error) {
      this.#sendError(error);
      this.close();
      throw error;
    }
    if (type === "close" || type === "error") this.close();
  }

  /** https://streams.spec.whatwg.org/#abstract-opdef-crossrealmtransformsenderror @param {unknown} value */
  #sendError(value) {
    try {
      post(this.#port, { type: "error", value }, NONE, sendOnPort);
    } catch {
      // A getter threw what cannot be cloned either. The standard drops it.
    }
  }

  close() {
    this.#isOpen = false;
    this.setWaiting(false);
    MessagePort_close(this.#port);
  }
}
