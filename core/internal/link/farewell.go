package link

import (
	"niso/core/internal/link/frame"
	"niso/core/internal/queue"
)

// This file is about what a stream says just before it ends, so that the other side can tell why it does.

// ActAsBridge has the other side of each later link take it for a failure if this process ends without closing the channel.
func (h *Hub) ActAsBridge() { h.isBridge.Store(true) }

const bridgeEnded = "the bridge that carried the channel has ended"

// sayFarewell comes behind the last message of a channel that closes.
func (l *Link) sayFarewell() {
	if l.heard == (frame.Token{}) || l.heard.Shows(frame.ReadsFailures) {
		l.unsent.addFailure(l.remote)
	}
	if l.token.Shows(frame.IsBridge) {
		l.unsent.copy(frame.AppendGreeting(nil, l.token.Without(frame.IsBridge)))
	}
}

// addFailure adds the reason that an end's peer has given for closing, if it has given one.
func (o *outbox) addFailure(e *queue.End) {
	if reason := e.Failure(); reason != "" {
		o.copy(frame.Append(nil, frame.Failure, []byte(reason)))
	}
}
