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

// This does not compile unless the two have one size.
var _ [C.sizeof_niso_value]byte = [unsafe.Sizeof(cValue{})]byte{}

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
	const limit = 1<<31 - 1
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
func giveValue(root *clone.Value, spare span) uintptr {
	const rootSize = unsafe.Sizeof(cValue{})
	address := roomFor(rootSize+sizeBelow(root), spare)
	free := block(address + rootSize)
	free.store(at[cValue](address), root)
	return address
}

// padded leaves room for a NUL, and keeps what follows aligned.
func padded(size int) uintptr { return uintptr(size)&^7 + 8 }

func sizeBelow(v *clone.Value) uintptr {
	switch payloads[v.Type] {
	case asString, asBytes:
		return padded(len(v.Bytes))
	case asItems:
		size := uintptr(len(v.Items)) * unsafe.Sizeof(cValue{})
		for i := range v.Items {
			size += sizeBelow(&v.Items[i])
		}
		return size
	}
	return 0
}

// A block is the address of the room that is left.
type block uintptr

func (b *block) take(size uintptr) uintptr {
	*b += block(size)
	return uintptr(*b) - size
}

func (b *block) store(to *cValue, v *clone.Value) {
	*to = cValue{kind: v.Type, subtype: v.Subtype, id: v.ID}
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
