package main

// #include <stdlib.h>
import "C"

import (
	"unsafe"

	"niso/core"
)

// objectOf turns a nil pointer into a nil interface.
func objectOf[T core.Object](object T) core.Object {
	var null T
	if any(object) == any(null) {
		return nil
	}
	return object
}

func giveObject[T core.Object](d *dom, object T) uint64 {
	if o := objectOf(object); o != nil {
		return uint64(d.Handles().Own(o))
	}
	return 0
}

func lendObject[T core.Object](d *dom, object T) core.Handle {
	if o := objectOf(object); o != nil {
		return d.Handles().Lend(o)
	}
	return 0
}

// lend yields bytes that stay where they are for as long as their owner lives.
func (c *call) lend(owner core.Object, bytes []byte) span {
	c.dom.Handles().Pin(owner, bytes)
	return span{uintptr(unsafe.Pointer(cBytes(bytes))), uintptr(len(bytes))}
}

// allocate returns C memory for the caller to free.
func allocate[T any](length int) ([]T, uintptr) {
	var element T
	memory := C.malloc(C.size_t(length) * C.size_t(unsafe.Sizeof(element)))
	return unsafe.Slice((*T)(memory), length), uintptr(memory)
}

func giveCopy[T ~string | []byte](content T) span {
	memory, address := allocate[byte](len(content) + 1)
	memory[copy(memory, content)] = 0
	return span{address, uintptr(len(content))}
}

func giveOptionalString[T ~string](text *T) span {
	if text == nil {
		return span{}
	}
	return giveCopy(*text)
}

func giveList[T, Stored any](list []T, give func(T) Stored) span {
	if len(list) == 0 {
		return span{}
	}
	memory, address := allocate[Stored](len(list))
	for i, element := range list {
		memory[i] = give(element)
	}
	return span{address, uintptr(len(list))}
}

func valueOf[T any](optional *T) (value T) {
	if optional != nil {
		value = *optional
	}
	return value
}
