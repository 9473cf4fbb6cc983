// A JS value as a tree, and its conversion to and from a message's bytes.

/// A message's bytes may hold a JS value, which C sees as a tree of niso_value. These are the types of its nodes.
/// Each names the member of `as` that it uses. The numbers never change, but types may be added.
[NisoEnum]
namespace ValueTypes {
  [NisoGo="clone.TypeUndefined"] const unsigned short VALUE_UNDEFINED = 0;
  [NisoGo="clone.TypeNull"] const unsigned short VALUE_NULL = 1;
  /// boolean
  [NisoGo="clone.TypeBoolean"] const unsigned short VALUE_BOOLEAN = 2;
  /// number
  [NisoGo="clone.TypeNumber"] const unsigned short VALUE_NUMBER = 3;
  /// bytes: the magnitude, little-endian. subtype is 1 if it is negative. A decoded one has no high
  /// zero bytes, so 0n is empty.
  [NisoGo="clone.TypeBigInt"] const unsigned short VALUE_BIGINT = 4;
  /// string: WTF-8, which is UTF-8 that may also encode lone surrogates.
  [NisoGo="clone.TypeString"] const unsigned short VALUE_STRING = 5;
  /// number: whole milliseconds since 1970, within 8.64e15, or NaN if invalid
  [NisoGo="clone.TypeDate"] const unsigned short VALUE_DATE = 6;
  /// string: the source, which only JS checks. subtype has NISO_REGEXP_ flags.
  [NisoGo="clone.TypeRegExp"] const unsigned short VALUE_REGEXP = 7;
  /// items: the elements. It has no holes and no named properties.
  [NisoGo="clone.TypeArray"] const unsigned short VALUE_ARRAY = 8;
  /// items: key, value, key, value... Each key is a STRING, even "7".
  [NisoGo="clone.TypeObject"] const unsigned short VALUE_OBJECT = 9;
  /// items: key, value, key, value...
  [NisoGo="clone.TypeMap"] const unsigned short VALUE_MAP = 10;
  /// items: the members
  [NisoGo="clone.TypeSet"] const unsigned short VALUE_SET = 11;
  /// bytes: an ArrayBuffer
  [NisoGo="clone.TypeBuffer"] const unsigned short VALUE_BUFFER = 12;
  /// bytes: a typed array or DataView over the whole of a buffer that nothing else in the value uses.
  /// subtype is a NISO_VIEW_ kind. Any other view is a SLICE.
  [NisoGo="clone.TypeView"] const unsigned short VALUE_VIEW = 13;
  /// items: name, message, stack, and a fourth only if there is a cause. The name is the STRING "Error",
  /// "EvalError", "RangeError", "ReferenceError", "SyntaxError", "TypeError" or "URIError". Message and
  /// stack are each a STRING or UNDEFINED; when encoding, trailing ones may be left out.
  [NisoGo="clone.TypeError"] const unsigned short VALUE_ERROR = 14;
  /// index: into the ports of the transfer list, or of the event. Check it against their number. A port
  /// that appears twice is decoded as two PORT nodes, never as a REFERENCE.
  [NisoGo="clone.TypePort"] const unsigned short VALUE_PORT = 15;
  /// index: the id of a node that starts earlier in depth-first order, which may enclose this one.
  [NisoGo="clone.TypeReference"] const unsigned short VALUE_REFERENCE = 16;
  /// items: one BOOLEAN, NUMBER, BIGINT or STRING, as in JS's Object(1).
  [NisoGo="clone.TypeBox"] const unsigned short VALUE_BOX = 17;
  /// An array with holes or named properties. items: its length as a NUMBER, then keys and values as in
  /// an OBJECT, with the elements under "0", "1"...
  [NisoGo="clone.TypeSparseArray"] const unsigned short VALUE_SPARSE_ARRAY = 18;
  /// items: a BUFFER with the contents and no id, then maxByteLength as a NUMBER.
  [NisoGo="clone.TypeResizableBuffer"] const unsigned short VALUE_RESIZABLE_BUFFER = 19;
  /// A view of part of a buffer, such as a small Node Buffer, or of a shared or resizable one. subtype is
  /// a NISO_VIEW_ kind. items: the buffer (a BUFFER, RESIZABLE_BUFFER or HOST_OBJECT, or a REFERENCE to
  /// one), the byte offset as a NUMBER, and the byte length as a NUMBER, or UNDEFINED if the view tracks
  /// the buffer's length. A decoded one lies within its buffer, unless that is a HOST_OBJECT.
  [NisoGo="clone.TypeSlice"] const unsigned short VALUE_SLICE = 20;
  /// items: as in an ERROR, but with any name, a message that is a STRING, and no cause.
  [NisoGo="clone.TypeDOMException"] const unsigned short VALUE_DOM_EXCEPTION = 21;
  /// A type that JS added with registerType, such as Blob. items: its name as a STRING, then its data.
  [NisoGo="clone.TypeHostObject"] const unsigned short VALUE_HOST_OBJECT = 22;
};

/// The subtype of a VIEW or SLICE. Elements are in the machine's byte order.
[NisoEnum]
namespace ViewKinds {
  [NisoGo="clone.Uint8Array"] const unsigned short VIEW_UINT8 = 0;
  [NisoGo="clone.Int8Array"] const unsigned short VIEW_INT8 = 1;
  [NisoGo="clone.Uint8ClampedArray"] const unsigned short VIEW_UINT8_CLAMPED = 2;
  [NisoGo="clone.Int16Array"] const unsigned short VIEW_INT16 = 3;
  [NisoGo="clone.Uint16Array"] const unsigned short VIEW_UINT16 = 4;
  [NisoGo="clone.Int32Array"] const unsigned short VIEW_INT32 = 5;
  [NisoGo="clone.Uint32Array"] const unsigned short VIEW_UINT32 = 6;
  [NisoGo="clone.Float16Array"] const unsigned short VIEW_FLOAT16 = 7;
  [NisoGo="clone.Float32Array"] const unsigned short VIEW_FLOAT32 = 8;
  [NisoGo="clone.Float64Array"] const unsigned short VIEW_FLOAT64 = 9;
  [NisoGo="clone.BigInt64Array"] const unsigned short VIEW_BIGINT64 = 10;
  [NisoGo="clone.BigUint64Array"] const unsigned short VIEW_BIGUINT64 = 11;
  [NisoGo="clone.DataView"] const unsigned short VIEW_DATA_VIEW = 12;
};

/// The bits in the subtype of a REGEXP.
[NisoEnum]
namespace RegExpFlags {
  /// The flag g.
  const unsigned short REGEXP_GLOBAL = 1;
  /// The flag i.
  const unsigned short REGEXP_IGNORE_CASE = 2;
  /// The flag m.
  const unsigned short REGEXP_MULTILINE = 4;
  /// The flag y.
  const unsigned short REGEXP_STICKY = 8;
  /// The flag u.
  const unsigned short REGEXP_UNICODE = 16;
  /// The flag s.
  const unsigned short REGEXP_DOT_ALL = 32;
  /// The flag d.
  const unsigned short REGEXP_HAS_INDICES = 128;
  /// The flag v.
  const unsigned short REGEXP_UNICODE_SETS = 256;
};

/// The names of niso's own HOST_OBJECT types.
namespace HostTypes {
  /// Shared memory. Its data is its index among the message's attachments, as a NUMBER. A SLICE may show part of it.
  [NisoString="SharedArrayBuffer"] readonly attribute DOMString SHARED_BUFFER_NAME;
  /// A descriptor. Its data is its index among the message's attachments, as a NUMBER.
  [NisoString="niso.Descriptor"] readonly attribute DOMString DESCRIPTOR_NAME;
  /// An array of any rank. Its data is an ARRAY: the elements in row-major order as a VIEW or SLICE, the shape as an ARRAY
  /// of NUMBERs, and only for booleans, which are bytes, the STRING "bool". A decoded one's shape matches its elements.
  [NisoString="niso.NDArray"] readonly attribute DOMString ND_ARRAY_NAME;
  /// The most dimensions of such an array.
  [NisoGo="clone.MaxRank"] const Size MAX_RANK = 64;
};

/// A list of nodes. len counts nodes, so it is twice the number of an OBJECT's or a MAP's entries.
dictionary Values {
  [NisoIn] Value ptr;
  Size len;
};

/// The contents of a node. Its type says which member holds them.
[NisoUnion]
dictionary ValueAs {
  boolean _boolean;
  double number;
  String string;
  Bytes bytes;
  Values items;
  unsigned long index;
};

/// One node of a tree.
dictionary Value {
  /// A NISO_VALUE_ type.
  unsigned short type;
  /// 0 unless the type says otherwise.
  unsigned short subtype;
  /// 0, or a number that is unique in the tree, by which a REFERENCE names this node. Primitives (the
  /// types up to STRING) and references have none. A decoded node has one only if it is referred to.
  unsigned long id;
  ValueAs as;
};

/// The bytes of a message, in pieces that follow each other.
dictionary Segments {
  [NisoIn] Bytes ptr;
  Size len;
};

/// These functions convert between serialized bytes and a tree, or JSON. They take no dom, and are safe from any
/// thread. A failure names its place in the value, as in `value.items[3].when`.
namespace Conversions {
  /// Serializes a tree, which it only reads. A string's length may be NISO_AUTO_LENGTH. As in JS, the
  /// receiver keeps the last of two equal keys. Free out with niso_bytes_free.
  /// @throws TypeError An argument is NULL, or a node breaks the rules above.
  /// @throws DataCloneError The tree nests deeper than NISO_MAX_VALUE_DEPTH, as one that points to itself does, or the
  /// bytes would pass NISO_MAX_VALUE_SIZE.
  Status valueEncode([NisoIn] Value value, [NisoOut] Bytes out);

  /// Deserializes bytes into a tree that follows the rules above and does not point into them. Its strings
  /// end in a NUL, and its bytes are aligned to 8. Free it with niso_value_free.
  /// @throws DataCloneError The bytes are not a serialized value.
  /// @throws TypeError out is NULL.
  Status valueDecode([NisoIn] octet bytes, Size len, [NisoOut, NisoPointer] Value out);

  /// The size from which a buffer in a value is not copied by the two functions below.
  [NisoGo="clone.MinSegment"] const Size MIN_SEGMENT = 16384;

  /// Is niso_value_encode for niso_message_port_send_segments and its like. Each buffer of at least NISO_MIN_SEGMENT bytes is a
  /// segment that points to the tree's own bytes, and starts at a multiple of 8 in the message. With no such buffer there is
  /// one segment. Free out with niso_segments_free.
  Status valueEncodeSegments([NisoIn] Value value, [NisoOut] Segments out);

  /// Frees the list, and empties it. It accepts NULL.
  undefined segmentsFree([NisoPointer] Segments list);

  /// Is niso_value_decode, except that each BUFFER and VIEW of at least NISO_MIN_SEGMENT bytes points into the given bytes.
  /// In a message that was sent as segments it is aligned to 8, and in another it need not be. niso_dom_keep makes it last.
  Status valueDecodeInPlace([NisoIn] octet bytes, Size len, [NisoOut, NisoPointer] Value out);

  /// Frees a whole decoded tree, given its root. It accepts NULL.
  undefined valueFree([NisoPointer] Value value);

  /// Serializes the value that JSON text describes. len may be NISO_AUTO_LENGTH. Free out with
  /// niso_bytes_free. It can also fail as niso_value_encode does.
  /// @throws SyntaxError The text is not JSON.
  /// @throws DataCloneError A number overflows a double, or a double would change an integer.
  [NisoForward] Status valueFromJson(DOMString json, Size len, [NisoOut] Bytes out);

  /// Writes a serialized value as JSON. An object that appears twice is written twice, up to 64 MiB of such
  /// repeats. Free out with niso_string_free. It can also fail as niso_value_decode does.
  /// @throws DataCloneError The value has a cycle, or anything but null, booleans, finite numbers, strings, arrays and objects.
  [NisoForward] Status valueToJson([NisoIn] octet bytes, Size len, [NisoOut] String out);
};
