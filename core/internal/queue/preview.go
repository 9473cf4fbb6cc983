package queue

// A Preview goes through the messages of an end without taking them. It is for the owner, until that next takes any.
type Preview struct {
	block  *Block
	offset int32 // in the block's records
	left   int32 // of its messages, from there on
	shown  int32 // how many of those have been shown. The offset is moved past them only if more are asked for
}

// A Stretch is consecutive messages of one block, which carry nothing and whose memory has no owner to be told.
type Stretch struct {
	Envelope Envelope
	First    []byte
	Records  []byte // start with the others
	Count    int
	Weight   uint64 // about
}

// Preview starts at the oldest message.
func (e *End) Preview() Preview {
	var p Preview
	p.enter(e.Peek())
	return p
}

func (p *Preview) enter(b *Block) {
	p.block, p.offset, p.left, p.shown = b, 0, 0, 0
	if b != nil {
		p.offset, p.left = b.start, b.count
	}
}

// Next shows at most so many further messages. It returns false if the next item is no such message, or has not been fetched.
func (p *Preview) Next(most int, s *Stretch) bool {
	if p.block != nil && p.shown == p.left {
		p.enter(p.block.next)
	}
	b := p.block
	if b == nil || !b.IsPlain() {
		return false
	}
	for p.left -= p.shown; p.shown > 0; p.shown-- {
		p.offset += int32(RecordSize(len(b.messageAt(p.offset))))
	}
	p.shown = int32(min(most, int(p.left)))
	s.Envelope, s.First, s.Records, s.Count = b.envelope, b.messageAt(p.offset), nil, int(p.shown)
	s.Weight = uint64(b.weight) * uint64(p.shown) / uint64(b.count)
	if p.shown > 1 {
		s.Records = b.records[int(p.offset)+RecordSize(len(s.First)):]
	}
	return true
}

// Pass takes and forgets the oldest messages, which are all or the start of a [Stretch].
func (e *End) Pass(count int) {
	b := e.unread
	removed := b.weight
	if count == int(b.count) {
		e.unlinkFirst().Release()
	} else {
		for range count {
			b.takeFirst()
		}
		removed -= b.weight
	}
	e.taken += uint32(count)
	e.removed.Add(uint64(removed))
}
