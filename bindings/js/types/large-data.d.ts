/** An open file, socket or the like, which can be sent to any thread or process. It is closed when it is collected. */
export declare class Descriptor {
  /** Holds a duplicate, so the original stays the caller's to close. */
  constructor(source: number | { readonly fd: number });
  /** Lends the descriptor until this is closed, and is -1 then. Do not close that number. */
  readonly fd: number;
  /** Closes this, and returns a descriptor that the caller owns. */
  take(): number;
  /** Messages that have been sent, and their receivers, keep the file open. */
  close(): void;
}

/** Any view but a DataView. */
export type TypedArray = ArrayBufferView & { readonly length: number; readonly BYTES_PER_ELEMENT: number; [index: number]: number | bigint };

/** An array of any number of dimensions. With one, it arrives as its `data`. */
export declare class NDArray<Data extends TypedArray = TypedArray> {
  /** Throws a TypeError unless the shape matches the number of elements. The data is not copied. */
  constructor(data: Data, shape: readonly number[], options?: { isBoolean?: boolean });
  /** The elements, in row-major order. */
  readonly data: Data;
  readonly shape: readonly number[];
  /** Whether the data is a Uint8Array of zeros and ones that other languages see as booleans. */
  readonly isBoolean: boolean;
}
