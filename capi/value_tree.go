package main

// #include <string.h>
// #include "runtime.h"
import "C"

import (
	"errors"
	"strconv"
	"unsafe"

	"niso/core/clone"
)

// A cValue is niso_value. Its union is as large as a span.
type cValue struct {
	kind    clone.Type
	subtype uint16
	id      uint32
	as      span
}

// These compile only if Go and C agree on the struct's size, and on each field's offset and size.
var (
	_ [unsafe.Sizeof(cValue{})]byte = [C.sizeof_niso_value]byte{}

	_ [unsafe.Offsetof(cValue{}.kind)][unsafe.Sizeof(cValue{}.kind)]byte       = [unsafe.Offsetof(C.niso_value{}._type)][unsafe.Sizeof(C.niso_value{}._type)]byte{}
	_ [unsafe.Offsetof(cValue{}.subtype)][unsafe.Sizeof(cValue{}.subtype)]byte = [unsafe.Offsetof(C.niso_value{}.subtype)][unsafe.Sizeof(C.niso_value{}.subtype)]byte{}
	_ [unsafe.Offsetof(cValue{}.id)][unsafe.Sizeof(cValue{}.id)]byte           = [unsafe.Offsetof(C.niso_value{}.id)][unsafe.Sizeof(C.niso_value{}.id)]byte{}
	_ [unsafe.Offsetof(cValue{}.as)][unsafe.Sizeof(cValue{}.as)]byte           = [unsafe.Offsetof(C.niso_value{}.as)][unsafe.Sizeof(C.niso_value{}.as)]byte{}
)

func member[T any](v *cValue) *T { return (*T)(unsafe.Pointer(&v.as)) }

// A payload is the member of the union that a type uses.
type payload uint8

const (
	asNothing payload = iota
	asBoolean
	asNumber
	asIndex
	asString
	asBytes
	asItems
)

var payloads = [...]payload{
	clone.TypeBoolean: asBoolean,
	clone.TypeNumber:  asNumber, clone.TypeDate: asNumber,
	clone.TypePort: asIndex, clone.TypeReference: asIndex,
	clone.TypeString: asString, clone.TypeRegExp: asString,
	clone.TypeBigInt: asBytes, clone.TypeBuffer: asBytes, clone.TypeView: asBytes,
	clone.TypeArray: asItems, clone.TypeObject: asItems, clone.TypeMap: asItems, clone.TypeSet: asItems,
	clone.TypeError: asItems, clone.TypeBox: asItems, clone.TypeSparseArray: asItems,
	clone.TypeResizableBuffer: asItems, clone.TypeSlice: asItems, clone.TypeDOMException: asItems,
	clone.TypeHostObject: asItems,
}

func openValue(v *cValue, node *clone.Node[cValue]) (err error) {
	node.Type, node.Subtype, node.ID = v.kind, v.subtype, v.id
	if int(v.kind) >= len(payloads) {
		return nil // the encoder refuses it
	}
	switch payloads[v.kind] {
	case asBoolean:
		node.Number = float64(*member[uint8](v))
	case asNumber:
		node.Number = *member[float64](v)
	case asIndex:
		node.Number = float64(*member[uint32](v))
	case asString:
		node.Bytes, err = textAt(v.as)
	case asBytes:
		node.Bytes, err = sliceAt[byte](v.as)
	case asItems:
		node.Items, err = sliceAt[cValue](v.as)
	}
	return err
}

var errNull = errors.New("has a NULL pointer, but its length is not 0")

func sliceAt[T any](s span) ([]T, error) {
	const limit = clone.MaxSize
	switch {
	case s.length == 0:
		return nil, nil
	case s.address == 0:
		return nil, errNull
	case s.length > limit:
		return nil, errors.New("has a length of " + strconv.FormatUint(uint64(s.length), 10) + ", above the limit of " + strconv.Itoa(limit))
	}
	return unsafe.Slice(at[T](s.address), s.length), nil
}

func textAt(s span) ([]byte, error) {
	if s.length == C.NISO_AUTO_LENGTH && s.address != 0 {
		s.length = uintptr(C.strlen(at[C.char](s.address)))
	}
	return sliceAt[byte](s)
}

// roomFor returns C memory for the caller to free: the spare block, if that is large enough.
func roomFor(size uintptr, spare span) uintptr {
	if size > spare.length {
		_, spare.address = allocate[byte](int(size))
	}
	return spare.address
}

// giveValue copies a tree into one block of C memory, which starts with the root.
func giveValue(root *clone.Value, inPlace bool, spare span) uintptr {
	const rootSize = unsafe.Sizeof(cValue{})
	free := block{inPlace: inPlace}
	address := roomFor(rootSize+free.sizeBelow(root), spare)
	free.next = address + rootSize
	free.store(at[cValue](address), root)
	return address
}

// padded leaves room for a NUL, and keeps what follows aligned.
func padded(size int) uintptr { return uintptr(size)&^7 + 8 }

// leavesInPlace reports whether the node is to point into the serialized bytes.
func (b *block) leavesInPlace(v *clone.Value) bool {
	return b.inPlace && len(v.Bytes) >= clone.MinSegment && (v.Type == clone.TypeBuffer || v.Type == clone.TypeView)
}

func (b *block) sizeBelow(v *clone.Value) uintptr {
	if b.leavesInPlace(v) {
		return 0
	}
	switch payloads[v.Type] {
	case asString, asBytes:
		return padded(len(v.Bytes))
	case asItems:
		size := uintptr(len(v.Items)) * unsafe.Sizeof(cValue{})
		for i := range v.Items {
			size += b.sizeBelow(&v.Items[i])
		}
		return size
	}
	return 0
}

// A block is C memory that a tree is being copied into.
type block struct {
	next    uintptr // the address of the room that is left
	inPlace bool
}

func (b *block) take(size uintptr) uintptr {
	b.next += size
	return b.next - size
}

func (b *block) store(to *cValue, v *clone.Value) {
	*to = cValue{kind: v.Type, subtype: v.Subtype, id: v.ID}
	if b.leavesInPlace(v) {
		to.as = span{uintptr(unsafe.Pointer(&v.Bytes[0])), uintptr(len(v.Bytes))}
		return
	}
	switch payloads[v.Type] {
	case asBoolean:
		*member[bool](to) = v.Number != 0
	case asNumber:
		*member[float64](to) = v.Number
	case asIndex:
		*member[uint32](to) = uint32(v.Number)
	case asString, asBytes:
		to.as = span{b.take(padded(len(v.Bytes))), uintptr(len(v.Bytes))}
		memory := unsafe.Slice(at[byte](to.as.address), len(v.Bytes)+1)
		memory[copy(memory, v.Bytes)] = 0
	case asItems:
		if len(v.Items) == 0 {
			return
		}
		to.as = span{b.take(uintptr(len(v.Items)) * unsafe.Sizeof(*to)), uintptr(len(v.Items))}
		items := unsafe.Slice(at[cValue](to.as.address), len(v.Items))
		for i := range items {
			b.store(&items[i], &v.Items[i])
		}
	}
}
