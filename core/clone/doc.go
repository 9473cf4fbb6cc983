// Package clone reads and writes the bytes that JS's postMessage and structuredClone use in niso: V8's
// serialization format, with ports and a few other host objects.
//
// [Marshal] and [Unmarshal] convert ordinary Go values. [Encode] and [Decode] convert a [Value], a tree
// that holds any JS value exactly. [FromJSON] and [ToJSON] convert JSON. [MarshalSegments], [UnmarshalInPlace],
// [EncodeSegments] and [DecodeInPlace] do without copying large buffers.
//
// What has no faithful mapping is a [Failure] that names its place, as in "value.items[3].when".
// Everything here is safe from any goroutine, but for sharing an [Encoder].
//
// The build tag libniso leaves out Marshal and Unmarshal. The C library never calls them, and would
// still carry the start-up code of math/big and of what that imports.
package clone
