package clone

import (
	"math"
	"unsafe"
)

// The names of niso's own host objects. docs/values.md has their data.
const (
	// SharedBufferName is that of shared memory, whose data is its index among the message's attachments.
	SharedBufferName = "SharedArrayBuffer"
	// DescriptorName is that of a descriptor, whose data is its index among the message's attachments.
	DescriptorName = "niso.Descriptor"
	// NDArrayName is that of an array of any rank. Its data is an array: a typed array with the elements in row-major
	// order, the shape as an array of numbers, and for booleans, which are bytes, the string "bool".
	NDArrayName = "niso.NDArray"
)

// boolElements marks an array of [NDArrayName] as one of booleans.
const boolElements = "bool"

// MaxRank is the most dimensions that an array of [NDArrayName] can have.
const MaxRank = 64

// checkHostData says why the data is wrong for one of niso's own types, or returns "". So no reader of a tree has to check it.
func checkHostData(name []byte, data *Value) string {
	switch string(name) {
	case DescriptorName:
		if _, ok := wholeNumber(data.Number, math.MaxUint32); data.Type != TypeNumber || !ok {
			return "a descriptor has no index"
		}
	case NDArrayName:
		return checkNDArray(data)
	}
	return ""
}

func checkNDArray(data *Value) string {
	if data.Type != TypeArray || len(data.Items) < 2 || len(data.Items) > 3 || data.Items[1].Type != TypeArray {
		return "an NDArray does not consist of its elements and its shape"
	}
	elements, shape := &data.Items[0], data.Items[1].Items
	count, isCounted := elementCount(elements)
	switch kind := ViewKind(elements.Subtype); {
	case elements.Type != TypeView && elements.Type != TypeSlice || kind >= DataView:
		return "an NDArray's elements are no typed array of its own"
	case !isCounted:
		return "an NDArray's elements have no fixed length"
	case len(data.Items) == 3 && (data.Items[2].Type != TypeString || string(data.Items[2].Bytes) != boolElements || kind != Uint8Array):
		return "an NDArray has an unknown element type"
	case len(shape) > MaxRank:
		return "an NDArray has more than 64 dimensions"
	}
	// The extents that are not zero have to be addressable too, or a reader's strides would overflow.
	expected, isEmpty := 1.0, false
	for _, extent := range shape {
		if _, ok := wholeNumber(extent.Number, maxSafeInteger); extent.Type != TypeNumber || !ok {
			return "an NDArray's shape has something other than a whole number"
		}
		expected, isEmpty = expected*max(extent.Number, 1), isEmpty || extent.Number == 0
	}
	size := expected * float64(viewKinds[elements.Subtype].elementSize)
	if size > maxSafeInteger || isEmpty && count != 0 || !isEmpty && float64(count) != expected {
		return "an NDArray's shape does not match its number of elements"
	}
	return ""
}

// elementCount reports whether the node is a typed array of a fixed length, and returns that.
func elementCount(v *Value) (count int, ok bool) {
	switch {
	case ViewKind(v.Subtype) >= DataView:
	case v.Type == TypeView:
		return len(v.Bytes) / int(viewKinds[v.Subtype].elementSize), true
	case v.Type == TypeSlice && v.Items[2].Type == TypeNumber:
		return int(v.Items[2].Number) / int(viewKinds[v.Subtype].elementSize), true
	}
	return 0, false
}

// checkWritten refuses the data of a host object that no decoder would take, so that the sender learns of it.
func (e *encoder) checkWritten(name []byte, data unsafe.Pointer) *Failure {
	if string(name) != DescriptorName && string(name) != NDArrayName {
		return nil
	}
	outline := e.outline(data, 2)
	if problem := checkHostData(name, &outline); problem != "" {
		return malformed("cannot be written: %s", problem)
	}
	return nil
}

// outline returns as much of a node that has been written as checkHostData looks at.
func (e *encoder) outline(item unsafe.Pointer, levels int) Value {
	var node opened
	if e.open(item, &node) != nil {
		return Value{}
	}
	result := Value{Type: node.Type, Subtype: node.Subtype, Number: node.Number, Bytes: node.Bytes}
	if levels > 0 && (node.Type == TypeArray || node.Type == TypeSlice) {
		for i := range min(node.Items.count, MaxRank+1) {
			result.Items = append(result.Items, e.outline(node.Items.at(i), levels-1))
		}
	}
	return result
}
