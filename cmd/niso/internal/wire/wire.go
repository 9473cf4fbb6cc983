// Package wire has what the two protocols between bridges share: a bridge's ID, the envelope of a packet, and a reader that
// trusts nothing. docs/bridge-protocol.md describes the bytes.
package wire

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
)

// An ID names one run of one bridge.
type ID uint64

func (id ID) String() string { return fmt.Sprintf("%016x", uint64(id)) }

// EnvelopeSize is how many bytes at the start of a packet [Seal] fills in: the version, a checksum of the rest, and the sender.
const EnvelopeSize = 1 + 4 + 8

const version = 1

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// Seal completes a packet whose first [EnvelopeSize] bytes have been left for it.
func Seal(packet []byte, from ID) {
	packet[0] = version
	binary.LittleEndian.PutUint64(packet[5:], uint64(from))
	binary.LittleEndian.PutUint32(packet[1:], crc32.Checksum(packet[5:], castagnoli))
}

// Open returns a packet's sender, and a reader of what follows the envelope.
func Open(packet []byte) (ID, Reader, error) {
	switch {
	case len(packet) < EnvelopeSize || binary.LittleEndian.Uint32(packet[1:]) != crc32.Checksum(packet[5:], castagnoli):
		return 0, Reader{}, errors.New("it is not from a bridge, or is damaged")
	case packet[0] != version:
		return 0, Reader{}, fmt.Errorf("it has version %d of the bridges' protocol, and this bridge speaks version %d", packet[0], version)
	}
	return ID(binary.LittleEndian.Uint64(packet[5:])), NewReader(packet[EnvelopeSize:]), nil
}

// A Reader takes values from the front of some bytes. Once they have run out, it is broken and returns zeros.
type Reader struct {
	rest     []byte
	isBroken bool
}

// NewReader returns a reader of the bytes, which it lends on.
func NewReader(bytes []byte) Reader { return Reader{rest: bytes} }

// IsBroken reports whether a value was cut short.
func (r *Reader) IsBroken() bool { return r.isBroken }

// HasMore reports whether any bytes are left.
func (r *Reader) HasMore() bool { return len(r.rest) > 0 }

// Rest takes all that is left.
func (r *Reader) Rest() []byte { return r.take(uint64(len(r.rest))) }

func (r *Reader) take(size uint64) (bytes []byte) {
	if size > uint64(len(r.rest)) {
		r.rest, r.isBroken = nil, true
		return nil
	}
	bytes, r.rest = r.rest[:size:size], r.rest[size:]
	return bytes
}

// Byte takes one.
func (r *Reader) Byte() byte {
	if bytes := r.take(1); bytes != nil {
		return bytes[0]
	}
	return 0
}

// Fixed takes a little-endian number of 8 bytes.
func (r *Reader) Fixed() uint64 {
	if bytes := r.take(8); bytes != nil {
		return binary.LittleEndian.Uint64(bytes)
	}
	return 0
}

// Number takes a varint.
func (r *Reader) Number() uint64 {
	number, size := binary.Uvarint(r.rest)
	if size <= 0 {
		r.rest, r.isBroken = nil, true
		return 0
	}
	r.rest = r.rest[size:]
	return number
}

// Bytes takes a varint, and so many bytes.
func (r *Reader) Bytes() []byte { return r.take(r.Number()) }

// AppendNumbers adds a varint for each.
func AppendNumbers(to []byte, numbers ...uint64) []byte {
	for _, number := range numbers {
		to = binary.AppendUvarint(to, number)
	}
	return to
}

// AppendBytes adds what [Reader.Bytes] takes.
func AppendBytes(to, bytes []byte) []byte {
	return append(binary.AppendUvarint(to, uint64(len(bytes))), bytes...)
}
