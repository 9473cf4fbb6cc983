// A realm's dom, which is a frame of its thread's. It is made on first use, since the first one starts niso's threads.

/** @import { InstallOptions } from "../types/install.js" */

import { host, native } from "./agent.js";

const finalizer = new FinalizationRegistry((dom) => native.dom_free(dom));

export class Frame {
  /** @type {unknown} Undefined until it is opened. */
  dom;
  #hostTimeAtBirth = 0;
  /** @type {number | undefined} */
  #timeAtBirth;
  #isClosed = false;
  #global;
  #options;

  /** @param {any} global @param {InstallOptions} options */
  constructor(global, options) {
    this.#global = global;
    this.#options = options;
  }

  /** The time stamps of the dom's events count from here. Node loads the realm's clock when that is first read, so it is read late. */
  get timeAtBirth() {
    return (this.#timeAtBirth ??= (this.#global.performance ?? host).now() - (host.now() - this.#hostTimeAtBirth));
  }

  /** @returns {unknown} The dom. */
  open() {
    if (this.dom !== undefined) return this.dom;
    native.dom_open(); // first, so that the time that niso takes to start does not set the time stamps back
    this.#hostTimeAtBirth = host.now();
    this.dom = native.dom_new_frame(this.#options.origin ?? "", this.#options.closeEvents ?? true);
    finalizer.register(this, this.dom);
    if (this.#isClosed) native.dom_close(this.dom);
    return this.dom;
  }

  close() {
    this.#isClosed = true;
    if (this.dom !== undefined) native.dom_close(this.dom);
  }
}
