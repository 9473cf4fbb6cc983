// Package chain is a list whose elements carry their own links, so that adding one allocates nothing. It has no lock.
package chain

// A List has its elements in the order in which they were added.
type List[T any] struct{ first, last *T }

// Links are the field of an element by which it is in a list. Each call is given a function that finds them.
type Links[T any] struct{ prev, next *T }

// First returns nil if the list is empty.
func (l *List[T]) First() *T { return l.first }

// Next returns nil after the last element.
func (l *Links[T]) Next() *T { return l.next }

// Add appends an element that is in no list.
func (l *List[T]) Add(element *T, linksOf func(*T) *Links[T]) {
	linksOf(element).prev = l.last
	if l.last == nil {
		l.first = element
	} else {
		linksOf(l.last).next = element
	}
	l.last = element
}

// Remove does nothing if the element is in no list.
func (l *List[T]) Remove(element *T, linksOf func(*T) *Links[T]) {
	links := linksOf(element)
	switch {
	case links.prev != nil:
		linksOf(links.prev).next = links.next
	case l.first == element:
		l.first = links.next
	default:
		return
	}
	if links.next == nil {
		l.last = links.prev
	} else {
		linksOf(links.next).prev = links.prev
	}
	*links = Links[T]{}
}
