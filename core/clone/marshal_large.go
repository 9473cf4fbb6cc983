//go:build !libniso

package clone

import "slices"

func hostValue(name string, data Value) Value {
	return Value{Type: TypeHostObject, Items: []Value{stringValue(bytesOf(name)), data}}
}

func (b SharedBuffer) tree() Value { return hostValue(SharedBufferName, numberValue(float64(b))) }

func (d Descriptor) tree() Value { return hostValue(DescriptorName, numberValue(float64(d))) }

func (v View) tree() Value { return Value{Type: TypeView, Subtype: uint16(v.Kind), Bytes: v.Bytes} }

func (v SharedView) tree() Value {
	items := []Value{v.Buffer.tree(), numberValue(float64(v.Offset)), {}}
	if !v.TracksLength {
		items[2] = numberValue(float64(v.Length))
	}
	return Value{Type: TypeSlice, Subtype: uint16(v.Kind), Items: items}
}

// tree leaves the judging of the shape to the encoder.
func (a NDArray) tree() Value {
	elements := a.Data.tree()
	if a.Shared != nil {
		elements = a.Shared.tree()
	}
	if count, ok := elementCount(&elements); ok && !a.Bool && slices.Equal(a.Shape, []int{count}) {
		return elements
	}
	items := []Value{elements, {Type: TypeArray}}
	for _, extent := range a.Shape {
		items[1].Items = append(items[1].Items, numberValue(float64(extent)))
	}
	if a.Bool {
		items = append(items, stringValue(bytesOf(boolElements)))
	}
	return hostValue(NDArrayName, Value{Type: TypeArray, Items: items})
}
