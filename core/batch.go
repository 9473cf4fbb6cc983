package core

import (
	"runtime"
	"time"
	"unsafe"
)

// SendBatch is [MessagePort.Send] for each message in turn, at a fraction of the cost. If it fails, none is sent.
func (p *MessagePort) SendBatch(messages [][]byte) error {
	var all uint64
	for _, message := range messages {
		if err := checkMessage(message, nil); err != nil {
			return err
		}
		all += weight(len(message))
	}
	to := p.destination()
	if to == nil || len(messages) == 0 {
		return nil
	}
	if err := p.dom.checkRoom(to, all); err != nil {
		return err
	}
	p.dom.noteDestination(to)
	for len(messages) > 0 {
		// A block is filled before the queue is locked, and can be read while the next is being filled.
		count, size := 1, recordSize(len(messages[0]))
		for ; count < len(messages) && size+recordSize(len(messages[count])) <= maxPackedBlock; count++ {
			size += recordSize(len(messages[count]))
		}
		b, total := newBlock(size-recordHeader), uint64(0)
		for _, message := range messages[:count] {
			b.add(message)
			total += weight(len(message))
		}
		a, _ := to.enqueueBlock(b, count, total)
		a.ring()
		messages = messages[count:]
	}
	return nil
}

// ReceiveBatch takes the oldest messages without firing them, as many as fit into the list, and returns their number.
// It stops short of one that has ports or attachments. The bytes are lent until the dom next runs or receives.
//
// If there are none and the port is started, it first waits as [Dom.Run] does, until the dom has any task. So after
// a result of zero, run the dom: that fires whatever is next.
func (p *MessagePort) ReceiveBatch(into [][]byte, timeout time.Duration) (int, error) {
	d := p.dom
	if timeout != 0 {
		if err := d.checkIdle("waited for"); err != nil {
			return 0, err
		}
	}
	if d.batchLoan.end(); p.end == nil || d.inert() {
		return 0, nil
	}
	if timeout != 0 && p.mode == started && p.end.unread == nil {
		d.wait(timeout)
		d.spinner.woke(d.agent)
		if p.end == nil { // a callback that the wait made has closed it
			return 0, nil
		}
	}
	count := p.takePlain(into)
	if count > 0 {
		p.afterTakingOutOfTurn(count)
	}
	return count, nil
}

func (p *endpoint) takePlain(into [][]byte) (count int) {
	e, loan := p.end, &p.dom.batchLoan
	if e.unread == nil {
		e.gather()
	}
	if p.dom.delivery.port == p && p.dom.delivery.block != nil {
		p.dom.delivery.block.markLent() // a listener is looking at it
	}
	var m message
	var removed uint64
	for ; count < len(into) && e.unread != nil && e.unread.cargo.isPlain(); count++ {
		if count == 0 || m.last {
			loan.lend(e.unread, p.dom.options.Counted)
		}
		m.last, m.cargo = false, nil
		e.next(&m)
		if into[count] = m.data; m.cargo != nil {
			loan.owners = append(loan.owners, m.cargo.owners...)
		}
		if removed += weight(len(m.data)); m.last {
			loan.finished = append(loan.finished, m.block)
		}
	}
	e.removed.Add(removed)
	return count
}

// A batchLoan holds the blocks that the latest batch points into.
type batchLoan struct {
	finished []*block
	owners   []Attachment // of bytes that were handed over
	pinner   runtime.Pinner
}

func (l *batchLoan) lend(b *block, foreign bool) {
	if foreign {
		l.pinner.Pin(unsafe.SliceData(b.records))
	}
}

// endIfOwned is for a run, since an owner may be waiting for its buffer.
func (l *batchLoan) endIfOwned() {
	if l.owners != nil {
		l.end()
	}
}

func (l *batchLoan) end() {
	l.pinner.Unpin()
	for i, b := range l.finished {
		b.recycle()
		l.finished[i] = nil
	}
	owners := l.owners
	if l.finished, l.owners = l.finished[:0], nil; owners != nil {
		dropAll(owners)
	}
}
