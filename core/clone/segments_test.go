package clone_test

import (
	"bytes"
	"runtime"
	"slices"
	"testing"
	"unsafe"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"niso/core/clone"
)

func pattern(size int) []byte {
	return bytes.Repeat([]byte("abcdefg"), size/7+1)[:size]
}

// offsetIn returns where the elements start in the data, or -1 if they lie elsewhere.
func offsetIn[T any](data []byte, elements []T) int {
	offset := uintptr(unsafe.Pointer(&elements[0])) - uintptr(unsafe.Pointer(&data[0]))
	if offset >= uintptr(len(data)) {
		return -1
	}
	return int(offset)
}

func allocatedBy(work func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func TestEachLargeBufferIsAnAlignedSegment(t *testing.T) {
	large := pattern(clone.MinSegment + 8)
	for before := range 9 {
		// The UTF-16 string needs padding of its own, which depends on the size of what is left out.
		value := array(text(string(pattern(before))), buffer(large[:clone.MinSegment+1]...), text("\u1234"),
			clone.Value{Type: clone.TypeView, Subtype: uint16(clone.Float64Array), Bytes: large},
			of(clone.TypeResizableBuffer, buffer(large...), number(1<<20)),
			slice(clone.Int16Array, buffer(large...), 2, number(4)),
			of(clone.TypeError, text("Error"), undefined, undefined, buffer(large...)))
		segments, err := clone.EncodeSegments(value)
		require.NoError(t, err)
		require.Len(t, segments, 11)
		for i := 1; i < len(segments); i += 2 {
			assert.Same(t, &large[0], &segments[i][0])
			assert.Zero(t, len(slices.Concat(segments[:i]...))%8)
		}
		assert.Equal(t, normalized(value), normalized(decode(t, slices.Concat(segments...))))
	}
}

func TestAValueWithoutALargeBufferIsOneSegment(t *testing.T) {
	values := []clone.Value{buffer(pattern(clone.MinSegment - 1)...), text(string(pattern(1 << 20)))}
	for _, vector := range sharedVectors(t) {
		values = append(values, decode(t, fromHex(t, vector.Hex)))
	}
	for _, value := range values {
		segments, err := clone.EncodeSegments(value)
		require.NoError(t, err)
		assert.Equal(t, [][]byte{encode(t, value)}, segments)
	}
}

func TestSegmentsCountTowardsTheLimitAndAFailureLeavesNoneBehind(t *testing.T) {
	_, err := clone.EncodeSegments(array(slices.Repeat([]clone.Value{buffer(make([]byte, 1<<21)...)}, 1<<10)...))
	assertFailure(t, err, clone.ErrDataClone, "value[1023] makes the message 2 GiB or larger")
	segments, err := clone.EncodeSegments(null)
	require.NoError(t, err)
	assert.Equal(t, [][]byte{fromHex(t, "ff0f 30")}, segments)
}

func TestDecodeInPlacePointsIntoTheBytesAndDecodeDoesNot(t *testing.T) {
	data := encode(t, array(buffer(1, 2, 3), null))
	inPlace, err := clone.DecodeInPlace(data)
	require.NoError(t, err)
	assert.Equal(t, 6, offsetIn(data, inPlace.Items[0].Bytes))
	assert.Equal(t, 3, cap(inPlace.Items[0].Bytes), "appending must not reach the rest of the message")
	assert.Equal(t, -1, offsetIn(data, decode(t, data).Items[0].Bytes))
	_, err = clone.DecodeInPlace(data[:8])
	assertFailure(t, err, clone.ErrDataClone, "value[0] cannot be read: it ends too early")
}

func TestLargeSlicesAreCopiedNeitherInNorOut(t *testing.T) {
	type sample float32
	type samples []sample
	const size = 4 << 20
	pixels, numbers := pattern(size), slices.Repeat(samples{1.5, -2}, size/8)
	var segments [][]byte
	var err error
	assert.Less(t, allocatedBy(func() {
		segments, err = clone.MarshalSegments(map[string]any{
			"Pixels": pixels, "Buffer": clone.Buffer(pixels[1:]), "Samples": clone.ViewOf(numbers),
			"Array": clone.NDArray{Data: clone.ViewOf(numbers), Shape: []int{2, size / 8}},
		})
	}), uint64(size/16))
	require.NoError(t, err)

	var got struct {
		Pixels  []byte
		Buffer  clone.Buffer
		Samples samples
		Array   clone.NDArray
	}
	data := slices.Concat(segments...)
	assert.Less(t, allocatedBy(func() { err = clone.UnmarshalInPlace(data, &got) }), uint64(size/16))
	require.NoError(t, err)
	elements, err := clone.ElementsOf[sample](got.Array.Data)
	require.NoError(t, err)
	assert.True(t, bytes.Equal(pixels, got.Pixels) && bytes.Equal(pixels[1:], got.Buffer))
	assert.True(t, slices.Equal(numbers, got.Samples) && slices.Equal(numbers, elements))
	assert.NotContains(t, []int{offsetIn(data, got.Pixels), offsetIn(data, got.Buffer), offsetIn(data, got.Samples), offsetIn(data, elements)}, -1)

	require.NoError(t, clone.Unmarshal(data, &got))
	assert.Equal(t, []int{-1, -1}, []int{offsetIn(data, got.Pixels), offsetIn(data, got.Samples)})
}

func TestNumbersThatAreNotAlignedAreCopied(t *testing.T) {
	data := marshal(t, clone.ViewOf([]float64{1.5, 2.5}))
	for shift := range 8 {
		moved := append(make([]byte, shift, 64), data...)[shift:]
		var got []float64
		require.NoError(t, clone.UnmarshalInPlace(moved, &got))
		assert.Equal(t, []float64{1.5, 2.5}, got)
		assert.Equal(t, shift == 4, offsetIn(moved, got) >= 0)
	}
}

func TestViewOfKnowsEachElementType(t *testing.T) {
	var kinds []clone.ViewKind
	for _, view := range []clone.View{
		clone.ViewOf([]uint8{}), clone.ViewOf([]int8{}), clone.ViewOf([]int16{}), clone.ViewOf([]uint16{}), clone.ViewOf([]int32{}),
		clone.ViewOf([]uint32{}), clone.ViewOf([]float32{}), clone.ViewOf([]float64{}), clone.ViewOf([]int64{}), clone.ViewOf[uint64](nil),
	} {
		kinds = append(kinds, view.Kind)
	}
	assert.Equal(t, []clone.ViewKind{clone.Uint8Array, clone.Int8Array, clone.Int16Array, clone.Uint16Array, clone.Int32Array,
		clone.Uint32Array, clone.Float32Array, clone.Float64Array, clone.BigInt64Array, clone.BigUint64Array}, kinds)
	for _, view := range []clone.View{clone.ViewOf([]int32{1}), {Kind: clone.Float32Array, Bytes: []byte{1}}, {Kind: 99}} {
		_, err := clone.ElementsOf[float32](view)
		assertFailure(t, err, clone.ErrDataClone, "value is a view whose elements are not of the Go type float32")
	}
}
