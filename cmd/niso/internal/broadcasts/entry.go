package broadcasts

import (
	"encoding/binary"
	"time"

	"niso/cmd/niso/internal/wire"
	"niso/core/relay"
)

// A packet is an envelope, a topic's key with its length, and entries. With an empty key it has a topic's ID instead, in which any
// broadcasts may be missing.
type entry struct {
	kind   entryKind
	source relay.Source
	number uint64
	// age is how long ago the source's latest broadcast before this entry was sent, or unknownAge. By that a new subscriber
	// can tell whether it should have had that one.
	age time.Duration
	// A message may be in parts, each of which has its offset and the size of the whole.
	size, offset uint64
	data         []byte
}

type entryKind uint8

const (
	messageEntry    entryKind = iota
	unreadableEntry           // the broadcast held something that cannot leave its machine
	gapEntry                  // the bridge has missed the broadcasts up to this number
	markEntry                 // the number of the source's latest broadcast
	lastMarkEntry             // the same, and no further mark will follow
)

const unknownAge = -time.Millisecond

// entryOverhead is no less than an entry takes beside its data.
const entryOverhead = 1 + 8 + 6*binary.MaxVarintLen64

func (e *entry) appendTo(packet []byte) []byte {
	packet = binary.LittleEndian.AppendUint64(append(packet, byte(e.kind)), e.source.Member)
	packet = wire.AppendNumbers(packet, e.source.Opening, e.number, uint64(e.age.Milliseconds()+1), e.size, e.offset)
	return wire.AppendBytes(packet, e.data)
}

func readEntry(r *wire.Reader) entry {
	return entry{entryKind(r.Byte()), relay.Source{Member: r.Fixed(), Opening: r.Number()}, r.Number(),
		time.Duration(r.Number()-1) * time.Millisecond, r.Number(), r.Number(), r.Bytes()}
}
