package core

import "time"

// The results of [MessagePort.Wait].
const (
	// WaitNothing means that the time is up, or that [Dom.Wake] was called.
	WaitNothing = 0
	// WaitMessage means that [MessagePort.Receive] has a message.
	WaitMessage = 1
	// WaitClosed means that no message can come any more.
	WaitClosed = 2
)

// Wait waits for this port alone, until it has a message or none can come, for timeoutMs at most unless that is -1. It takes
// nothing and runs no task, and the port need not be started. None can come once the port has been closed or transferred,
// or its peer has closed and every message has been taken. That stays true after close has fired, for every later owner too.
func (p *MessagePort) Wait(timeoutMs int32) (uint16, error) {
	d := p.dom
	if err := checkTimeout(timeoutMs); err != nil {
		return WaitNothing, err
	}
	if timeoutMs == 0 {
		return p.poll(), nil
	}
	if err := d.checkIdle("waited for"); err != nil {
		return WaitNothing, err
	}
	d.hub.WriteDue()
	start, timeout := d.now(), time.Duration(timeoutMs)*time.Millisecond
	for left := timeout; ; {
		result := p.poll()
		if result != WaitNothing || left == 0 {
			return result, nil
		}
		interrupted := d.inbox.TakeInterrupt()
		if interrupted {
			return WaitNothing, nil
		}
		d.counters.Sleeps++
		d.inbox.SleepFor(p.end(), left, func() bool { return p.poll() != WaitNothing })
		left = d.timeLeft(start, timeout)
	}
}

func checkTimeout(milliseconds int32) error {
	if milliseconds < -1 {
		return TypeError.Errorf("the timeout is %d, but must be -1 or more", milliseconds)
	}
	return nil
}

// Disconnected reports whether the channel has ended, at either side, so that a message would be delivered to nobody.
// Messages that the peer sent before may still be waiting.
func (p *MessagePort) Disconnected() bool {
	to := p.destination()
	return to == nil || to.Disconnected()
}

func (p *MessagePort) poll() uint16 {
	switch {
	case p.canReceive():
		return WaitMessage
	case !p.live() || p.dom.inert() || p.end().Exhausted():
		return WaitClosed
	}
	return WaitNothing
}
