package link

import (
	"niso/core/internal/link/frame"
	"niso/core/internal/queue"
)

// This file has the work on a frame that would take too much of a turn. The link pauses, and another goroutine does it with no lock.

// The most that a turn does itself.
const (
	maxUnpackedInTurn      = 1 << 18
	maxPortsUnpackedInTurn = 64
	maxAllocatedInTurn     = 1 << 20
)

// apart calls work, and then finish in a turn of the link, which may have retired by then.
func (l *Link) apart(work func(t *turn) error, finish func(t *turn)) {
	l.pause.Store(forUnpacking)
	_ = l.hub.hold() // which cannot fail, as the link has one
	go func() {
		defer l.hub.release()
		t := newTurn()
		defer t.free()
		err := confined(t, work)
		t.unlockAll()
		t.with(&l.member, func() {
			l.pause.Store(flowing)
			if err != nil {
				l.fail(t, l.explain(err))
			} else {
				finish(t)
			}
		})
		t.setHostCallsAside(&l.member)
		t.startHostCalls()
	}()
}

func confined(t *turn, work func(t *turn) error) (err error) {
	defer func() {
		cause := recover()
		if cause != nil {
			err = verdict(explainFault(cause))
		}
	}()
	return work(t)
}

// growApart moves the partial frame into a new buffer of that size.
func (l *Link) growApart(size int) {
	moving := l.partial
	l.partial.buffer = nil
	l.apart(func(*turn) error {
		moving.moveTo(queue.NewBuffer(size))
		return nil
	}, func(*turn) {
		if l.state == retired {
			moving.discard()
		} else {
			l.partial.buffer = moving.buffer
		}
	})
}

// unpackApart makes a message of the partial frame, which is a whole parcel.
func (l *Link) unpackApart() {
	whole, descriptors, u := l.partial.take(), l.descriptors, l.newUnpacker(nil)
	l.descriptors = nil
	var message *queue.Block
	l.apart(func(t *turn) error {
		u.turn = t
		data, cargo, err := u.unpack(whole.bytes()[frame.HeaderSize:][:whole.header.Size], descriptors)
		if err != nil {
			whole.discard()
			return err
		}
		message = narrow(whole.buffer, data, cargo)
		return nil
	}, func(t *turn) {
		if l.state == retired {
			t.dropped = message.Reject(t.dropped)
		} else {
			l.remember(u.recurring)
			t.added(l.local.Add(message))
		}
	})
}

// narrow turns the buffer of a parcel into the block of its message. If it is mostly backlogs, the message is copied out.
func narrow(parcel *queue.Block, data []byte, cargo *queue.Cargo) *queue.Block {
	if 8*len(data) < 7*len(parcel.Bytes()) {
		defer parcel.Release()
		return queue.Copy(data, nil, cargo)
	}
	parcel.Narrow(frame.ParcelHeadSize, len(data), cargo)
	return parcel
}
