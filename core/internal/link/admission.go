package link

import (
	"niso/core/internal/link/frame"
	"niso/core/internal/link/transport"
	"niso/core/internal/phrase"
	"niso/core/internal/queue"
)

// This file is the receiver's say: which frames a link takes, and when.

// A parcel may be larger than the largest message by the dom's limit, for the backlogs of its ports, and by this much for their heads.
const (
	parcelAllowance  = 1 << 16
	allowancePerConn = 128
)

// check returns an error for a header from the socket that the link will never accept.
func (l *Link) check(header frame.Header) error {
	if !l.greeted && (header.Kind != frame.Greeting || header.Check() != nil) {
		return frame.ErrStranger
	}
	return l.checkBounds(header)
}

// checkBounds is all the check that a frame in an arriving port's backlog needs. That may be older than the port's
// socket, and so come before the greeting.
func (l *Link) checkBounds(header frame.Header) error {
	err := header.Check()
	switch {
	case err != nil:
		return err
	case header.Kind == frame.Message && l.isTooLarge(header.Size):
		return tooLarge(header.Size, l.maxMessage)
	case header.Kind == frame.Parcel && l.isTooLarge(header.Size-int(min(l.limit(), frame.MaxParcel))-parcelAllowance-allowancePerConn*header.Descriptors):
		return transport.Fault(phrase.Sprintf("a message that has %d bytes with the backlogs of its ports, above the server's limit of %d "+
			"and its queue limit together", header.Size, l.maxMessage))
	}
	return nil
}

// checkParcelHead refuses a parcel's message as soon as its size is known.
func (l *Link) checkParcelHead() error {
	p := &l.partial
	if l.maxMessage == 0 || !p.hasHeader || p.header.Kind != frame.Parcel || p.size < frame.ParcelHeadSize {
		return nil
	}
	if size := frame.ParcelMessageSize(p.bytes()); l.isTooLarge(size) {
		return tooLarge(size, l.maxMessage)
	}
	return nil
}

func (l *Link) isTooLarge(messageSize int) bool {
	return l.maxMessage > 0 && messageSize > l.maxMessage
}

func tooLarge(size, limit int) error {
	return transport.Fault(phrase.Sprintf("a message of %d bytes, above the server's limit of %d", size, limit))
}

// roomFor returns how much weight the local end can take, starting with this frame, or 0 if the frame has to wait.
//
// The rule is the sender's own, so plain messages from a sender with the same limit are never kept waiting. The ports in one
// queue's unread messages share that queue's limit.
func (l *Link) roomFor(header frame.Header) uint64 {
	takesMemory := header.Kind == frame.Message || header.Kind == frame.Parcel || header.Kind == frame.Unreadable || header.Kind == frame.Reminder
	if !takesMemory || l.mustEmpty() {
		return queue.NoLimit
	}
	amount, limit, weight := l.local.Amount(), l.limit(), queue.Weight(header.Size)
	if !l.received.Load() {
		l.chargeCarrier()
		amount = max(amount, l.local.CarrierAmount())
	}
	if !queue.Fits(amount, weight, limit) {
		return 0
	}
	return max(limit-amount, weight)
}

// mustEmpty reports whether a reunion is waiting for the socket to be empty, or a move for the ring.
func (l *Link) mustEmpty() bool {
	return l.counterpart.Load() != nil || l.inRing != nil && l.inRing.leaving
}

// admit decides whether to go on with the partial frame, whose header is known. If not, it pauses the link.
func (l *Link) admit(header frame.Header) error {
	if l.partial.admitted {
		return nil
	}
	err := l.check(header)
	if err != nil {
		return err
	}
	if l.roomFor(header) == 0 {
		l.pause.Store(forRoom)
		return errPaused
	}
	// A detour only replaces one socket with another, or brings the offer that descriptors have been set aside for.
	if header.Kind == frame.Detour {
		l.closeInvitation()
	}
	if missing := header.Descriptors - len(l.descriptors); missing > 0 && header.Kind == frame.Parcel {
		err = l.admitDescriptors(missing)
	}
	l.partial.admitted = err == nil
	return err
}

func (l *Link) admitDescriptors(count int) error {
	budget, wanted := &l.hub.budget, l.wantsNextMessage()
	admitted := budget.admit(&l.share, count, wanted)
	switch limit := l.hub.transport.Limit(); {
	case admitted:
		return nil
	case count > limit || wanted && budget.isHopeless(count):
		return transport.Fault(phrase.Sprintf("a message whose ports need %d descriptors, which cannot fit under this process's limit of %d",
			l.partial.header.Descriptors, limit))
	}
	l.pause.Store(forReader)
	return errPaused
}

// wantsNextMessage reports whether the next message would not lie unread: it is being asked for, will be discarded
// because the port has closed, or holds up a reunion or a move.
func (l *Link) wantsNextMessage() bool {
	return l.isPulled() || l.local.Disconnected() || l.mustEmpty()
}

// allowedBeforeHeader returns how many descriptors may come with bytes whose frame is not known yet.
func (l *Link) allowedBeforeHeader() int {
	if l.wantsNextMessage() || l.local.IsAwaited() && len(l.descriptors) == 0 || l.hub.budget.allows(transport.MaxConns, false) {
		return transport.MaxConns
	}
	return 0
}

// awaitResumption arranges for the turn that may end a pause. Room in the queue is announced by the watermark.
func (l *Link) awaitResumption(t *turn) {
	switch p := l.pause.Load(); {
	case p == forSystem, p == forReader && l.wantsNextMessage():
		l.hub.schedule(&l.member, eventually)
	case p == forReader:
		l.awaitReader(t, l.partial.header.Descriptors-len(l.descriptors))
	}
}
