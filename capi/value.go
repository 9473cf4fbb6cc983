package main

import "C"

import (
	"errors"
	"sync"
	"unsafe"

	"niso/core"
	"niso/core/clone"
)

var valueEncoders = sync.Pool{New: func() any { return clone.NewEncoder(openValue) }}

//export nisogo_value_encode
func nisogo_value_encode(_ uint64, value, cOut, spare, spareSize uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	root, out := outParam[cValue](c, "value", value), outParam[span](c, "out", cOut)
	if c.failed() {
		return
	}
	encoder := valueEncoders.Get().(*clone.Encoder[cValue])
	if data, err := encoder.Encode(root); c.converted(err) {
		*out = span{roomFor(uintptr(len(data)), span{spare, spareSize}), uintptr(len(data))}
		copy(unsafe.Slice(at[byte](out.address), out.length), data)
	}
	valueEncoders.Put(encoder)
	return
}

//export nisogo_value_encode_segments
func nisogo_value_encode_segments(_ uint64, value, cOut, spare, spareSize uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	root, out := outParam[cValue](c, "value", value), outParam[span](c, "out", cOut)
	if c.failed() {
		return
	}
	encoder := valueEncoders.Get().(*clone.Encoder[cValue])
	if data, gaps, err := encoder.EncodeWithGaps(root); c.converted(err) {
		*out = giveSegments(data, gaps, span{spare, spareSize})
	}
	valueEncoders.Put(encoder)
	return
}

// giveSegments puts the list, and behind it a copy of the data, into one block of C memory.
func giveSegments(data []byte, gaps []clone.Gap, spare span) span {
	count := uintptr(2*len(gaps) + 1)
	listSize := count * unsafe.Sizeof(span{})
	address := roomFor(listSize+uintptr(len(data)), spare)
	list, copied := unsafe.Slice(at[span](address), count)[:0], unsafe.Slice(at[byte](address+listSize), len(data))
	copy(copied, data)
	for segment := range clone.Interleave(copied, gaps) {
		list = append(list, span{uintptr(unsafe.Pointer(unsafe.SliceData(segment))), uintptr(len(segment))})
	}
	return span{address, count}
}

//export nisogo_value_decode
func nisogo_value_decode(_ uint64, bytes, length uintptr, inPlace bool, cOut, spare, spareSize uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	data, out := c.readSerialized(span{bytes, length}), outParam[uintptr](c, "out", cOut)
	if !c.failed() {
		c.converted(clone.Inspect(data, func(root *clone.Value) { *out = giveValue(root, inPlace, span{spare, spareSize}) }))
	}
	return
}

//export nisogo_value_from_json
func nisogo_value_from_json(_ uint64, json, length, cOut uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	text, err := textAt(span{json, length})
	if err != nil {
		c.refuse("json %v", err)
	}
	if out := outParam[span](c, "out", cOut); !c.failed() {
		if data, err := clone.FromJSON(text); c.converted(err) {
			*out = giveCopy(data)
		}
	}
	return
}

//export nisogo_value_to_json
func nisogo_value_to_json(_ uint64, bytes, length, cOut uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	data, out := c.readSerialized(span{bytes, length}), outParam[span](c, "out", cOut)
	if !c.failed() {
		if text, err := clone.ToJSON(data); c.converted(err) {
			*out = giveCopy(text)
		}
	}
	return
}

// readSerialized takes all that niso_value_encode can make, which is more than a port can carry.
func (c *call) readSerialized(s span) []byte {
	data, err := sliceAt[byte](s)
	if err != nil {
		c.refuse("bytes %v", err)
	}
	return data
}

// converted reports whether a conversion succeeded, and fails the call with the matching status if not.
func (c *call) converted(err error) bool {
	switch {
	case err == nil:
		return true
	case errors.Is(err, clone.ErrType):
		c.refuse("%v", err)
	case errors.Is(err, clone.ErrSyntax):
		c.fail(core.SyntaxError.Errorf("%v", err))
	default:
		c.fail(core.DataCloneError.Errorf("%v", err))
	}
	return false
}
