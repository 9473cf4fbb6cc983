package tunnel

import (
	"encoding/binary"

	"niso/cmd/niso/internal/wire"
)

// A header starts each packet of a session.
type header struct {
	flags   flags
	session uint64 // the initiator counts its sessions up
	number  uint64 // of this packet, if it has frames, or else of the next that will
	ack     uint64 // how many packets its sender has taken
	round   uint64 // grows each time that its sender goes back to send packets again
	resend  uint64 // unless 0, the round of the receiver's in which its sender has noticed a loss
}

type flags uint8

const (
	fromInitiator flags = 1 << iota
	hasFrames
	wantsAnswer
	// endsSession is for a packet that has the reason in place of frames.
	endsSession
)

const headerSize = wire.EnvelopeSize + 1 + 5*8

// put fills in the start of a packet.
func (h header) put(packet []byte, from wire.ID) {
	to := append(packet[:wire.EnvelopeSize], byte(h.flags))
	for _, field := range [...]uint64{h.session, h.number, h.ack, h.round, h.resend} {
		to = binary.LittleEndian.AppendUint64(to, field)
	}
	wire.Seal(packet, from)
}

func readHeader(r *wire.Reader) header {
	return header{flags(r.Byte()), r.Fixed(), r.Fixed(), r.Fixed(), r.Fixed(), r.Fixed()}
}

// A frame is its kind, its channel's number, and a body with its length. So a fault in a body concerns only that channel.
type frameKind uint8

// The kinds, with their bodies.
const (
	openFrame       frameKind = iota // the name of a service
	acceptFrame                      // nothing
	messageFrame                     // a message, or its last part
	partFrame                        // an earlier part
	portsFrame                       // how many channels come with the message that ends next, and the first one's number
	unreadableFrame                  // nothing; it stands for a message that cannot leave its machine
	creditFrame                      // the weight that the receiver has taken since its last credit
	closeFrame                       // how many channels, of every other number from this one on, have closed, and a reason unless all is well
)

const (
	// frameOverhead is no less than a frame takes beside its body.
	frameOverhead = 1 + 2*binary.MaxVarintLen64
	maxReason     = 400
	// MaxServiceName is the most bytes in the name of a service.
	MaxServiceName = 200
	// MinPacketSize has room for any frame that cannot be split.
	MinPacketSize = 1 << 10
)

// A packet has room for its header in front, which is written each time that it is sent.
type packet struct {
	bytes []byte
	holds int // its session until it is acknowledged, and each place that it has in the outbox
}

// A delivery is a packet in the outbox.
type delivery struct {
	to     wire.ID
	header header
	packet *packet
}

// newBuffer returns an empty packet with room for frames.
func (t *Tunnel) newBuffer() []byte {
	if last := len(t.spare) - 1; last >= 0 {
		buffer := t.spare[last]
		t.spare = t.spare[:last]
		return buffer[:headerSize]
	}
	return make([]byte, headerSize, t.PacketSize)
}

func (t *Tunnel) reuse(buffer []byte) {
	if cap(buffer) == t.PacketSize && len(t.spare)*t.PacketSize < sessionWindow {
		t.spare = append(t.spare, buffer)
	}
}

func (t *Tunnel) release(p *packet) {
	p.holds--
	if p.holds == 0 {
		t.reuse(p.bytes)
	}
}

func (t *Tunnel) post(to wire.ID, h header, p *packet) {
	p.holds++
	t.outbox = append(t.outbox, delivery{to, h, p})
}

// postWithoutFrames sends a packet that is not numbered, and so is never sent again.
func (t *Tunnel) postWithoutFrames(to wire.ID, h header, reason string) {
	t.post(to, h, &packet{bytes: append(make([]byte, headerSize), shorten(reason)...)})
}

func shorten(reason string) string { return reason[:min(len(reason), maxReason)] }

// emptyOutbox is called with the lock held, and releases it while it sends. One goroutine at a time does that, which keeps the
// order, and makes that goroutine the only one that writes headers.
func (t *Tunnel) emptyOutbox() {
	if t.isSending {
		return
	}
	t.isSending = true
	for len(t.outbox) > 0 {
		batch := t.outbox
		t.outbox = nil
		t.mu.Unlock()
		for _, d := range batch {
			d.header.put(d.packet.bytes, t.ID)
			t.Carrier.Send(d.to, d.packet.bytes)
		}
		t.mu.Lock()
		for _, d := range batch {
			t.release(d.packet)
		}
	}
	t.isSending = false
}
