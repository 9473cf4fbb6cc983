import { ERROR_TAGS, VIEW_TAGS } from "./format.js";

/** One realm's constructors, taken before its scripts can replace them. */
export class Intrinsics {
  /** @param {any} global */
  constructor(global) {
    /** @type {ObjectConstructor} */ this.Object = global.Object;
    /** @type {ArrayConstructor} */ this.Array = global.Array;
    /** @type {StringConstructor} */ this.String = global.String;
    /** @type {DateConstructor} */ this.Date = global.Date;
    /** @type {RegExpConstructor} */ this.RegExp = global.RegExp;
    /** @type {MapConstructor} */ this.Map = global.Map;
    /** @type {SetConstructor} */ this.Set = global.Set;
    /** @type {ArrayBufferConstructor} */ this.ArrayBuffer = global.ArrayBuffer;
    /** @type {ErrorConstructor} */ this.Error = global.Error;
    /** @type {TypeErrorConstructor} */ this.TypeError = global.TypeError;
    this.global = global;
    this.objectPrototype = this.Object.prototype;
    /** Whether this module's own literals, which are faster than constructors, belong to the realm. */
    this.isLocal = this.objectPrototype === Object.getPrototypeOf({});

    /** @param {Map<string, number>} tags */
    const constructorsByTag = (tags) => new Map([...tags].map(([name, tag]) => [tag, global[name]]));
    /** @type {Map<number, ErrorConstructor>} */
    this.errorsByTag = constructorsByTag(ERROR_TAGS);
    /** @type {Map<number, any>} */
    this.viewsByTag = constructorsByTag(VIEW_TAGS);
  }
}
