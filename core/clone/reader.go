package clone

import (
	"encoding/binary"
	"math"
	"unicode/utf8"
)

// A reader reads the format's primitives, never past the end. The first failure sticks, and later
// reads yield zeros.
type reader struct {
	scratch
	input   []byte
	at      int
	failure *Failure
}

func (r *reader) fail(failure *Failure) {
	if r.failure == nil {
		r.failure, r.at = failure, len(r.input)
	}
}

//go:noinline
func (r *reader) refuse(reason string) {
	if r.failure == nil {
		r.fail(uncloneable("cannot be read: %s", reason))
	}
}

func (r *reader) next() byte {
	if r.at >= len(r.input) {
		r.refuse("it ends too early")
		return 0
	}
	r.at++
	return r.input[r.at-1]
}

// atEnd skips padding, and says whether nothing else is left.
func (r *reader) atEnd() bool {
	for r.at < len(r.input) && r.input[r.at] == tagPadding {
		r.at++
	}
	return r.at == len(r.input)
}

func (r *reader) tag() byte {
	r.atEnd()
	return r.next()
}

// accept consumes the next tag only if it is the given one.
func (r *reader) accept(tag byte) bool {
	if r.atEnd() || r.input[r.at] != tag {
		return false
	}
	r.at++
	return true
}

func (r *reader) varint(limit uint64) uint64 {
	if at := r.at; at < len(r.input) && r.input[at] < 0x80 {
		r.at++
		return uint64(r.input[at])
	}
	number, size := binary.Uvarint(r.input[r.at:])
	switch {
	case size == 0:
		r.refuse("it ends too early")
	case size < 0 || number > limit:
		r.refuse("a number in it is too large")
	default:
		r.at += size
		return number
	}
	return 0
}

func (r *reader) size() uint64 { return r.varint(maxSafeInteger) }

func (r *reader) uint32() uint64 { return r.varint(math.MaxUint32) }

func (r *reader) expectCount(count int) {
	if r.size() != uint64(count) {
		r.refuse("a count in it is wrong")
	}
}

func (r *reader) take(size uint64) []byte {
	if size > uint64(len(r.input)-r.at) {
		r.refuse("it ends too early")
		return nil
	}
	start := r.at
	r.at += int(size)
	return r.input[start:r.at:r.at]
}

func (r *reader) double() float64 {
	if bytes := r.take(8); bytes != nil {
		return math.Float64frombits(binary.LittleEndian.Uint64(bytes))
	}
	return 0
}

func (r *reader) number(tag byte) float64 {
	switch tag {
	case tagInt32:
		zigzag := uint32(r.uint32())
		return float64(int32(zigzag>>1) ^ -int32(zigzag&1))
	case tagUint32:
		return float64(r.uint32())
	}
	return r.double()
}

func (r *reader) bigInt() Value {
	sizeAndSign := r.uint32()
	magnitude := trimMagnitude(r.take(sizeAndSign >> 1))
	if len(magnitude) == 0 {
		return Value{Type: TypeBigInt}
	}
	return Value{Type: TypeBigInt, Subtype: uint16(sizeAndSign & 1), Bytes: magnitude}
}

// text returns WTF-8, which is part of the input where that needs no conversion.
func (r *reader) text(tag byte) []byte {
	if tag != tagLatin1 && tag != tagUTF16 && tag != tagUTF8 {
		r.refuse("a string is missing")
	}
	raw, start := r.take(r.size()), len(r.chars)
	switch {
	case tag == tagUTF16:
		if len(raw)%2 != 0 {
			r.refuse("a UTF-16 string has an odd size")
		}
		r.chars = appendFromUTF16(r.chars, raw)
	case isASCII(raw):
		return raw
	case tag == tagUTF8:
		if !utf8.Valid(raw) {
			r.refuse("a UTF-8 string is invalid")
		}
		return raw
	default:
		for _, c := range raw {
			r.chars = utf8.AppendRune(r.chars, rune(c))
		}
	}
	return r.charsFrom(start)
}

func (r *reader) stringValue() Value { return stringValue(r.text(r.tag())) }

func (r *reader) key(tag byte) Value {
	if tag == tagInt32 || tag == tagUint32 || tag == tagDouble {
		return r.numberKey(r.number(tag))
	}
	return stringValue(r.text(tag))
}
