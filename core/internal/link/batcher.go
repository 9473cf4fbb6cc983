package link

// A Batcher gathers a burst of messages before it gives them to any link, as a link does before it writes.
type Batcher interface {
	// SendBatch returns once the links have all that was gathered. It is called with no lock held, and runs none of the host's code.
	SendBatch()
}

// Defer has the batcher called when a link would write what it has put off, and before every flush. A hub has one batcher at a time.
func (h *Hub) Defer(b *Batcher) {
	h.batcher.Store(b)
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.pump != nil {
		h.hasUrgent.Store(true)
		h.setTimerLocked(soon)
	}
}

func (h *Hub) sendBatch() {
	if b := h.batcher.Load(); b != nil {
		(*b).SendBatch()
	}
}
