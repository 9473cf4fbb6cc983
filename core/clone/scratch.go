package clone

// These bound what scratch memory keeps after one huge message.
const (
	retainedValues = 1 << 17
	retainedBytes  = 4 << 20
)

// A scratch holds a tree while it is built and used, so that a small one allocates nothing.
type scratch struct {
	// pending has the items of the containers that are open.
	pending []Value
	values  []Value
	chars   []byte
}

func (s *scratch) reset() {
	// Clearing drops the pointers into the input, which may be C's memory.
	clear(s.pending)
	clear(s.values)
	s.pending, s.values, s.chars = s.pending[:0], s.values[:0], s.chars[:0]
	if cap(s.pending) > retainedValues || cap(s.values) > retainedValues || cap(s.chars) > retainedBytes {
		*s = scratch{}
	}
}

// reserve returns zero values that never move. A full chunk stays with the nodes that point into it.
//
//go:noinline
func (s *scratch) reserve(count int) []Value {
	if count > cap(s.values)-len(s.values) {
		s.values = make([]Value, 0, max(count, min(2*cap(s.values), retainedValues), 16))
	}
	start := len(s.values)
	s.values = s.values[:start+count]
	return s.values[start : start+count : start+count]
}

//go:noinline
func (s *scratch) list(items ...Value) []Value {
	kept := s.reserve(len(items))
	copy(kept, items)
	return kept
}

func (s *scratch) push(item Value) { s.pending = append(s.pending, item) }

// popFrom ends the container whose items start there.
func (s *scratch) popFrom(start int) []Value {
	items := s.list(s.pending[start:]...)
	clear(s.pending[start:])
	s.pending = s.pending[:start]
	return items
}

// charsFrom returns the text appended since then.
func (s *scratch) charsFrom(start int) []byte { return s.chars[start:len(s.chars):len(s.chars)] }

func (s *scratch) numberKey(number float64) Value {
	start := len(s.chars)
	s.chars = appendNumber(s.chars, number)
	return stringValue(s.charsFrom(start))
}
