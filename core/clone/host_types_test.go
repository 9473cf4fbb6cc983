package clone_test

import (
	"bytes"
	"encoding/hex"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"niso/core/clone"
)

func host(name string, data clone.Value) clone.Value {
	return of(clone.TypeHostObject, text(name), data)
}

func view(kind clone.ViewKind, size int) clone.Value {
	return clone.Value{Type: clone.TypeView, Subtype: uint16(kind), Bytes: make([]byte, size)}
}

func shape(extents ...float64) clone.Value {
	result := array()
	for _, extent := range extents {
		result.Items = append(result.Items, number(extent))
	}
	return result
}

// unchecked serializes a host object as a peer might, which the encoder's check does not bind.
func unchecked(t testing.TB, name string, data clone.Value) []byte {
	disguise := bytes.ToUpper([]byte(name))
	return bytes.Replace(encode(t, host(string(disguise), data)), disguise, []byte(name), 1)
}

var sharedBuffer = host(clone.SharedBufferName, number(1))

func TestBadHostDataIsNeitherWrittenNorRead(t *testing.T) {
	floats, ones := view(clone.Float32Array, 24), slices.Repeat([]float64{1}, clone.MaxRank+1)
	check := func(name, problem string, cases ...clone.Value) {
		for _, data := range cases {
			_, err := clone.Encode(array(host(name, data)))
			assertFailure(t, err, clone.ErrType, "value[0] cannot be written: "+problem)
			_, err = clone.Decode(unchecked(t, name, data))
			assertFailure(t, err, clone.ErrDataClone, "value cannot be read: "+problem)
		}
	}
	check(clone.DescriptorName, "a descriptor has no index", null, yes, text("0"), number(-1), number(0.5), number(1<<32))
	for problem, cases := range map[string][]clone.Value{
		" does not consist of":          {null, array(floats), array(floats, number(6)), array(floats, shape(6), null, null)},
		"'s elements are no typed":      {array(buffer(0), shape(1)), array(view(clone.DataView, 1), shape(1)), array(shape(1), shape(1))},
		"'s elements have no fixed":     {array(slice(clone.Uint8Array, sharedBuffer, 0, undefined), shape(1))},
		" has an unknown element type":  {array(floats, shape(6), text("bool")), array(view(clone.Uint8Array, 1), shape(1), text("bit"))},
		" has more than 64 dimensions":  {array(view(clone.Uint8Array, 1), shape(ones...))},
		"'s shape has something other":  {array(floats, shape(-2, -3)), array(floats, shape(1.5, 4)), array(floats, array(yes, number(6)))},
		"'s shape does not match its n": {array(floats, shape(2, 2)), array(floats, shape()), array(floats, shape(6, 0)), array(view(clone.Float64Array, 0), shape(0, 1<<25, 1<<26))},
	} {
		check(clone.NDArrayName, "an NDArray"+problem, cases...)
	}
}

func TestLargeTypesHaveTheirFormsAndComeBackTheSame(t *testing.T) {
	ndArray := func(parts ...clone.Value) clone.Value { return host(clone.NDArrayName, array(parts...)) }
	part := clone.SharedView{Kind: clone.Int16Array, Buffer: 1, Offset: 2, Length: 8}
	for _, c := range []struct {
		value any
		form  clone.Value
	}{
		{clone.SharedBuffer(1), sharedBuffer},
		{clone.Descriptor(2), host(clone.DescriptorName, number(2))},
		{part, slice(clone.Int16Array, sharedBuffer, 2, number(8))},
		{clone.SharedView{Buffer: 1, TracksLength: true}, slice(clone.Uint8Array, sharedBuffer, 0, undefined)},
		{clone.NDArray{Data: clone.ViewOf(make([]float32, 6)), Shape: []int{2, 3}}, ndArray(view(clone.Float32Array, 24), shape(2, 3))},
		{clone.NDArray{Data: clone.ViewOf([]int64{0}), Shape: []int{}}, ndArray(view(clone.BigInt64Array, 8), shape())},
		{clone.NDArray{Data: clone.ViewOf([]byte{}), Shape: []int{3, 0}}, ndArray(view(clone.Uint8Array, 0), shape(3, 0))},
		{clone.NDArray{Data: clone.ViewOf([]byte{0}), Shape: []int{1}, Bool: true}, ndArray(view(clone.Uint8Array, 1), shape(1), text("bool"))},
		{clone.NDArray{Shared: &part, Shape: []int{2, 2}}, ndArray(slice(clone.Int16Array, sharedBuffer, 2, number(8)), shape(2, 2))},
	} {
		data := marshal(t, c.value)
		assert.Equal(t, encode(t, c.form), data)
		var got any
		require.NoError(t, clone.Unmarshal(data, &got))
		assert.Equal(t, c.value, got)
		_, err := clone.ToJSON(data)
		assertFailure(t, err, clone.ErrDataClone, "JSON cannot hold")
		for position := range data {
			for replacement := range 256 {
				changed := slices.Clone(data)
				changed[position] = byte(replacement)
				checkAnyBytes(t, changed)
			}
		}
	}
}

func TestOneDimensionIsAPlainTypedArray(t *testing.T) {
	part := clone.SharedView{Kind: clone.Int16Array, Length: 4}
	for _, c := range []struct {
		array clone.NDArray
		plain any
	}{
		{clone.NDArray{Data: clone.ViewOf([]int16{1, 2}), Shape: []int{2}}, clone.ViewOf([]int16{1, 2})},
		{clone.NDArray{Data: clone.ViewOf([]byte{1}), Shape: []int{1}}, []byte{1}},
		{clone.NDArray{Shared: &part, Shape: []int{2}}, part},
	} {
		assert.Equal(t, marshal(t, c.plain), marshal(t, c.array))
		var got clone.NDArray
		require.NoError(t, clone.Unmarshal(marshal(t, c.plain), &got))
		assert.Equal(t, c.array, got)
	}
	_, err := clone.Marshal([]any{clone.NDArray{Data: clone.ViewOf([]int16{1, 2}), Shape: []int{3}}})
	assertFailure(t, err, clone.ErrType, "value[0] cannot be written: an NDArray's shape does not match")
}

func TestViewsThatJSSendsOfOneSharedBufferFindIt(t *testing.T) {
	data := encode(t, array(slice(clone.Int32Array, withID(1, sharedBuffer), 4, undefined), slice(clone.Uint8Array, reference(1), 1, number(2)), reference(1)))
	var got []any
	require.NoError(t, clone.Unmarshal(data, &got))
	assert.Equal(t, clone.SharedBuffer(1), got[2])

	memory := pattern(14)
	for i, want := range []clone.View{{Kind: clone.Int32Array, Bytes: memory[4:12]}, {Bytes: memory[1:3]}} {
		shown, err := got[i].(clone.SharedView).In(memory)
		require.NoError(t, err)
		assert.Equal(t, want, shown)
		assert.Same(t, &want.Bytes[0], &shown.Bytes[0])
	}
	for _, outside := range []clone.SharedView{{Offset: 13, Length: 2}, {Offset: 15, TracksLength: true}, {Offset: -1}, {Length: -1}} {
		_, err := outside.In(memory)
		assertFailure(t, err, clone.ErrDataClone, "value is a view that ends past its shared buffer of 14 bytes")
	}
}

func TestAnIndexFitsOnlyItsOwnType(t *testing.T) {
	for _, c := range []struct {
		value   clone.Value
		target  any
		problem string
	}{
		{number(0), new(clone.SharedBuffer), "is a number, which does not fit a Go clone.SharedBuffer"},
		{view(clone.Uint32Array, 4), new([]clone.Descriptor), "does not fit a Go []clone.Descriptor"},
		{sharedBuffer, new(clone.Descriptor), "does not fit a Go clone.Descriptor"},
		{sharedBuffer, new(uint32), "does not fit a Go uint32"},
		{sharedBuffer, new(clone.NDArray), "does not fit a Go clone.NDArray"},
		{view(clone.DataView, 1), new(clone.NDArray), "does not fit a Go clone.NDArray"},
		{view(clone.Uint8Array, 1), new(clone.SharedView), "does not fit a Go clone.SharedView"},
		{slice(clone.Uint8Array, sharedBuffer, 0, number(1)), new([]byte), "takes a clone.SharedView"},
		{host(clone.SharedBufferName, number(-1)), new(any), "only Decode can hold"},
		{slice(clone.Uint8Array, host("Blob", number(0)), 0, number(1)), new(clone.NDArray), "value.buffer is a host object"},
	} {
		assertFailure(t, clone.Unmarshal(encode(t, c.value), c.target), clone.ErrDataClone, c.problem)
	}
}

// V8's own serializer has a tag for shared memory, which its delegate cannot replace with niso's host object.
func TestV8sTagForSharedMemoryReadsAsTheHostObject(t *testing.T) {
	const view = "5664000800" // an Int32Array over 8 bytes
	v8s, own := "ff0f4102"+"7501"+view+"5e01"+"240002", "ff0f4102"+"5c542211"+hex.EncodeToString([]byte(clone.SharedBufferName))+"4902"+view+"5e01"+"240002"
	assert.Equal(t, decode(t, fromHex(t, own)), decode(t, fromHex(t, v8s)))
}
