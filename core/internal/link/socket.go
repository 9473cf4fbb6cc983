package link

import (
	"sync/atomic"

	"niso/core/internal/link/transport"
	"niso/core/internal/sys"
)

// A socket is a counted connection. Two links hold one while it is on its way out in the frames of the first, and the
// second still writes to it.
type socket struct {
	conn  transport.Conn // nil for a server's
	fd    int
	holds atomic.Int32

	// The lock of the member that watches it guards these. The hub reads owner while the key is in its table.
	interest sys.Interest
	key      sys.Key
	owner    *member
}

func newSocket(conn transport.Conn) *socket {
	s := &socket{conn: conn, fd: conn.FD()}
	s.holds.Store(1)
	return s
}

// A socketPair is a new connection: the side that stays in this process, and the side that leaves.
type socketPair struct{ near, far *socket }

func (h *Hub) newSocketPair() (socketPair, error) {
	near, far, err := h.transport.Pair()
	if err != nil {
		return socketPair{}, shortage(err)
	}
	return socketPair{newSocket(near), newSocket(far)}, nil
}

func releasePairs(pairs []socketPair) {
	for _, pair := range pairs {
		pair.near.release()
		pair.far.release()
	}
}

func (s *socket) hold() *socket {
	s.holds.Add(1)
	return s
}

// release accepts nil.
func (s *socket) release() {
	if s == nil {
		return
	}
	left := s.holds.Add(-1)
	if left == 0 {
		s.conn.Close()
	}
}

func releaseAll(sockets []*socket) {
	for _, s := range sockets {
		s.release()
	}
}

// watch says what the member wants to hear of its socket.
func (m *member) watch(s *socket, interest sys.Interest) {
	if interest == s.interest {
		return
	}
	h := m.hub
	h.mu.Lock()
	defer h.mu.Unlock()
	if s.interest == 0 {
		s.key, s.owner = h.newKeyLocked(), m
	}
	err := h.pump.poller.Watch(s.fd, s.key, s.interest, interest)
	switch {
	case interest == 0:
		delete(h.watched, s.key)
	case err != nil:
		h.scheduleLocked(m, eventually)
		return
	default:
		h.watched[s.key] = s
	}
	s.interest = interest
}

// unwatch must come before the member lets go of a socket: closing a descriptor that lives on elsewhere does not
// end the watch. It accepts nil.
func (m *member) unwatch(s *socket) {
	if s != nil {
		m.watch(s, 0)
	}
}

func (h *Hub) newKeyLocked() sys.Key {
	h.lastKey++
	for h.lastKey == sys.TimerKey || h.watched[h.lastKey] != nil {
		h.lastKey++
	}
	return h.lastKey
}
