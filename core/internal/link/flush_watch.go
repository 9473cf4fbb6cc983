package link

import (
	"sync/atomic"

	"niso/core/internal/queue"
)

// A FlushWatch wakes a dom once its messages have left the process. It has one goroutine at most. Only the dom's thread calls it.
type FlushWatch struct {
	running atomic.Bool
	cancel  chan struct{} // closed when the dom is freed
}

// Start has the wake callback of the sender's inbox called once [Hub.IsFlushed] holds.
func (w *FlushWatch) Start(h *Hub, sender *queue.Inbox) {
	wasRunning := w.running.Swap(true)
	if wasRunning {
		return
	}
	cancel := make(chan struct{})
	w.cancel = cancel
	go func() {
		h.awaitFlushed(sender, cancel)
		w.running.Store(false) // before the wake, since the poll that follows may have to start another
		sender.WakeAgain()     // which does nothing once the dom is freed
	}()
}

// IsRunning reports whether its goroutine is waiting.
func (w *FlushWatch) IsRunning() bool { return w.running.Load() }

// End is for a dom that is freed.
func (w *FlushWatch) End() {
	if w.cancel != nil {
		close(w.cancel)
		w.cancel = nil
	}
}

// awaitFlushed waits until [Hub.IsFlushed] holds, or cancel is closed.
func (h *Hub) awaitFlushed(sender *queue.Inbox, cancel <-chan struct{}) {
	waiting, progress := h.stillWriting(Flush{Sender: sender}, nil)
	for len(waiting) > 0 {
		select {
		case <-progress:
			waiting, progress = h.stillWriting(Flush{Sender: sender}, waiting)
		case <-cancel:
			return
		}
	}
}
