package core

import (
	"niso/core/internal/each"
	"niso/core/internal/queue"
)

// TransferHere moves each port's end to a new port of the same dom, not yet started, and detaches
// the old port. It is the transfer that structuredClone does.
func (d *Dom) TransferHere(ports ...*MessagePort) ([]*MessagePort, error) {
	if err := d.checkTransfer(ports); err != nil {
		return nil, err
	}
	moved := make([]*MessagePort, len(ports))
	ends := endsOf(ports)
	detachAll(ports)
	for i, e := range ends {
		moved[i] = d.adopt(e)
	}
	d.afterDetaching(ports)
	return moved, nil
}

// checkTransfer returns an error unless every port in the list can be moved.
//
// https://html.spec.whatwg.org/multipage/structured-data.html#structuredserializewithtransfer
func (d *Dom) checkTransfer(ports []*MessagePort) error {
	if len(ports) > MaxTransfer {
		return QuotaExceededError.Errorf("the transfer list has %d ports, above the limit of %d", len(ports), MaxTransfer)
	}
	checked := 0
	defer func() {
		for _, p := range ports[:checked] {
			p.listed = false
		}
	}()
	for i, p := range ports {
		if status, fault := d.transferFault(p); status != OK {
			return status.Errorf("the port at index %d of the transfer list %s", i, fault)
		}
		p.listed = true
		checked++
	}
	return nil
}

func (d *Dom) transferFault(p *MessagePort) (Status, string) {
	switch {
	case p == nil:
		return TypeError, "is nil"
	case p.dom.agent != d.agent:
		return TypeError, "belongs to another dom"
	case p.listed:
		return DataCloneError, "is listed twice"
	case p.state == portClosed:
		return DataCloneError, "is closed"
	case p.state == portDetached:
		return DataCloneError, "has been transferred already"
	}
	return OK, ""
}

func endsOf(ports []*MessagePort) []*queue.End {
	if len(ports) == 0 {
		return nil
	}
	ends := make([]*queue.End, len(ports))
	for i, p := range ports {
		ends[i] = p.end()
	}
	return ends
}

// detachAll parts checked ports from their ends. It runs none of the host's code, so no callback sees
// half a transfer; afterDetaching must follow once the ends have their new owner.
//
// https://html.spec.whatwg.org/multipage/web-messaging.html#message-ports:transfer-steps
func detachAll(ports []*MessagePort) {
	for _, p := range ports {
		p.hold()
		p.state = portDetached
		p.takeEnd()
	}
}

func (d *Dom) afterDetaching(ports []*MessagePort) {
	if len(ports) == 0 {
		return
	}
	d.settle() // the ports' tasks have left with their ends
	each.Finish(ports, func(p *MessagePort) {
		defer p.letGo()
		p.afterStoppingSending()
		p.updateKeepAlive()
	})
}
