package queue

// Segments are the bytes of one message, in pieces that follow each other. So a large buffer within a value is copied
// straight from where it lies.
type Segments [][]byte

// Size returns the number of bytes.
func (s Segments) Size() (size int) {
	for _, segment := range s {
		size += len(segment)
	}
	return size
}

// Gather returns a block with a copy of one message. The envelope and the cargo may be nil.
func Gather(message Segments, envelope Envelope, cargo *Cargo) *Block {
	b := NewBuffer(RecordSize(message.Size()))
	to := b.addRecord(message.Size())
	for _, segment := range message {
		CopyPreemptibly(to, segment)
		to = to[len(segment):]
	}
	b.envelope, b.cargo = envelope, cargo
	return b
}

// Copy is [Gather] for a message in one piece.
func Copy(data []byte, envelope Envelope, cargo *Cargo) *Block {
	return Gather(Segments{data}, envelope, cargo)
}

// Keep returns a copy of a message in one piece. Its block is never released, so the collector frees the bytes.
func Keep(message Segments) []byte { return Gather(message, nil, nil).First() }

// CopyPreemptibly copies in steps. Go cannot stop a goroutine in the middle of one copy, so during a long
// one the collector would keep every other goroutine waiting.
func CopyPreemptibly(to, from []byte) {
	const step = 1 << 18
	for ; len(from) > step; to, from = to[step:], from[step:] {
		copyStep(to, from[:step])
	}
	copy(to, from)
}

// copyStep has to remain a call, since that is where a goroutine can be stopped.
//
//go:noinline
func copyStep(to, from []byte) { copy(to, from) }
