// The two ports of a channel, for as long as neither has left the thread or closed.
//
// If both listen, the core keeps each alive for the other's sake, although nothing can call their listeners once no script
// refers to either. So while they have no task to come, the two refer to each other instead, and are collected together.

/** @import { PlatformObject } from "./objects.js" */

import { find, isKeptAlive, keepStrongly, setHearsOtherThreads } from "./objects.js";

/** @type {Pair[]} Those that have had their last task since the latest batch. */
const settling = [];

export class Pair {
  /** By handle, since a port that does not listen must not be kept by its peer. */
  #handles;
  /** Messages that have not been taken, and the like. */
  #tasks = 0;
  #isTied = false;
  #isSettling = false;

  /** Only this thread can send to them, so listening need not keep it from ending. @param {PlatformObject} a @param {PlatformObject} b */
  constructor(a, b) {
    this.#handles = [a.handle, b.handle];
    a.pair = b.pair = this;
    a.hearsOtherThreads = b.hearsOtherThreads = false;
    if (isKeptAlive(a)) this.#settleSoon();
  }

  expectTask() {
    this.#tasks++;
    if (this.#isTied) this.#tie(false);
  }

  noteTask() {
    if (--this.#tasks === 0) this.#settleSoon();
  }

  /** Follows a change in what the core keeps alive. @param {boolean} isAlive */
  noteKeepAlive(isAlive) {
    if (isAlive) this.#settleSoon();
    else if (this.#isTied) this.#tie(false);
  }

  /** Most pairs are used again or split up at once, so that is waited for. */
  #settleSoon() {
    if (this.#isSettling) return;
    this.#isSettling = true;
    if (settling.push(this) === MOST_SETTLING) settlePairs();
  }

  settle() {
    this.#isSettling = false;
    if (this.#tasks === 0 && this.#handles.every((handle) => isKeptAlive(find(handle)))) this.#tie(true);
  }

  /** @param {boolean} ties */
  #tie(ties) {
    this.#isTied = ties;
    const ports = this.#handles.map(find);
    for (const [index, port] of ports.entries()) {
      if (port === undefined) continue;
      port.keptPeer = ties ? ports[1 - index] : undefined;
      keepStrongly(port, !ties);
    }
  }

  /** @param {PlatformObject} port One of the two. @param {boolean} hasLeft Whether it has gone elsewhere, and not closed. */
  split(port, hasLeft) {
    this.expectTask(); // which never comes
    const peer = find(this.#handles[this.#handles[0] === port.handle ? 1 : 0]);
    port.pair = undefined;
    if (peer === undefined) return;
    peer.pair = undefined;
    if (hasLeft && !peer.decidesHolding) setHearsOtherThreads(peer, true);
  }
}

/** A thread that runs no task settles its pairs once there are this many. */
const MOST_SETTLING = 32;

/** Follows a batch of tasks. */
export function settlePairs() {
  while (settling.length > 0) settling.pop()?.settle();
}
