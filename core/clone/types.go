package clone

import "strings"

// Undefined is JS's undefined. nil is null.
type Undefined struct{}

// A Map is a JS Map, which keeps its order and takes any key.
type Map []Entry

// An Entry is one key of a [Map], with its value.
type Entry struct{ Key, Value any }

// A Set is a JS Set.
type Set []any

// A Buffer is an ArrayBuffer. A plain []byte is a Uint8Array.
type Buffer []byte

// A View is a typed array or DataView. Its elements are little-endian.
type View struct {
	Kind  ViewKind
	Bytes []byte
}

// A Port is a MessagePort, as its index in the transfer list or among the event's ports. Check one that
// arrives against their number.
type Port uint32

// A RegExp is a JS regular expression, with flags such as "gi". Only JS checks its source.
type RegExp struct{ Source, Flags string }

// An Error is one of JS's seven standard errors. An empty Name is "Error".
type Error struct {
	Name, Message, Stack string
	// Cause is absent if it is nil, unless NullCause is set.
	Cause     any
	NullCause bool
}

func (e *Error) Error() string {
	if e.Name == "" {
		return e.Message
	}
	return e.Name + ": " + e.Message
}

// A DOMException is the web's error, with a Name such as "AbortError".
type DOMException struct{ Name, Message, Stack string }

func (e *DOMException) Error() string { return e.Name + ": " + e.Message }

func regExpBits(flags string) (bits uint16, ok bool) {
	for _, letter := range flags {
		position := strings.IndexRune(regExpLetters, letter)
		if position < 0 || bits&(1<<position) != 0 {
			return 0, false
		}
		bits |= 1 << position
	}
	return bits, validRegExpFlags(uint64(bits))
}

func regExpFlags(bits uint16) string {
	var flags []rune
	for _, letter := range "dgimsuvy" {
		if bits&(1<<strings.IndexRune(regExpLetters, letter)) != 0 {
			flags = append(flags, letter)
		}
	}
	return string(flags)
}
