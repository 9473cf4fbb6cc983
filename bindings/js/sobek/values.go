package nisosobek

import (
	"bytes"
	"os"
	"strconv"

	"github.com/grafana/sobek"

	"niso/core"
)

func isNull(value sobek.Value) bool {
	return value == nil || sobek.IsNull(value) || sobek.IsUndefined(value)
}

func element(array sobek.Value, index int) sobek.Value {
	if found := array.(*sobek.Object).Get(strconv.Itoa(index)); found != nil {
		return found
	}
	return sobek.Undefined()
}

func toList[T any](array sobek.Value, convert func(sobek.Value) T) []T {
	if isNull(array) {
		return nil
	}
	list := make([]T, array.(*sobek.Object).Get("length").ToInteger())
	for i := range list {
		list[i] = convert(element(array, i))
	}
	return list
}

func fromList[T any](h *Host, list []T, convert func(T) sobek.Value) sobek.Value {
	elements := make([]any, len(list))
	for i, each := range list {
		elements[i] = convert(each)
	}
	return h.vm.NewArray(elements...)
}

// toBytes returns the memory of a Uint8Array, and no copy.
func toBytes(view sobek.Value) []byte {
	memory, _ := view.Export().([]byte)
	return memory
}

func (h *Host) copyBytes(data []byte) sobek.Value {
	return h.viewOf(h.vm.NewArrayBuffer(bytes.Clone(data)))
}

func (h *Host) viewOf(buffer sobek.ArrayBuffer) sobek.Value {
	view, err := h.vm.New(h.newBytes, h.vm.ToValue(buffer))
	if err != nil {
		return sobek.Null()
	}
	return view
}

func (h *Host) toDom(number sobek.Value) *core.Dom {
	frame := h.frames[number.ToInteger()]
	if frame == nil {
		h.check(core.ErrFreed)
	}
	return frame
}

func toHandle(number sobek.Value) core.Handle { return core.Handle(number.ToInteger()) }

func (h *Host) fromHandle(handle core.Handle) sobek.Value { return h.vm.ToValue(uint64(handle)) }

func toObject[T core.Object](h *Host, number sobek.Value, nullable bool) T {
	handle := toHandle(number)
	object, ok := h.dom.Handles().Object(handle).(T)
	if !ok && (handle != 0 || !nullable) {
		h.check(core.InvalidHandle(handle, "an argument"))
	}
	return object
}

// An object is one of the core's, or the nil of its type.
type object interface {
	core.Object
	comparable
}

// own gives the binding a reference to the object.
func own[T object](h *Host, o T) sobek.Value {
	if o == *new(T) {
		return h.fromHandle(0)
	}
	h.check(h.dom.Handles().CheckRoom())
	return h.fromHandle(h.dom.Handles().Own(o))
}

func lend[T object](h *Host, o T) core.Handle {
	if o == *new(T) {
		return 0
	}
	return h.dom.Handles().Lend(o)
}

// handleOf is for an object whose handle is valid already.
func (h *Host) handleOf(o core.Object) core.Handle {
	handle := h.dom.Handles().Lend(o)
	h.dom.Handles().EndLoan(handle)
	return handle
}

// sobek has nothing that could travel by reference. So the binding attaches only a placeholder, which makes its message a messageerror, and
// gets the number 0 for whatever is attached to a message that arrives.

func toAttachment(sobek.Value) core.Attachment { return core.Attachment{} }

func (h *Host) fromAttachment(core.Attachment) sobek.Value { return h.vm.ToValue(0) }

func closeDescriptor(fd int64) { _ = os.NewFile(uintptr(fd), "").Close() }
