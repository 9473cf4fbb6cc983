package core

// An endpoint is a target that owns an end and fires its messages. Ports, workers, windows and
// broadcast channels all embed one, so that they share one way of delivering.
type endpoint struct {
	EventTarget
	end        *end // nil once detached, or once closed with nothing left to deliver
	prev, next *endpoint

	forestalled int32 // how many of its oldest tasks are void, because their messages were taken out of turn

	epoch       uint32 // changes whenever delivery stops, which voids the tasks announced so far
	state       portState
	mode        deliveryMode
	keptAlive   bool // it holds itself, for its listeners' sake
	awaitsDrain bool // it has a [drainWatch]
	muted       bool // it is told only of the close notice; guarded by the inbox's lock
	listed      bool // seen already in the transfer list that is being checked
}

// A receiver is a type that embeds an endpoint. It may replace the last three methods.
type receiver interface {
	AnyEventTarget
	hasTasks() bool
	// mayCallListener reports whether it has a listener to stay alive for.
	mayCallListener() bool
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

func (p *endpoint) open(d *Dom, self receiver, e *end) {
	p.init(d, self)
	if p.end = e; d.closed {
		e.shut()
	} else {
		d.ports.add(p)
	}
}

func (p *endpoint) mayCallListener() bool { return true }
func (p *endpoint) peerClosed()           {}
func (p *endpoint) retire()               {}

func (p *endpoint) hasTasks() bool { return p.mode == started && p.end.backlog() > 0 }

// live reads end.closed without the lock, since only the end's owner writes it.
func (p *endpoint) live() bool { return p.end != nil && !p.end.closed }

// destination returns the peer's end, or nil if nothing can be sent any more.
func (p *endpoint) destination() *end {
	if !p.live() {
		return nil
	}
	return p.end.peer.Load()
}

func (p *endpoint) start() { p.deliverAs(started) }

func (p *endpoint) deliverAs(mode deliveryMode) {
	if p.mode == mode || !p.live() || p.end.sawClose {
		return
	}
	p.stopDelivering()
	p.mode = mode
	p.end.attach(p, mode == paused).ring()
	if mode == paused {
		p.dom.settle()
	}
	p.updateKeepAlive()
}

func (p *endpoint) stopDelivering() {
	if p.mode != stopped {
		p.mode, p.forestalled = stopped, 0
		p.end.detach()
		p.epoch++
	}
}

// close sends no more, and still delivers what is queued if the endpoint is started.
func (p *endpoint) close() {
	if p.state != portOpen || p.end == nil {
		return
	}
	p.hold()
	defer p.letGo()
	p.state = portClosed
	p.stopSending()
	p.end.close()
	p.afterStoppingSending()
	p.finishClosing()
}

// finishClosing gives up the end of a closed endpoint once it has nothing left to deliver.
func (p *endpoint) finishClosing() {
	if p.end != nil && !p.hasTasks() {
		p.abort()
	}
}

// abort closes the endpoint and drops what it has queued.
func (p *endpoint) abort() {
	if p.end == nil {
		return
	}
	hadTasks := p.mode != stopped
	p.state = portClosed
	e := p.takeEnd()
	p.self.(receiver).retire()
	e.shut()
	if hadTasks {
		p.dom.settle()
	}
	p.updateKeepAlive()
}

// takeEnd parts the endpoint from its end. It runs none of the host's code.
func (p *endpoint) takeEnd() *end {
	e := p.leaveDom()
	p.end = nil
	return e
}

func (p *endpoint) leaveDom() *end {
	e := p.end
	if e.offset > 0 {
		e.unread.markLent() // somebody may be looking at the message that was taken last
	}
	p.stopSending()
	p.stopDelivering()
	p.dom.ports.remove(p)
	return e
}

// shutWithDom leaves the endpoint open, so that later calls succeed, on an end that is dead.
func (p *endpoint) shutWithDom() {
	p.hold()
	defer p.letGo()
	e := p.leaveDom()
	p.self.(receiver).retire()
	e.shut()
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
	p.hold() // for the length of the callback, which may release the port or change its mind
	defer p.letGo()
	p.holdSelf(alive)
	if signal := p.dom.options.KeepAlive; signal != nil {
		signal(self, alive)
	}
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
