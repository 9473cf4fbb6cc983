// What the codec needs from its engine and its binding, and what it offers to an embedder.

/** @typedef {import("../../types/host-type.js").Kind} Kind */
/** @typedef {import("../../types/host-type.js").HostType} HostType */
/** @typedef {import("../../types/host-type.js").SerializeContext} SerializeContext */
/** @typedef {import("../../types/host-type.js").DeserializeContext} DeserializeContext */

/**
 * What ECMAScript cannot do, or cannot do quickly. One engine serves every realm of a thread. No
 * member may run a script's code.
 * @typedef {object} Engine
 * @property {(object: object) => boolean} isProxy
 * @property {(object: object) => Kind} kindOf
 * @property {(array: unknown[]) => boolean} [isSimpleArray] True only if the array has no named
 *   property and all its elements are enumerable data; it may have holes. False is always safe.
 * @property {(name: string) => unknown} hostInterface The host's own global constructor of that
 *   name, if it has one. Its instances are platform objects.
 * @property {(buffer: ArrayBuffer) => boolean} isDetached
 * @property {(buffer: ArrayBuffer) => boolean} isReserved Whether the host keeps using the buffer,
 *   so that a script must not transfer it.
 * @property {(buffer: ArrayBuffer) => boolean} isDetachable False for a buffer with a detach key,
 *   such as that of a WebAssembly.Memory.
 * @property {(buffer: ArrayBuffer) => void} detach
 * @property {(buffer: SharedArrayBuffer) => SharedArrayBuffer} aliasSharedBuffer A new object for
 *   the same memory, or the argument if the engine cannot make one.
 * @property {(text: string) => boolean} isLatin1
 * @property {(text: string, bytes: Uint8Array, start: number) => void} writeLatin1
 * @property {(text: string, bytes: Uint8Array, start: number) => void} writeUtf16 Little-endian.
 * @property {(bytes: Uint8Array, start: number, end: number) => string} readLatin1
 * @property {(bytes: Uint8Array, start: number, end: number) => string} readUtf16 Little-endian;
 *   keeps lone surrogates.
 * @property {(bytes: Uint8Array, start: number, end: number) => string} readUtf8
 * @property {(parameters: string, body: string) => any} [compile] Makes a function in the codec's
 *   own realm, or gives undefined if that is forbidden. Without it, reading is only slower.
 */

/**
 * What the binding knows about one realm's platform objects.
 * @typedef {object} Platform
 * @property {(object: object) => boolean} isPort
 * @property {(object: object) => string | undefined} nameOf The interface of one of the binding's
 *   own objects, ports included, or of a global.
 * @property {(object: object) => boolean} isUncloneable
 * @property {(object: object) => boolean} isUntransferable
 * @property {(name: string, message: string) => Error} error Makes a DOMException of the realm.
 * @property {new (message?: string, name?: string) => object} DOMException
 */

/**
 * All that reading or writing needs to know about one realm.
 * @typedef {object} Realm
 * @property {Engine} engine
 * @property {Platform} platform
 * @property {import("./intrinsics.js").Intrinsics} intrinsics
 * @property {import("./interfaces.js").Interfaces} interfaces
 * @property {import("./registry.js").Registry} registry
 */

export {};
