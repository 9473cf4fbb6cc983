package listeners

import (
	"iter"

	"niso/core/internal/each"
)

// An Entry is one in a target's list of listeners.
//
// https://dom.spec.whatwg.org/#concept-event-listener
type Entry[L any] struct {
	Type     string
	Callback *Callback[L] // nil once removed
	Next     *Entry[L]
	Serial   uint64    // tells a dispatch which were added after it began
	index    *index[L] // of the list, if that is long
}

// A List is singly linked, so that a target with no listener pays for one pointer, and so that a dispatch
// can go on from an entry that has been removed. A long list has an index, and is then never searched.
type List[L any] struct{ first *Entry[L] }

// MaxUnindexed is the length up to which searching is cheaper than an index.
const MaxUnindexed = 8

type index[L any] struct {
	last    *Entry[L]
	byKey   map[key]*Entry[L]
	entries map[*Entry[L]]indexEntry[L]
	counts  map[string]Count
}

// A key is what no two entries of a list share.
type key struct {
	eventType            string
	identity             any
	capture, isAttribute bool
}

type indexEntry[L any] struct {
	key      key
	previous *Entry[L]
}

// A Count is for one type of event.
type Count struct{ All, Once int }

func (r *Entry[L]) addTo(c Count, step int) Count {
	c.All += step
	if r.Callback.Is(Once) {
		c.Once += step
	}
	return c
}

func attributeKey(eventType string) key {
	return key{eventType: eventType, isAttribute: true}
}

func (r *Entry[L]) key() key {
	if r.Callback.Is(Attribute) {
		return attributeKey(r.Type)
	}
	return key{r.Type, Identity(r.Callback.Listener), r.Callback.Is(Capturing), false}
}

func (l *List[L]) index() *index[L] {
	if l.first == nil {
		return nil
	}
	return l.first.index
}

// find returns the entry with that key, or nil.
func (l *List[L]) find(k key) *Entry[L] {
	if index := l.index(); index != nil {
		return index.byKey[k]
	}
	for r := l.first; r != nil; r = r.Next {
		if r.Type == k.eventType && r.key() == k {
			return r
		}
	}
	return nil
}

// Count returns how many listeners a type of event has.
func (l *List[L]) Count(eventType string) (count Count) {
	if index := l.index(); index != nil {
		return index.counts[eventType]
	}
	for r := l.first; r != nil; r = r.Next {
		if r.Type == eventType {
			count = r.addTo(count, 1)
		}
	}
	return count
}

// Append adds an entry, whose key the list must not have.
func (l *List[L]) Append(added *Entry[L]) {
	if index := l.index(); index != nil {
		index.last.Next = added
		index.add(added)
		return
	}
	place, length := &l.first, 1
	for ; *place != nil; place = &(*place).Next {
		length++
	}
	*place = added
	if length > MaxUnindexed {
		made := &index[L]{byKey: map[key]*Entry[L]{}, entries: map[*Entry[L]]indexEntry[L]{}, counts: map[string]Count{}}
		for r := l.first; r != nil; r = r.Next {
			made.add(r)
		}
	}
}

// Remove leaves the entry its own link, for a dispatch that has got that far.
func (l *List[L]) Remove(removed *Entry[L]) {
	place := &l.first
	if index := removed.index; index != nil {
		previous := index.remove(removed)
		if previous != nil {
			place = &previous.Next
		}
	}
	for *place != removed {
		place = &(*place).Next
	}
	*place = removed.Next
}

// add records the entry that now follows the last.
func (x *index[L]) add(r *Entry[L]) {
	k := r.key()
	x.byKey[k], x.entries[r], x.counts[r.Type] = r, indexEntry[L]{k, x.last}, r.addTo(x.counts[r.Type], 1)
	x.last, r.index = r, x
}

// remove returns the entry before this one, or nil.
func (x *index[L]) remove(r *Entry[L]) (previous *Entry[L]) {
	entry := x.entries[r]
	delete(x.entries, r)
	delete(x.byKey, entry.key)
	x.counts[r.Type] = r.addTo(x.counts[r.Type], -1)
	if x.counts[r.Type].All == 0 {
		delete(x.counts, r.Type)
	}
	if r.Next == nil {
		x.last = entry.previous
	} else {
		x.entries[r.Next] = indexEntry[L]{x.entries[r.Next].key, entry.previous}
	}
	return entry.previous
}

// First returns the oldest entry, or nil.
func (l *List[L]) First() *Entry[L] { return l.first }

// UpTo yields the entries up to that serial which have not been removed by the time their turn comes.
func (l *List[L]) UpTo(latest uint64) iter.Seq[*Entry[L]] {
	return func(yield func(*Entry[L]) bool) {
		for r := l.first; r != nil && r.Serial <= latest; r = r.Next {
			if r.Callback != nil && !yield(r) {
				return
			}
		}
	}
}

// Find returns the entry of a listener, or nil.
func (l *List[L]) Find(eventType string, listener L, capture bool) *Entry[L] {
	return l.find(key{eventType: eventType, identity: Identity(listener), capture: capture})
}

// FindAttribute returns the entry of a handler attribute, or nil.
func (l *List[L]) FindAttribute(eventType string) *Entry[L] { return l.find(attributeKey(eventType)) }

// IsIndexed reports whether the list is, or was, too long to search.
func (l *List[L]) IsIndexed() bool { return l.index() != nil }

// Sole returns the one callback that an event of the type would reach, unless that would use it up. It returns nil for a long list.
func (l *List[L]) Sole(eventType string) (sole *Callback[L]) {
	for r := l.first; r != nil && r.index == nil; r = r.Next {
		if r.Type != eventType {
			continue
		}
		if sole != nil || r.Callback.Is(Once) {
			return nil
		}
		sole = r.Callback
	}
	return sole
}

// Clear empties the list and retires its callbacks.
func (l *List[L]) Clear() {
	var callbacks []*Callback[L]
	for r := l.first; r != nil; r = r.Next {
		callbacks, r.Callback = append(callbacks, r.Callback), nil
	}
	l.first = nil
	each.Finish(callbacks, (*Callback[L]).Retire)
}
