// Seeded random values of every kind that V8 itself can serialize.

/** Gives a function from a bound to an integer below it. */
export function seeded(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1) | 1;
  return (bound) => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 1) % bound;
  };
}

const NUMBERS = [0, -0, 1, -1, 63, 64, -65, 2 ** 30, 2 ** 31 - 1, -(2 ** 31), 2 ** 31, 2 ** 32, 0.1, NaN, -Infinity, Number.MIN_VALUE];
const KEYS = ["", "a", "id", "0", "7", "01", "-1", "1.5", "2147483648", "4294967294", "4294967295", "toString", "ключ"];
const VIEWS = [Int8Array, Uint8Array, Uint8ClampedArray, Int16Array, Uint16Array, Int32Array, Uint32Array, Float32Array, Float64Array, BigInt64Array, BigUint64Array, DataView];
const ERRORS = [Error, EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError];

export function randomValue(seed) {
  const below = seeded(seed);
  const pick = (list) => list[below(list.length)];
  const several = (bound, make) => Array.from({ length: below(bound) }, make);
  const objects = [];
  const buffers = [];

  function string() {
    const [first, count] = pick([[0x61, 26], [0, 0x100], [0, 0x10000], [0xd800, 0x800]]);
    return String.fromCharCode(...several(pick([4, 14, 45, 200]), () => first + below(count)));
  }

  const bigInt = () => several(9, () => BigInt(below(2 ** 30))).reduce((sum, part) => (sum << 30n) | part, 0n) * pick([1n, -1n]);
  const primitive = () => pick([string, bigInt, () => pick(NUMBERS), () => below(2 ** 30) - 2 ** 29, () => pick([null, undefined, true, false])])();

  function buffer() {
    const size = 8 * below(5);
    const made = new ArrayBuffer(size, below(3) === 0 ? { maxByteLength: size + 8 * below(3) } : undefined);
    new Uint8Array(made).set(Array.from({ length: size }, () => below(256)));
    buffers.push(made);
    return made;
  }

  function view() {
    const over = buffers.length > 0 && below(2) ? pick(buffers) : buffer();
    const View = pick(VIEWS);
    const offset = 8 * below(over.byteLength / 8 + 1);
    return below(2) ? new View(over, offset) : new View(over, offset, below((over.byteLength - offset) / (View.BYTES_PER_ELEMENT ?? 1) + 1));
  }

  // Node 20 cannot read a cause that leads back to its error, so other tests cover objects as causes.
  const error = () => Object.assign(new (pick(ERRORS))(below(4) ? string() : undefined, below(2) ? { cause: primitive() } : undefined), { stack: string() });
  const leaves = [
    buffer, view, error,
    () => new Date(pick([NaN, 0, -1, 8.64e15, below(2 ** 30)])),
    () => new RegExp(pick(["", "a+", "/", "\u1234"]), [..."dgimsy"].filter(() => below(2)).join("") + pick(["", "u", "v"])),
    () => Object(primitive() ?? 0),
  ];

  function container(depth) {
    const next = () => value(depth + 1);
    const made = pick([{}, {}, [], [], new Map(), new Set()]);
    objects.push(made);
    if (made instanceof Map) several(4, () => made.set(next(), next()));
    else if (made instanceof Set) several(4, () => made.add(next()));
    else if (Array.isArray(made)) several(5, () => (below(8) ? made.push(next()) : (made.length += below(50))));
    if (made.constructor === Object || (Array.isArray(made) && below(4) === 0)) {
      several(5, () => (made[Array.isArray(made) ? pick(["name", "-1", "01"]) : below(3) ? pick(KEYS) : string()] = next()));
    }
    return made;
  }

  function value(depth) {
    const choice = below(10);
    if (depth === 0 || (choice < 3 && depth < 6)) return container(depth);
    if (choice < 7) return primitive();
    if (choice === 7) return pick(objects);
    objects.push(pick(leaves)());
    return objects.at(-1);
  }

  return value(0);
}
