// Package frame reads and writes what goes over a socket between two processes. docs/protocol.md
// describes the format. Readers trust nothing, and allocate nothing that a frame only claims.
package frame

import (
	"encoding/binary"
	"errors"
	"strconv"
)

// Version is that of the protocol. Two processes talk only if theirs are equal.
const Version = 1

// A Kind says what a frame's body is.
type Kind uint8

// The numbers are part of the protocol.
const (
	Message     Kind = 0  // a message's bytes
	Greeting    Kind = 1  // the version, and the token of the socket's new holder
	Parcel      Kind = 2  // a message with ports
	Unreadable  Kind = 3  // stands for a message that could not leave its process; the body is its size
	Receipt     Kind = 4  // how many bytes of messages the receiver has taken since its last receipt
	Detour      Kind = 5  // the stream goes on in the socket that comes with this frame
	Refusal     Kind = 6  // a server does not admit this connection
	Outstanding Kind = 7  // how many bytes of messages the reader's port had sent before it was exported, and has no receipt for
	Reminder    Kind = 8  // a message with shared buffers that the reader remembers. It is only ever in a ring
	Forget      Kind = 9  // the identity of one that it need not remember. It is only ever in a ring
	Failure     Kind = 10 // a sentence that says why the channel is about to close
)

// Sizes, in bytes.
const (
	HeaderSize = 8
	MaxMessage = 1 << 30
	MaxParcel  = 3 << 30
	MaxFailure = 1 << 10
)

// MaxOutstanding bounds the weight that a port can lack receipts for, so that no count overflows.
const MaxOutstanding = 1<<62 - 1

// MaxDescriptors is the most that a frame can come with.
const MaxDescriptors = 1<<24 - 1

var order = binary.LittleEndian

// A Header starts each frame.
type Header struct {
	Kind        Kind
	Size        int // of the body, without its padding
	Descriptors int
}

// Padded rounds a size up to a multiple of eight.
func Padded(size int) int { return (size + 7) &^ 7 }

// Length returns the size of the whole frame.
func (h Header) Length() int { return HeaderSize + Padded(h.Size) }

func (h Header) word() uint64 { return uint64(h.Size) | uint64(h.Descriptors)<<32 | uint64(h.Kind)<<56 }

// ReadHeader reads the first [HeaderSize] bytes.
func ReadHeader(bytes []byte) Header {
	word := order.Uint64(bytes)
	return Header{Kind(word >> 56), int(uint32(word)), int(word >> 32 & MaxDescriptors)}
}

// The bounds of each kind's header. A greeting's leave room for a later version to say which it is.
var bounds = [...]struct{ minSize, maxSize, minDescriptors, maxDescriptors int }{
	Message:     {0, MaxMessage, 0, 0},
	Greeting:    {8, 256, 0, 0},
	Parcel:      {8, MaxParcel, 0, MaxDescriptors},
	Unreadable:  {8, 8, 0, 0},
	Receipt:     {8, 8, 0, 0},
	Detour:      {0, 0, 1, 1},
	Refusal:     {0, 0, 0, 0},
	Outstanding: {8, 8, 0, 0},
	Reminder:    {8, MaxReminder, 0, 0},
	Forget:      {8, 8, 0, 0},
	Failure:     {1, MaxFailure, 0, 0},
}

// Check returns an error for a header that no valid frame has.
func (h Header) Check() error {
	if int(h.Kind) >= len(bounds) {
		return errors.New("a frame of the unknown kind " + strconv.Itoa(int(h.Kind)))
	}
	switch b := bounds[h.Kind]; {
	case h.Size > b.maxSize:
		return errors.New("a frame of " + strconv.Itoa(h.Size) + " bytes, above the limit of " + strconv.Itoa(b.maxSize))
	case h.Size < b.minSize:
		return errors.New("a frame that is too short for its kind")
	case h.Descriptors < b.minDescriptors || h.Descriptors > b.maxDescriptors:
		return errors.New("a frame with the wrong number of descriptors")
	}
	return nil
}

// PutHeader writes the first [HeaderSize] bytes.
func PutHeader(bytes []byte, h Header) { order.PutUint64(bytes, h.word()) }

// Append adds a frame with the given body.
func Append(to []byte, kind Kind, body []byte) []byte {
	return appendPadded(order.AppendUint64(to, Header{Kind: kind, Size: len(body)}.word()), body)
}

func appendPadded(to, bytes []byte) []byte {
	var zeros [7]byte
	return append(append(to, bytes...), zeros[:-len(bytes)&7]...)
}

// AppendCount adds a [Receipt], an [Unreadable], an [Outstanding] or a [Forget].
func AppendCount(to []byte, kind Kind, count uint64) []byte {
	return order.AppendUint64(order.AppendUint64(to, Header{Kind: kind, Size: 8}.word()), count)
}

// ReadCount reads the body of a frame that [AppendCount] has made.
func ReadCount(body []byte) uint64 { return order.Uint64(body) }

// AppendDetour adds a [Detour].
func AppendDetour(to []byte) []byte {
	return order.AppendUint64(to, Header{Kind: Detour, Descriptors: 1}.word())
}

// AppendInvitation adds the request for a ring. It is a receipt for nothing, which any release accepts and none sends otherwise.
func AppendInvitation(to []byte) []byte { return AppendCount(to, Receipt, 0) }

const magic = "niso"

// ErrStranger is the failure of a stream that does not start with a greeting.
var ErrStranger = errors.New("something that is not niso's protocol")

// The lengths of the frames that have only one.
const (
	GreetingLength = HeaderSize + 8 + len(Token{})
	CountLength    = HeaderSize + 8
)

// AppendGreeting adds a [Greeting].
func AppendGreeting(to []byte, token Token) []byte {
	to = order.AppendUint64(to, Header{Kind: Greeting, Size: GreetingLength - HeaderSize}.word())
	return append(order.AppendUint32(append(to, magic...), Version), token[:]...)
}

// ReadGreeting reads the body of a [Greeting].
func ReadGreeting(body []byte) (Token, error) {
	switch version := order.Uint32(body[4:]); {
	case string(body[:4]) != magic:
		return Token{}, ErrStranger
	case version != Version:
		return Token{}, errors.New("version " + strconv.Itoa(int(version)) + " of niso's protocol, but this process speaks version " + strconv.Itoa(Version))
	case len(body) != 8+len(Token{}):
		return Token{}, errors.New("a greeting of the wrong size")
	}
	return Token(body[8:]), nil
}
