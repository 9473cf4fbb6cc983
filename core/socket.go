package core

import "niso/core/internal/sys"

// A socket is a counted descriptor. The switchboard's lock guards it.
type socket struct {
	fd       int
	holds    int
	interest sys.Interest
	owner    station // whom it is watched for
}

// OwnedDescriptors is for hosts that fork: the child has to close these. It is a count of words, and then
// that many words in which each bit stands for a descriptor.
var OwnedDescriptors = &sys.Owned

func newSocket(fd int) *socket { return &socket{fd: fd, holds: 1} }

func newSocketPair() ([2]*socket, error) {
	pair, err := sys.SocketPair()
	if err != nil {
		return [2]*socket{}, outOfDescriptors(err)
	}
	return [2]*socket{newSocket(pair[0]), newSocket(pair[1])}, nil
}

func (s *socket) hold() *socket {
	s.holds++
	return s
}

// release accepts nil.
func (s *socket) release() {
	if s == nil {
		return
	}
	if s.holds--; s.holds == 0 {
		s.unwatch()
		sys.Close(s.fd)
	}
}

func releaseAll(sockets []*socket) {
	for _, s := range sockets {
		s.release()
	}
}

func (s *socket) watch(owner station, interest sys.Interest) {
	if interest == s.interest {
		return
	}
	if err := wire.pump.poller.Watch(s.fd, s.interest, interest); err != nil && interest != 0 {
		wire.pump.schedule(owner, eventually)
		return
	}
	if s.interest = interest; interest == 0 {
		s.owner = nil
		delete(wire.watched, s.fd)
	} else {
		s.owner, wire.watched[s.fd] = owner, s
	}
}

// unwatch must come before a socket leaves: closing a descriptor that lives on elsewhere does not end the watch.
// It accepts nil.
func (s *socket) unwatch() {
	if s != nil {
		s.watch(nil, 0)
	}
}
