package core

// closeIfForgotten is called when nothing holds the port but its own listeners. If the same is true of its peer, in the
// same dom, and neither has a message, no listener can ever be called again. Counting alone would keep both for ever.
func (p *MessagePort) closeIfForgotten() {
	peer := p.forgottenPeer()
	if peer == nil || p.awaitsDrain || peer.awaitsDrain || p.end().Backlog()+peer.end().Backlog() > 0 {
		return
	}
	peer.hold()
	defer peer.letGo()
	peer.stopDelivering() // so that it fires no close
	p.abort()
	peer.abort()
}

// forgottenPeer returns the peer if that is started, in the same dom, and held by nothing but its own listeners.
func (p *endpoint) forgottenPeer() *endpoint {
	to := p.destination()
	if to == nil {
		return nil
	}
	reader := to.ReaderIn(&p.dom.inbox)
	if reader == nil || endpointOf(reader).holds != selfHold {
		return nil
	}
	return endpointOf(reader)
}
