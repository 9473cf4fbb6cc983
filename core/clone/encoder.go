package clone

import (
	"bytes"
	"sync"
	"unsafe"
)

// An Encoder serializes trees whose nodes have the type N, such as those in C's memory, without
// converting them first. It reuses its memory. For a [Value], call [Encode].
type Encoder[N any] struct {
	// The work is not generic, since each instance of it would add 100 kB to a program.
	inner  encoder
	node   Node[N]
	opened opened
}

// NewEncoder takes a function that describes a node, by setting the fields that its type uses along with
// Type, Subtype and ID. The text of its error completes a sentence that starts with the node's path.
func NewEncoder[N any](open func(item *N, node *Node[N]) error) *Encoder[N] {
	e := new(Encoder[N])
	e.inner.load = func(item unsafe.Pointer) (*opened, error) {
		from, to := &e.node, &e.opened
		err := open((*N)(item), from)
		to.Type, to.Subtype, to.ID, to.Number, to.Bytes = from.Type, from.Subtype, from.ID, from.Number, from.Bytes
		to.Items.first, to.Items.count = unsafe.Pointer(unsafe.SliceData(from.Items)), len(from.Items)
		to.Items.stride = int(unsafe.Sizeof(from.Items[0]))
		return to, err
	}
	return e
}

// Encode serializes a tree. The result is valid until the next call.
func (e *Encoder[N]) Encode(root *N) ([]byte, error) {
	data, err := e.inner.encode(unsafe.Pointer(root))
	e.node, e.opened = Node[N]{}, opened{}
	return data, err
}

// An opened is a Node without its type parameter.
type opened struct {
	Type    Type
	Subtype uint16
	ID      uint32
	Number  float64
	Bytes   []byte
	Items   list
}

// A list is a slice of nodes of any type.
type list struct {
	first         unsafe.Pointer
	count, stride int
}

func (l list) at(index int) unsafe.Pointer {
	if uint(index) >= uint(l.count) {
		panic("clone: index out of range")
	}
	return unsafe.Add(l.first, index*l.stride)
}

func (l list) from(index int) list {
	if index == l.count {
		return list{}
	}
	return list{l.at(index), l.count - index, l.stride}
}

var encoders = sync.Pool{New: func() any {
	return NewEncoder(func(item *Value, node *Node[Value]) error {
		*node = Node[Value](*item)
		return nil
	})
}}

// Encode serializes a tree.
func Encode(value Value) ([]byte, error) {
	e := encoders.Get().(*Encoder[Value])
	defer encoders.Put(e)
	data, err := e.Encode(&value)
	return bytes.Clone(data), err
}
