package clone

import (
	"encoding/binary"
	"math"
	"math/bits"
	"unicode/utf16"
)

// A writer appends the format's primitives.
type writer struct {
	out        []byte
	leavesGaps bool
	gaps       []Gap
	leftOut    int // the size of the gaps
}

func (w *writer) tag(tag byte) { w.out = append(w.out, tag) }

func (w *writer) varint(number uint64) { w.out = binary.AppendUvarint(w.out, number) }

func (w *writer) tagged(tag byte, number uint64) {
	w.out = binary.AppendUvarint(append(w.out, tag), number)
}

func (w *writer) double(tag byte, number float64) {
	const canonicalNaN = 0x7ff8 << 48
	pattern := math.Float64bits(number)
	if math.IsNaN(number) {
		pattern = canonicalNaN
	}
	w.out = binary.LittleEndian.AppendUint64(append(w.out, tag), pattern)
}

func (w *writer) number(number float64) {
	// Comparing bits keeps -0 a double.
	if integer := int32(number); math.Float64bits(float64(integer)) == math.Float64bits(number) {
		w.tagged(tagInt32, uint64(uint32(integer<<1^integer>>31)))
	} else {
		w.double(tagDouble, number)
	}
}

func (w *writer) checkRoom(size int) *Failure {
	if size > maxMessageSize-w.size() {
		return uncloneable("makes the message 2 GiB or larger")
	}
	return nil
}

func (w *writer) raw(bytes []byte) *Failure {
	if failure := w.checkRoom(len(bytes)); failure != nil {
		return failure
	}
	w.out = append(w.out, bytes...)
	return nil
}

func trimMagnitude(magnitude []byte) []byte {
	for len(magnitude) > 0 && magnitude[len(magnitude)-1] == 0 {
		magnitude = magnitude[:len(magnitude)-1]
	}
	return magnitude
}

func (w *writer) bigInt(tag byte, magnitude []byte, sign uint16) *Failure {
	if sign > 1 {
		return malformed("is a BigInt whose subtype is neither 0 nor 1")
	}
	magnitude = trimMagnitude(magnitude)
	if len(magnitude) == 0 {
		sign = 0
	}
	// V8 writes whole 64-bit digits.
	padding := -len(magnitude) & 7
	w.tagged(tag, uint64(len(magnitude)+padding)<<1|uint64(sign))
	failure := w.raw(magnitude)
	w.out = append(w.out, make([]byte, padding)...)
	return failure
}

// key writes an array index as a number, as V8 does.
func (w *writer) key(key []byte) *Failure {
	if index, ok := arrayIndex(key); ok {
		w.number(float64(index))
		return nil
	}
	return w.text(key)
}

func (w *writer) text(text []byte) *Failure {
	if isASCII(text) {
		w.tagged(tagLatin1, uint64(len(text)))
		return w.raw(text)
	}
	units, widest := 0, rune(0)
	for at := 0; at < len(text); units++ {
		point, size := firstPoint(text[at:])
		if size == 0 {
			return malformed("has text that is not UTF-8 at byte %d", at)
		}
		if point > 0xffff {
			units++
		}
		at, widest = at+size, max(widest, point)
	}
	if widest <= 0xff {
		return w.latin1(text, units)
	}
	return w.utf16(text, 2*units)
}

func (w *writer) latin1(text []byte, size int) *Failure {
	if failure := w.checkRoom(size); failure != nil {
		return failure
	}
	w.tagged(tagLatin1, uint64(size))
	for len(text) > 0 {
		point, width := firstPoint(text)
		w.out, text = append(w.out, byte(point)), text[width:]
	}
	return nil
}

func (w *writer) utf16(text []byte, size int) *Failure {
	if failure := w.checkRoom(size); failure != nil {
		return failure
	}
	// V8 pads so that the code units start at an even offset.
	if varintSize := (bits.Len(uint(size)) + 6) / 7; (w.size()+1+varintSize)%2 == 1 {
		w.tag(tagPadding)
	}
	w.tagged(tagUTF16, uint64(size))
	out := w.out
	for len(text) > 0 {
		point, width := firstPoint(text)
		if point > 0xffff {
			var lead rune
			lead, point = utf16.EncodeRune(point)
			out = binary.LittleEndian.AppendUint16(out, uint16(lead))
		}
		out, text = binary.LittleEndian.AppendUint16(out, uint16(point)), text[width:]
	}
	w.out = out
	return nil
}
