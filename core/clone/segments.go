package clone

import (
	"bytes"
	"encoding/binary"
)

// MinSegment is the size from which a buffer in a value is worth a segment of its own.
const MinSegment = 1 << 14

// segmentAlignment is what a segment's offset in its message is a multiple of, so that any typed array can lie there.
const segmentAlignment = 8

// A Gap is a buffer that is left out of the bytes which an encoder has written.
type Gap struct {
	// Offset is where it belongs in those.
	Offset int
	Bytes  []byte
}

// EncodeWithGaps is [Encoder.Encode] without the copying of large buffers. Its results are valid until the next call.
func (e *Encoder[N]) EncodeWithGaps(root *N) ([]byte, []Gap, error) {
	e.inner.leavesGaps = true
	data, err := e.Encode(root)
	gaps := e.inner.gaps
	e.inner.leavesGaps, e.inner.gaps, e.inner.leftOut = false, nil, 0
	return data, gaps, err
}

// EncodeSegments serializes a tree into pieces that make a message when they follow each other. Each buffer of at least
// [MinSegment] bytes is one of them, and is not copied.
func EncodeSegments(value Value) (segments [][]byte, _ error) {
	e := encoders.Get().(*Encoder[Value])
	defer encoders.Put(e)
	data, gaps, err := e.EncodeWithGaps(&value)
	if err != nil {
		return nil, err
	}
	for segment := range Interleave(bytes.Clone(data), gaps) {
		segments = append(segments, segment)
	}
	return segments, nil
}

// Interleave yields the segments of what [Encoder.EncodeWithGaps] has returned: twice as many as there are gaps, and one more.
func Interleave(data []byte, gaps []Gap) func(yield func([]byte) bool) {
	return func(yield func([]byte) bool) {
		start := 0
		for _, gap := range gaps {
			more := yield(data[start:gap.Offset]) && yield(gap.Bytes)
			if !more {
				return
			}
			start = gap.Offset
		}
		yield(data[start:])
	}
}

// DecodeInPlace is [Decode] for a tree whose strings and buffers may point into the bytes.
func DecodeInPlace(data []byte) (Value, error) {
	d := new(decoder)
	failure := d.decode(data)
	return d.root, failure.asError()
}

// size returns that of the message so far.
func (w *writer) size() int { return len(w.out) + w.leftOut }

// contents writes a buffer: its tag, its length, its maxByteLength if it is resizable, and its bytes.
func (w *writer) contents(tag byte, contents []byte, maxLength uint64) *Failure {
	var room [1 + 2*binary.MaxVarintLen64]byte
	head := binary.AppendUvarint(append(room[:0], tag), uint64(len(contents)))
	if tag == tagResizableBuffer {
		head = binary.AppendUvarint(head, maxLength)
	}
	if !w.leavesGaps || len(contents) < MinSegment {
		w.out = append(w.out, head...)
		return w.raw(contents)
	}
	for (w.size()+len(head))%segmentAlignment != 0 {
		w.tag(tagPadding)
	}
	w.out = append(w.out, head...)
	failure := w.checkRoom(len(contents))
	w.gaps, w.leftOut = append(w.gaps, Gap{len(w.out), contents}), w.leftOut+len(contents)
	return failure
}
