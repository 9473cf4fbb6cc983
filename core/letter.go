package core

import (
	"niso/core/internal/draft"
	"niso/core/internal/origin"
)

// A letter is the envelope of a message to a window.
type letter struct {
	from   origin.Origin
	source windowAddress // zero if the sender has no window
	// Departure: HTML compares the target origin when the message is delivered. A window's origin never changes, so
	// that is done at once, and no queued message has to remember its target origin.
	matches bool
}

// letters are the two that a dom can send. All of its messages share them, and so are packed like a port's.
type letters struct {
	matching, mismatched letter
	targets              origin.Targets
}

// https://html.spec.whatwg.org/multipage/web-messaging.html#window-post-message-steps
func (d *Dom) sendToWindow(to windowAddress, segments [][]byte, targetOrigin string, transfer []*MessagePort, attachments []Attachment) error {
	l, err := d.letterFor(to, targetOrigin)
	if err != nil {
		return err
	}
	if d.closed {
		to.end = nil
	}
	return d.send(to.end, segments, &draft.Draft{Attachments: attachments, Envelope: l}, transfer)
}

// letterFor is steps 3 to 5, and the comparison of step 8.1.
func (d *Dom) letterFor(to windowAddress, targetOrigin string) (*letter, error) {
	l := d.currentLetters()
	matches, err := l.targets.Matches(targetOrigin, d.origin, to.origin)
	if !matches {
		return &l.mismatched, err
	}
	return &l.matching, nil
}

// currentLetters makes new ones if the dom has gained or lost its window, since queued messages refer to the old.
func (d *Dom) currentLetters() *letters {
	var source windowAddress
	if window, ok := d.globalObject().(*Window); ok {
		source = window.address
	}
	if d.letters == nil || d.letters.matching.source.id != source.id {
		d.letters = &letters{matching: letter{d.origin, source, true}}
	}
	return d.letters
}

// open is steps 8.1 to 8.3.
func (l *letter) open(window *endpoint, event *MessageEvent) bool {
	if !l.matches {
		return false
	}
	event.origin = l.from.String()
	if l.source.id != 0 {
		event.source = window.dom.proxyFor(l.source)
		event.source.base().hold()
	}
	return true
}
