package core

import "niso/core/internal/queue"

// receive takes the oldest message out of turn.
func (p *endpoint) receive() *MessageEvent {
	if !p.canReceive() {
		return nil
	}
	var m queue.Message
	p.end().Take(&m)
	event := p.dom.newDelivery(messageType, p.dom.now())
	if !p.dom.options.Counted {
		defer event.releaseBlock()
	}
	defer p.afterTakingOutOfTurn(1)
	event.trusted = true
	event.setTarget(&p.EventTarget)
	p.unpack(&m, event)
	return event
}

// canReceive reports whether there is a message to take out of turn. If one is waiting in a socket until it is
// asked for, this fetches it, which may run the host's code.
func (p *endpoint) canReceive() bool {
	if p.hasMessage() {
		return true
	}
	if !p.live() || p.dom.inert() {
		return false
	}
	source := p.self.(receiver).feeder()
	if source != nil {
		p.dom.rest()
		source.Pull()
	}
	return p.hasMessage()
}

func (p *endpoint) hasMessage() bool { return p.end() != nil && !p.dom.inert() && p.end().HasMessage() }

func (p *endpoint) afterTakingOutOfTurn(count int) {
	e := p.end()
	switch p.mode {
	case started:
		p.reader.Skip(&p.dom.tasks, count)
	case paused:
		p.stopDelivering()
		p.deliverAs(paused) // the close notice may be next now
	}
	if p.state == portClosed {
		p.finishClosing()
	}
	p.dom.spinner.Woke()
	p.dom.settle()
	e.CheckWatermark().Ring()
}
