package core

// An endpointList links endpoints through their own fields, oldest first.
type endpointList struct{ first, last *endpoint }

func (l *endpointList) add(p *endpoint) {
	if p.prev = l.last; l.last == nil {
		l.first = p
	} else {
		l.last.next = p
	}
	l.last = p
}

// remove does nothing if the endpoint is not in the list.
func (l *endpointList) remove(p *endpoint) {
	switch {
	case p.prev != nil:
		p.prev.next = p.next
	case l.first == p:
		l.first = p.next
	default:
		return
	}
	if p.next == nil {
		l.last = p.prev
	} else {
		p.next.prev = p.prev
	}
	p.prev, p.next = nil, nil
}
