package clone

import (
	"math"
	"strconv"
)

// V8's format: https://github.com/v8/v8/blob/main/src/objects/value-serializer.cc
const (
	oldestVersion = 13
	// From this version on, a view has flags.
	viewFlagsVersion = 14
	writtenVersion   = 15
	newestVersion    = 16

	// MaxDepth is how many containers may enclose a value.
	MaxDepth = 10_000

	maxMessageSize = 1<<31 - 1
	maxSafeInteger = 1<<53 - 1
	maxTime        = 8.64e15
)

const (
	tagVersion         = 0xff
	tagPadding         = 0
	tagObjectCount     = '?'
	tagHole            = '-'
	tagUndefined       = '_'
	tagNull            = '0'
	tagTrue            = 'T'
	tagFalse           = 'F'
	tagInt32           = 'I'
	tagUint32          = 'U'
	tagDouble          = 'N'
	tagBigInt          = 'Z'
	tagUTF8            = 'S'
	tagLatin1          = '"'
	tagUTF16           = 'c'
	tagReference       = '^'
	tagObject          = 'o'
	tagObjectEnd       = '{'
	tagSparseArray     = 'a'
	tagSparseArrayEnd  = '@'
	tagDenseArray      = 'A'
	tagDenseArrayEnd   = '$'
	tagDate            = 'D'
	tagTrueBox         = 'y'
	tagFalseBox        = 'x'
	tagNumberBox       = 'n'
	tagBigIntBox       = 'z'
	tagStringBox       = 's'
	tagRegExp          = 'R'
	tagMap             = ';'
	tagMapEnd          = ':'
	tagSet             = '\''
	tagSetEnd          = ','
	tagBuffer          = 'B'
	tagResizableBuffer = '~'
	tagSharedBuffer    = 'u'
	tagView            = 'V'
	tagError           = 'r'
	tagHostObject      = '\\'

	errorMessage = 'm'
	errorStack   = 's'
	errorCause   = 'c'
	errorEnd     = '.'

	hostPort         = 'P'
	hostDOMException = 'E'
	hostRegistered   = 'T'

	viewTracksLength = 1
	viewOfResizable  = 2
)

// A plain Error has no tag.
var errorClasses = [...]struct {
	name string
	tag  byte
}{
	{"Error", 0}, {"EvalError", 'E'}, {"RangeError", 'R'}, {"ReferenceError", 'F'},
	{"SyntaxError", 'S'}, {"TypeError", 'T'}, {"URIError", 'U'},
}

var viewKinds = [...]struct {
	tag         byte
	elementSize uint64
}{
	Uint8Array: {'B', 1}, Int8Array: {'b', 1}, Uint8ClampedArray: {'C', 1}, Int16Array: {'w', 2},
	Uint16Array: {'W', 2}, Int32Array: {'d', 4}, Uint32Array: {'D', 4}, Float16Array: {'h', 2},
	Float32Array: {'f', 4}, Float64Array: {'F', 8}, BigInt64Array: {'q', 8}, BigUint64Array: {'Q', 8},
	DataView: {'?', 1},
}

// nodeViewKinds has the kinds of host object that Node's v8.serialize writes for views. The second Uint8Array is a Buffer.
// https://github.com/nodejs/node/blob/main/lib/v8.js
var nodeViewKinds = [...]ViewKind{
	Int8Array, Uint8Array, Uint8ClampedArray, Int16Array, Uint16Array, Int32Array, Uint32Array, Float32Array, Float64Array,
	DataView, Uint8Array, BigInt64Array, BigUint64Array, Float16Array,
}

// regExpLetters has each flag's letter at the position of its bit.
const regExpLetters = "gimyus dv"

func validRegExpFlags(bits uint64) bool {
	const unused, unicodeModes = 1 << 6, 1<<4 | 1<<8
	return bits < 1<<len(regExpLetters) && bits&unused == 0 && bits&unicodeModes != unicodeModes
}

// An object is what both directions remember of a value that can be referred to.
type object struct {
	kind Type
	// unfinished marks a host object whose data is under way. JS makes the object from its data, so
	// that cannot lead back to it.
	unfinished bool
	referenced bool
	number     uint32
	// size is a buffer's length, or a port's index.
	size uint64
}

// A window is the part of a buffer that a view shows.
type window struct {
	kind           ViewKind
	offset, length uint64
	tracksLength   bool
}

// misfit says why JS could not make this view of the buffer, or returns "".
func (w window) misfit(buffer object) string {
	switch {
	case int(w.kind) >= len(viewKinds):
		return "is a view of an unknown kind"
	case buffer.kind != TypeBuffer && buffer.kind != TypeResizableBuffer && buffer.kind != TypeHostObject:
		return "is a view of something that is not a buffer"
	case (w.offset|w.length)%viewKinds[w.kind].elementSize != 0:
		return "is a view that starts or ends within an element"
	case w.tracksLength && buffer.kind == TypeBuffer:
		return "is a view that tracks the length of a fixed buffer"
	case buffer.kind != TypeHostObject && w.offset+w.length > buffer.size:
		return "is a view that ends past its buffer"
	}
	return ""
}

// arrayIndex reads a key that JS takes for an array index.
func arrayIndex(key []byte) (index uint64, ok bool) {
	if len(key) == 0 || len(key) > 10 || key[0] == '0' && len(key) > 1 {
		return 0, false
	}
	for _, digit := range key {
		if digit < '0' || digit > '9' {
			return 0, false
		}
		index = index*10 + uint64(digit-'0')
	}
	return index, index < math.MaxUint32
}

func fitsArray(key []byte, length uint64) bool {
	index, isIndex := arrayIndex(key)
	return string(key) != "length" && (!isIndex || index < length)
}

// timeClip gives the time that a JS Date would hold.
func timeClip(milliseconds float64) float64 {
	if math.Abs(milliseconds) <= maxTime {
		return float64(int64(milliseconds))
	}
	return math.NaN()
}

// appendNumber spells a number as JS's String does.
func appendNumber(text []byte, number float64) []byte {
	switch size := math.Abs(number); {
	case size <= maxSafeInteger && number == math.Trunc(number):
		return strconv.AppendInt(text, int64(number), 10)
	case math.IsInf(number, 1):
		return append(text, "Infinity"...)
	case math.IsInf(number, -1):
		return append(text, "-Infinity"...)
	case size < 1e-6 || size >= 1e21:
		text = strconv.AppendFloat(text, number, 'e', -1, 64)
		if end := len(text); string(text[end-4:end-1]) == "e-0" {
			return append(text[:end-2], text[end-1])
		}
		return text
	}
	return strconv.AppendFloat(text, number, 'f', -1, 64)
}
