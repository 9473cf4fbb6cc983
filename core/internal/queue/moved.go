package queue

// This file has the messages that are not in one piece, since parts of them have been moved rather than copied.

// MovedParts own bytes that belong into a message, and that lie where their sender had them.
type MovedParts interface {
	Attachments
	// Size returns their bytes in all.
	Size() int
	// Insert returns the whole message, given the rest of it.
	Insert(rest Segments) Segments
}

// MaxJoined is the most bytes that a message can have in one piece. With moved parts it may have more, and is then
// unreadable for whoever cannot take those as they are.
const MaxJoined = 1 << 30

// WithMoved returns a block with a copy of the rest of a message, which takes over the parts.
func WithMoved(rest Segments, parts MovedParts, envelope Envelope, cargo *Cargo) *Block {
	copied := make([]byte, 0, rest.Size())
	for _, segment := range rest {
		CopyPreemptibly(copied[len(copied):cap(copied)], segment)
		copied = copied[:len(copied)+len(segment)]
	}
	b := Refer(copied, parts, envelope, cargo)
	if b.CanJoin() {
		b.weight = uint32(Weight(b.Size())) // as another process would count it, should the message end up there
	}
	return b
}

// Moved returns the moved parts of the block's message, or nil. It accepts nil.
func (b *Block) Moved() MovedParts {
	if b == nil || b.owners == nil {
		return nil
	}
	parts, _ := b.owners.(MovedParts)
	return parts
}

// Size returns that of [Block.First] with its moved parts.
func (b *Block) Size() int {
	if parts := b.Moved(); parts != nil {
		return len(b.external) + parts.Size()
	}
	return len(b.First())
}

// Segments returns [Block.First] with its moved parts.
func (b *Block) Segments() Segments {
	if parts := b.Moved(); parts != nil {
		return parts.Insert(Segments{b.external})
	}
	return Segments{b.First()}
}

// CanJoin reports whether the block's messages are small enough to be in one piece.
func (b *Block) CanJoin() bool { return b.Moved() == nil || b.Size() <= MaxJoined }

// Join returns a new block with a copy of the whole message. It returns nil if that is too large, or if the heap cannot grow by so much.
func (b *Block) Join(hasMemory func(bytes int) bool) *Block {
	if !b.CanJoin() || CheckMemory(b.Size(), hasMemory) != nil {
		return nil
	}
	return Gather(b.Segments(), nil, nil)
}

// Join puts a message with moved parts into one piece. If [Block.Join] cannot, it discards the bytes and the cargo,
// and returns false. It runs the host's code.
func (m *Message) Join(hasMemory func(bytes int) bool) (joined bool) {
	apart, cargo := m.Block, m.Cargo
	m.Data, m.Block = nil, apart.Join(hasMemory)
	if m.Block != nil {
		m.Data, cargo = m.Block.First(), nil
	} else {
		m.Cargo = nil
	}
	defer cargo.Discard()
	apart.Release().Discard()
	return m.Block != nil
}

// noteMoved adds 1 or -1 times the weight of a block's moved parts to what the end's amount leaves out.
func (e *End) noteMoved(b *Block, by int) {
	if parts := b.Moved(); parts != nil && b.CanJoin() {
		e.needExtras().movedWeight.Add(int64(by * parts.Size()))
	}
}

func (e *End) movedWeight() uint64 {
	if x := e.extras.Load(); x != nil {
		return uint64(x.movedWeight.Load())
	}
	return 0
}
