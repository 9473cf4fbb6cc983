package group

import (
	"encoding/binary"
	"strconv"
)

// A Kind says what a record means. The numbers are part of the protocol, and a reader skips a kind that it does not know.
type Kind uint8

// The kinds.
const (
	// Message has a broadcast's bytes.
	Message Kind = iota
	// Unreadable stands for a broadcast that held something which cannot go where the record does. Its data says so in a sentence.
	Unreadable
	// Gap says that the source's broadcasts up to this number will not come, and its data says why. With the number 0,
	// it says that any may be missing. With no key, that is in the topic whose ID is the source's Opening, or with 0 in any.
	Gap
	// Mark has the number of the source's latest broadcast, so that a receiver can tell that it is behind.
	Mark
	// Opened tells a relay that a member has opened the topic.
	Opened
	// hello is the first record on a connection. Its key is the sender's name, and its number names the connection's tally.
	hello
	// batched has broadcasts from this number on, laid out as the records of package queue.
	batched
)

// A Source numbers its broadcasts from 1. It is one topic of one member, from when that opens it until it closes it.
type Source struct{ Member, Opening uint64 }

// A Record is what one member sends to another.
type Record struct {
	Kind   Kind
	Key    string // the topic
	Source Source
	Number uint64
	Data   []byte
}

// A TopicID is the hash of a key. It names the topic's files. Two topics may share one, so receivers compare the key too.
type TopicID uint64

// IDOf returns the ID of a key.
func IDOf(key string) TopicID { return TopicID(hash(key)) }

// hash is 64-bit FNV-1a. Package hash/fnv would bring more than this into the library.
func hash(text string) uint64 {
	sum := uint64(14695981039346656037)
	for i := range len(text) {
		sum = (sum ^ uint64(text[i])) * 1099511628211
	}
	return sum
}

func hex(number uint64) string { return strconv.FormatUint(number, 16) }

// A record is its data, its key and a trailer. The data comes first, so that it is aligned as any message is.
const trailerSize = 3*8 + 4 + 1

var order = binary.LittleEndian

// appendEnding adds all that follows the record's data. Its appends are too long to be copied into each caller.
//
//go:noinline
func (r *Record) appendEnding(to []byte) []byte {
	to = order.AppendUint64(order.AppendUint64(append(to, r.Key...), r.Source.Member), r.Source.Opening)
	return append(order.AppendUint32(order.AppendUint64(to, r.Number), uint32(len(r.Key))), byte(r.Kind))
}

// read reports whether the message is a record. It keeps the key's string if that is the same, and lends the data.
func (r *Record) read(message []byte) bool {
	end := len(message) - trailerSize
	if end < 0 {
		return false
	}
	trailer := message[end:]
	start := end - int(order.Uint32(trailer[24:]))
	if start < 0 {
		return false
	}
	if r.Key != string(message[start:end]) {
		r.Key = string(message[start:end])
	}
	r.Source = Source{order.Uint64(trailer), order.Uint64(trailer[8:])}
	r.Kind, r.Number, r.Data = Kind(trailer[28]), order.Uint64(trailer[16:]), message[:start:start]
	return true
}
