package core

import (
	"unsafe"

	"niso/core/internal/chain"
	"niso/core/internal/queue"
)

// An endpoint is a target that owns an end and fires its messages. Ports, workers, windows and
// broadcast channels all embed one, so that they share one way of delivering.
type endpoint struct {
	EventTarget
	reader queue.Reader // its end is nil once detached, or once closed with nothing left to deliver
	links  chain.Links[endpoint]

	state       portState
	mode        deliveryMode
	keptAlive   bool // it holds itself, for its listeners' sake
	awaitsDrain bool // it has a [drainWatch]
	listed      bool // seen already in the transfer list that is being checked
}

// endpointOf returns the endpoint that a reader is part of. A pointer back to it would make every port a fifth larger.
func endpointOf(r *queue.Reader) *endpoint {
	return (*endpoint)(unsafe.Add(unsafe.Pointer(r), -int(unsafe.Offsetof(endpoint{}.reader))))
}

func (p *endpoint) end() *queue.End { return p.reader.End }

// A feeder fills an end from a socket, and stops while the end's dom has no room for more.
type feeder interface {
	// Pull fetches the next message now, for an owner that has found the queue empty.
	Pull()
	// Resume makes it look again at whether to go on.
	Resume()
}

// A receiver is a type that embeds an endpoint. It may replace any of these methods.
type receiver interface {
	AnyEventTarget
	// hasTasks reports whether it has items to stay alive for.
	hasTasks() bool
	// mayCallListener reports whether it has a listener to stay alive for.
	mayCallListener() bool
	// feeder returns nil if its messages come from within the process.
	feeder() feeder
	// peerClosed is called behind the peer's last message.
	peerClosed()
	// retire is called when it will receive no more, perhaps more than once.
	retire()
}

type portState uint8

const (
	// An open port can send and be transferred, even if its peer or its dom has closed.
	portOpen portState = iota
	// A closed port sends nothing. It may still be delivering what was queued.
	portClosed
	// A detached port has handed its end on, and does nothing any more.
	portDetached
)

type deliveryMode uint8

const (
	// A stopped endpoint is not its end's reader: it has not been started, or has finished.
	stopped deliveryMode = iota
	started
	// A paused endpoint delivers only the close notice.
	paused
)

func (p *endpoint) open(d *Dom, self receiver, e *queue.End) {
	p.init(d, self)
	p.reader.End = e
	e.SetHome(&d.inbox)
	if d.closed {
		e.Shut()
	} else {
		d.ports.Add(p, linksOf)
	}
}

func (p *endpoint) mayCallListener() bool { return true }
func (p *endpoint) feeder() feeder        { return nil }
func (p *endpoint) peerClosed()           {}
func (p *endpoint) retire()               {}

func (p *endpoint) hasTasks() bool { return p.mode == started && p.end().Backlog() > 0 }

func (p *endpoint) live() bool { return p.end() != nil && !p.end().Closed() }

// destination returns the peer's end, or nil if nothing can be sent any more.
func (p *endpoint) destination() *queue.End {
	if !p.live() {
		return nil
	}
	return p.end().Peer()
}

func (p *endpoint) start() { p.deliverAs(started) }

func (p *endpoint) deliverAs(mode deliveryMode) {
	if p.mode == mode || !p.live() || p.end().SawClose() {
		return
	}
	p.stopDelivering()
	p.mode = mode
	alarm := p.reader.Attach(mode == paused)
	if source := p.self.(receiver).feeder(); source != nil {
		source.Resume()
	}
	alarm.Ring()
	if mode == paused {
		p.dom.settle()
	}
	p.updateKeepAlive()
}

func (p *endpoint) stopDelivering() {
	if p.mode != stopped {
		p.mode = stopped
		p.reader.Detach(&p.dom.tasks)
	}
}

// close sends no more, and still delivers what is queued if the endpoint is started.
func (p *endpoint) close() {
	if p.state != portOpen || p.end() == nil {
		return
	}
	p.hold()
	defer p.letGo()
	p.state = portClosed
	p.stopSending()
	p.end().Close()
	p.afterStoppingSending()
	p.finishClosing()
}

// finishClosing gives up the end of a closed endpoint once it has nothing left to deliver.
func (p *endpoint) finishClosing() {
	if p.end() != nil && !p.hasTasks() {
		p.abort()
	}
}

// abort closes the endpoint and drops what it has queued.
func (p *endpoint) abort() {
	if p.end() == nil {
		return
	}
	hadTasks := p.mode != stopped
	p.state = portClosed
	e := p.takeEnd()
	p.self.(receiver).retire()
	e.Shut()
	if hadTasks {
		p.dom.settle()
	}
	p.updateKeepAlive()
}

// takeEnd parts the endpoint from its end. It runs none of the host's code.
func (p *endpoint) takeEnd() *queue.End {
	e := p.leaveDom()
	p.reader.End = nil
	return e
}

func (p *endpoint) leaveDom() *queue.End {
	e := p.end()
	p.stopSending()
	p.stopDelivering()
	p.dom.ports.Remove(p, linksOf)
	return e
}

// shutWithDom leaves the endpoint open, so that later calls succeed, on an end that is dead.
func (p *endpoint) shutWithDom() {
	p.hold()
	defer p.letGo()
	e := p.leaveDom()
	p.self.(receiver).retire()
	e.Shut()
	p.updateKeepAlive()
}

func (p *endpoint) dispose() {
	p.abort()
	p.EventTarget.dispose()
}

func (p *endpoint) listenersChanged() { p.updateKeepAlive() }

// updateKeepAlive makes an endpoint hold itself for as long as a listener may still be called.
//
// https://html.spec.whatwg.org/multipage/web-messaging.html#ports-and-garbage-collection
func (p *endpoint) updateKeepAlive() {
	self := p.self.(receiver)
	alive := p.awaitsDrain || p.mode != stopped && self.mayCallListener()
	if alive == p.keptAlive {
		return
	}
	p.keptAlive = alive
	p.keepAlive(alive)
}

// OnMessage returns the handler of message events, or nil.
func (p *endpoint) OnMessage() EventListener { return p.handler(messageType) }

// SetOnMessage sets the handler of message events.
func (p *endpoint) SetOnMessage(handler EventListener) { p.SetEventHandler(messageType, handler) }

// OnMessageError returns the handler of messageerror events, or nil.
func (p *endpoint) OnMessageError() EventListener { return p.handler(messageErrorType) }

// SetOnMessageError sets the handler that hears of messages that could not be deserialized.
func (p *endpoint) SetOnMessageError(handler EventListener) {
	p.SetEventHandler(messageErrorType, handler)
}

func linksOf(p *endpoint) *chain.Links[endpoint] { return &p.links }
