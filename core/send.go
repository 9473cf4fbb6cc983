package core

import "slices"

// Limits on one message.
const (
	// MaxMessageSize is the most bytes that a message can have.
	MaxMessageSize = 1 << 30
	// MaxTransfer is the most ports, and the most attachments, that a message can carry.
	MaxTransfer = 1 << 20
)

// send is the part that every kind of postMessage shares. A message with no destination is discarded.
//
// https://html.spec.whatwg.org/multipage/web-messaging.html#message-port-post-message-steps
func (d *Dom) send(to *end, message []byte, transfer []*MessagePort, attachments []Attachment, envelope envelope) error {
	if err := checkMessage(message, attachments); err != nil {
		return err
	}
	if len(transfer) == 0 && len(attachments) == 0 && envelope == nil {
		return d.sendPlain(to, message)
	}
	return d.sendCargo(to, message, transfer, &cargo{attachments: slices.Clone(attachments), envelope: envelope})
}

func (d *Dom) sendPlain(to *end, message []byte) error {
	if to == nil {
		return nil
	}
	if d.noteDestination(to); len(message) <= maxPackedMessage {
		a, full := to.enqueueSmall(message, d.queueLimit())
		if a.ring(); full {
			return d.queueFull(to, weight(len(message)))
		}
		return nil
	}
	err := d.checkRoom(to, weight(len(message)))
	if err == nil {
		to.post(message, nil)
	}
	return err
}

func (d *Dom) sendCargo(to *end, message []byte, transfer []*MessagePort, load *cargo) error {
	// Step 5, as far as it concerns ports.
	if err := d.checkTransfer(transfer); err != nil {
		return err
	}
	if err := d.checkRoom(to, weight(len(message))); err != nil {
		return err
	}
	if to != nil && d.noteDestination(to) && len(transfer) > 0 && len(load.attachments) == 0 {
		return d.sendAbroad(to, message, transfer, load)
	}
	load.ends = detachAll(transfer)
	defer d.afterDetaching(transfer)
	// Steps 4 and 6: a peer sent through its own channel could never be received.
	if to != nil && !slices.Contains(load.ends, to) {
		to.post(message, load) // Step 7.
	} else {
		load.discard()
	}
	return nil
}

func checkMessage(message []byte, attachments []Attachment) error {
	switch {
	case len(message) > MaxMessageSize:
		return QuotaExceededError.Errorf("the message has %d bytes, above the limit of %d", len(message), MaxMessageSize)
	case len(attachments) > MaxTransfer:
		return QuotaExceededError.Errorf("the message has %d attachments, above the limit of %d", len(attachments), MaxTransfer)
	}
	return nil
}
