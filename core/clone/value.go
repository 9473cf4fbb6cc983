package clone

import "strconv"

// A Node is one value of a tree whose items have the type N. Its [Type] says which fields it uses.
type Node[N any] struct {
	Type    Type
	Subtype uint16
	// ID is 0, or a number that is unique in the tree, by which a reference names this node. A decoded
	// node has one only if it is referred to.
	ID     uint32
	Number float64
	Bytes  []byte
	Items  []N
}

// A Value is a JS value as a tree. It can hold every value exactly, and mirrors niso_value in C.
type Value Node[Value]

// A Type is the kind of a [Node]. The numbers are those of niso.h, and never change.
type Type uint16

const (
	// TypeUndefined uses no field.
	TypeUndefined Type = iota
	// TypeNull uses no field.
	TypeNull
	// TypeBoolean has a Number that is 0 for false.
	TypeBoolean
	// TypeNumber has a Number.
	TypeNumber
	// TypeBigInt has its magnitude in Bytes, little-endian, and the Subtype 1 if it is negative.
	TypeBigInt
	// TypeString has WTF-8 in Bytes: UTF-8 that may also encode lone surrogates.
	TypeString
	// TypeDate has whole milliseconds since 1970 in Number, or NaN if it is invalid.
	TypeDate
	// TypeRegExp has its source in Bytes, and V8's flag bits in Subtype.
	TypeRegExp
	// TypeArray has its elements in Items.
	TypeArray
	// TypeObject has keys and values by turns in Items. Each key is a string.
	TypeObject
	// TypeMap has keys and values by turns in Items.
	TypeMap
	// TypeSet has its members in Items.
	TypeSet
	// TypeBuffer is an ArrayBuffer, with its contents in Bytes.
	TypeBuffer
	// TypeView covers the whole of a buffer that nothing else uses. It has Bytes, and a [ViewKind] in Subtype.
	TypeView
	// TypeError has the Items name, message and stack, and a fourth if there is a cause. Message and
	// stack may be undefined.
	TypeError
	// TypePort has its index among the message's ports in Number.
	TypePort
	// TypeReference has the ID of an earlier node in Number.
	TypeReference
	// TypeBox has one boolean, number, BigInt or string in Items.
	TypeBox
	// TypeSparseArray is an array with holes or named properties. Its Items are its length, then keys and values.
	TypeSparseArray
	// TypeResizableBuffer has the Items contents, which is a buffer, and maxByteLength.
	TypeResizableBuffer
	// TypeSlice is any view that is no TypeView. It has a [ViewKind] in Subtype, and the Items buffer, byte
	// offset and byte length. The length is undefined if the view tracks the buffer's.
	TypeSlice
	// TypeDOMException has the Items name, message and stack. The stack may be undefined.
	TypeDOMException
	// TypeHostObject is of a type that JS added with registerType. It has the Items name and data.
	TypeHostObject

	// typeHole stands for a missing element while an array is being read.
	typeHole
)

var typeNames = [...]string{
	"undefined", "null", "a boolean", "a number", "a BigInt", "a string", "a Date", "a RegExp", "an array",
	"an object", "a Map", "a Set", "an ArrayBuffer", "a typed array or DataView", "an error", "a MessagePort",
	"a reference", "a boxed primitive", "an array with holes or named properties", "a resizable ArrayBuffer",
	"a typed array or DataView", "a DOMException", "a host object",
}

// String names the type for use in a sentence, as in "a Date".
func (t Type) String() string {
	if int(t) < len(typeNames) {
		return typeNames[t]
	}
	return "of the unknown type " + strconv.Itoa(int(t))
}

func (t Type) isPrimitive() bool { return t <= TypeString }

// A ViewKind is the class of a typed array or DataView.
type ViewKind uint16

// The kinds of view. The numbers are those of niso.h, and never change.
const (
	Uint8Array ViewKind = iota
	Int8Array
	Uint8ClampedArray
	Int16Array
	Uint16Array
	Int32Array
	Uint32Array
	Float16Array
	Float32Array
	Float64Array
	BigInt64Array
	BigUint64Array
	DataView
)

func numberValue(number float64) Value { return Value{Type: TypeNumber, Number: number} }

func stringValue(text []byte) Value { return Value{Type: TypeString, Bytes: text} }

func booleanValue(truth bool) Value {
	if truth {
		return Value{Type: TypeBoolean, Number: 1}
	}
	return Value{Type: TypeBoolean}
}
