package core

// An Attachment travels with a message by reference, for what bytes cannot carry, such as shared memory.
type Attachment struct {
	Value any
	// Drop, unless nil, is called once, on any goroutine, when the message's event is over or the
	// message is discarded.
	Drop func()
}

func dropAll(attachments []Attachment) {
	finishEach(attachments, func(attachment Attachment) {
		if attachment.Drop != nil {
			attachment.Drop()
		}
	})
}
