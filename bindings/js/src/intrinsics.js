/** The built-ins of a realm that the binding uses, taken before any script can replace them. */
export class Intrinsics {
  /** @param {any} global */
  constructor(global) {
    /** @type {object} */
    this.objectPrototype = global.Object.prototype;
    /** @type {object} */
    this.functionPrototype = global.Function.prototype;
    /** @type {object} */
    this.arrayPrototype = global.Array.prototype;
    /** @type {object | undefined} */
    this.sharedBufferPrototype = global.SharedArrayBuffer?.prototype;
    /** @type {ArrayConstructor} */
    this.Array = global.Array;
    /** @type {ErrorConstructor} */
    this.Error = global.Error;
    /** @type {TypeErrorConstructor} */
    this.TypeError = global.TypeError;
    /** @type {StringConstructor} */
    this.String = global.String;
    /** @type {(object: object, key: PropertyKey) => any} */
    this.get = global.Reflect.get;
    /** @type {(target: Function, thisValue: unknown, parameters: unknown[]) => any} */
    this.apply = global.Reflect.apply;
    /** @type {(value: unknown) => number} Unlike `Number`, it refuses a BigInt. */
    this.toNumber = global.Math.max;
  }
}
