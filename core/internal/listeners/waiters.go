package listeners

import "container/heap"

// Waiters each wait for an amount to be down to a mark. The zero value has none.
type Waiters[L any] struct {
	waiting    byRank[L]          // ranked by their marks
	byIdentity map[any]*Waiter[L] // also those that are due, and have left the heap
	added      uint64
}

// A Waiter is one of them.
type Waiter[L any] struct {
	listener L
	identity any
	mark     uint64
	serial   uint64
	rank     uint64 // in the heap
	index    int    // there, or -1
}

// Len returns how many there are, due or not.
func (w *Waiters[L]) Len() int { return len(w.byIdentity) }

// HighestMark returns that of those that are not due, or 0.
func (w *Waiters[L]) HighestMark() uint64 {
	if len(w.waiting) == 0 {
		return 0
	}
	return w.waiting[0].mark
}

// Add returns the equal listener that this one replaces, or the zero value.
func (w *Waiters[L]) Add(listener L, mark uint64) (replaced L) {
	replaced, _ = w.Remove(listener)
	w.added++
	added := &Waiter[L]{listener: listener, identity: Identity(listener), mark: mark, rank: mark, serial: w.added}
	if w.byIdentity == nil {
		w.byIdentity = map[any]*Waiter[L]{}
	}
	w.byIdentity[added.identity] = added
	heap.Push(&w.waiting, added)
	return replaced
}

// Remove returns the listener that is equal to this one, or false.
func (w *Waiters[L]) Remove(listener L) (L, bool) { return w.Take(w.byIdentity[Identity(listener)]) }

// Take removes a waiter and returns its listener. It returns false for nil, and for one that has been removed already.
func (w *Waiters[L]) Take(waiter *Waiter[L]) (listener L, found bool) {
	if !w.has(waiter) {
		return listener, false
	}
	if waiter.index >= 0 {
		heap.Remove(&w.waiting, waiter.index)
	}
	delete(w.byIdentity, waiter.identity)
	return waiter.listener, true
}

func (w *Waiters[L]) has(waiter *Waiter[L]) bool {
	return waiter != nil && w.byIdentity[waiter.identity] == waiter
}

// Due returns those whose marks the amount has reached, oldest first. Each must then be taken or put back.
func (w *Waiters[L]) Due(amount uint64) (due []*Waiter[L]) {
	var byAge byRank[L] // a sort would add 14 KB to the library
	for len(w.waiting) > 0 && w.waiting[0].mark >= amount {
		waiter := heap.Pop(&w.waiting).(*Waiter[L])
		waiter.rank = ^waiter.serial
		heap.Push(&byAge, waiter)
	}
	for len(byAge) > 0 {
		waiter := heap.Pop(&byAge).(*Waiter[L])
		waiter.rank, due = waiter.mark, append(due, waiter)
	}
	return due
}

// PutBack has those that were due, and have not been removed, wait again.
func (w *Waiters[L]) PutBack(due []*Waiter[L]) {
	for _, waiter := range due {
		if w.has(waiter) {
			heap.Push(&w.waiting, waiter)
		}
	}
}

// TakeAll removes every waiter, and returns their listeners.
func (w *Waiters[L]) TakeAll() (all []any) {
	for _, waiter := range w.byIdentity {
		all = append(all, waiter.listener)
	}
	w.waiting, w.byIdentity = nil, nil
	return all
}

// A byRank is a heap that has the waiter with the highest rank first.
type byRank[L any] []*Waiter[L]

func (h byRank[L]) Len() int           { return len(h) }
func (h byRank[L]) Less(i, j int) bool { return h[i].rank > h[j].rank }

func (h byRank[L]) Swap(i, j int) {
	h[i], h[j] = h[j], h[i]
	h[i].index, h[j].index = i, j
}

func (h *byRank[L]) Push(value any) {
	waiter := value.(*Waiter[L])
	waiter.index, *h = len(*h), append(*h, waiter)
}

func (h *byRank[L]) Pop() any {
	last := len(*h) - 1
	waiter := (*h)[last]
	waiter.index, (*h)[last], *h = -1, nil, (*h)[:last]
	return waiter
}
