//go:build !libniso

package clone

import (
	"math"
	"reflect"
)

// hostType returns the Go type of one of niso's own host objects, and nil for any other node.
func hostType(v *Value) reflect.Type {
	if v.Type != TypeHostObject {
		return nil
	}
	switch string(v.Items[0].Bytes) {
	case SharedBufferName:
		if _, ok := wholeNumber(v.Items[1].Number, math.MaxUint32); ok && v.Items[1].Type == TypeNumber {
			return reflect.TypeFor[SharedBuffer]()
		}
	case DescriptorName:
		return reflect.TypeFor[Descriptor]()
	case NDArrayName:
		return reflect.TypeFor[NDArray]()
	}
	return nil
}

// sharedView reports whether the node is a view of a shared buffer.
func (u *unmarshaler) sharedView(v *Value) (view SharedView, ok bool) {
	if v.Type != TypeSlice {
		return view, false
	}
	buffer, offset, length := u.resolve(&v.Items[0]), &v.Items[1], &v.Items[2]
	if hostType(buffer) != reflect.TypeFor[SharedBuffer]() {
		return view, false
	}
	return SharedView{ViewKind(v.Subtype), SharedBuffer(buffer.Items[1].Number), int(offset.Number), int(length.Number), length.Type == TypeUndefined}, true
}

// intoLargeType fills a SharedBuffer, a Descriptor, a SharedView or an NDArray.
func (u *unmarshaler) intoLargeType(v *Value, target reflect.Value) *Failure {
	switch to := target.Addr().Interface().(type) {
	case *NDArray:
		return u.intoNDArray(v, to)
	case *SharedView:
		if view, ok := u.sharedView(v); ok {
			*to = view
			return nil
		}
	default:
		if hostType(v) == target.Type() {
			target.SetUint(uint64(v.Items[1].Number))
			return nil
		}
	}
	return mismatch(v, target)
}

func isLargeType(t reflect.Type) bool {
	return t == reflect.TypeFor[SharedBuffer]() || t == reflect.TypeFor[Descriptor]() ||
		t == reflect.TypeFor[SharedView]() || t == reflect.TypeFor[NDArray]()
}

func (u *unmarshaler) intoNDArray(v *Value, to *NDArray) *Failure {
	target, elements := reflect.ValueOf(to).Elem(), v
	if count, ok := elementCount(v); ok {
		*to = NDArray{Shape: []int{count}}
	} else if hostType(v) == target.Type() {
		parts := v.Items[1].Items
		elements, *to = &parts[0], NDArray{Shape: make([]int, len(parts[1].Items)), Bool: len(parts) > 2}
		for i, extent := range parts[1].Items {
			to.Shape[i] = int(extent.Number)
		}
	} else {
		return mismatch(v, target)
	}
	if view, ok := u.sharedView(elements); ok {
		to.Shared = &view
		return nil
	}
	return u.intoStruct(elements, reflect.ValueOf(&to.Data).Elem())
}
