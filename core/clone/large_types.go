//go:build !libniso

package clone

import (
	"reflect"
	"slices"
	"unsafe"
)

// A SharedBuffer is a SharedArrayBuffer, as its index among the message's attachments. Check one that arrives against their
// number, and that the attachment is a *core.SharedBuffer.
type SharedBuffer uint32

// A Descriptor is an open file or the like, as its index among the message's attachments. Check one that arrives against their
// number, and that the attachment is a *core.Descriptor.
type Descriptor uint32

// A SharedView is a typed array or DataView over a shared buffer. Only [SharedView.In] checks that it lies within that.
type SharedView struct {
	Kind   ViewKind
	Buffer SharedBuffer
	// Offset and Length count bytes.
	Offset, Length int
	// TracksLength makes the view reach the end of the buffer, whatever its Length.
	TracksLength bool
}

// In returns the part of the buffer's memory that the view shows.
func (v SharedView) In(memory []byte) (View, error) {
	if int(v.Kind) >= len(viewKinds) {
		return View{}, malformed("is a view of an unknown kind")
	}
	length := v.Length
	if v.TracksLength {
		length = max(len(memory)-v.Offset, 0)
		length -= length % int(viewKinds[v.Kind].elementSize)
	}
	if v.Offset < 0 || length < 0 || length > len(memory)-v.Offset {
		return View{}, uncloneable("is a view that ends past its shared buffer of %d bytes", len(memory))
	}
	return View{v.Kind, slices.Clip(memory[v.Offset:][:length])}, nil
}

// An NDArray is an array of any rank, such as numpy's. One of rank 1 is sent as a plain typed array, unless it is of
// booleans, and a plain typed array reads as one.
type NDArray struct {
	// Data has the elements in row-major order.
	Data  View
	Shape []int
	// Bool says that the elements are booleans. Their kind is then [Uint8Array].
	Bool bool
	// Shared, unless nil, has the elements instead of Data.
	Shared *SharedView
}

// An Element is a Go type that a typed array can hold.
type Element interface {
	~uint8 | ~int8 | ~uint16 | ~int16 | ~uint32 | ~int32 | ~uint64 | ~int64 | ~float32 | ~float64
}

// elementKinds has none for a Float16Array.
var elementKinds = [...]reflect.Kind{
	Uint8Array: reflect.Uint8, Int8Array: reflect.Int8, Uint8ClampedArray: reflect.Uint8, Int16Array: reflect.Int16,
	Uint16Array: reflect.Uint16, Int32Array: reflect.Int32, Uint32Array: reflect.Uint32, Float32Array: reflect.Float32,
	Float64Array: reflect.Float64, BigInt64Array: reflect.Int64, BigUint64Array: reflect.Uint64, DataView: reflect.Uint8,
}

// ViewOf returns a typed array over the memory of the elements. Without it, a slice of anything but bytes is a plain array.
func ViewOf[T Element](elements []T) View {
	element := reflect.TypeFor[T]()
	bytes := unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(elements))), len(elements)*int(element.Size()))
	return View{ViewKind(slices.Index(elementKinds[:], element.Kind())), bytes}
}

// ElementsOf undoes [ViewOf]. The result is the view's own memory, unless that is not aligned for a T and has to be copied.
func ElementsOf[T Element](view View) ([]T, error) {
	element := reflect.TypeFor[T]()
	if int(view.Kind) >= len(elementKinds) || elementKinds[view.Kind] != element.Kind() || len(view.Bytes)%int(element.Size()) != 0 {
		return nil, uncloneable("is a view whose elements are not of the Go type %v", element)
	}
	return castElements(view.Bytes, element, true).Interface().([]T), nil
}

// castElements returns the bytes as a slice of the type. It copies them unless they may be used in place, and are aligned.
func castElements(bytes []byte, element reflect.Type, inPlace bool) reflect.Value {
	count, start := len(bytes)/int(element.Size()), unsafe.Pointer(unsafe.SliceData(bytes))
	if inPlace && count > 0 && uintptr(start)%uintptr(element.Align()) == 0 {
		return reflect.SliceAt(element, start, count)
	}
	elements := reflect.MakeSlice(reflect.SliceOf(element), count, count)
	copy(unsafe.Slice((*byte)(elements.UnsafePointer()), len(bytes)), bytes)
	return elements
}
