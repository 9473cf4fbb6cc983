package link

import (
	"errors"
	"slices"

	"niso/core/internal/link/frame"
	"niso/core/internal/link/transport"
	"niso/core/internal/queue"
	"niso/core/internal/sys"
)

// A Server makes a link of each connection that it admits, and queues its end as a message whose envelope is
// a [Connection]. The end's label is its [transport.Peer].
type Server struct {
	member
	listener transport.Listener
	socket   *socket // nil once closed
	options  ServerOptions
	admitted []*queue.End // that may still be connected; kept only if their number is limited
}

// ServerOptions say whom a server admits, and what it lets them send. Zero means no limit.
type ServerOptions struct {
	AnyUser        bool
	MaxMessage     int
	MaxConnections int
}

// Connection is the envelope of a server's new port.
type Connection struct{}

const acceptsPerTurn = 64

// Serve returns a server, for the dom of an inbox, on the listener that listen returns. The hub has its own
// descriptors by the time that is called.
func (h *Hub) Serve(home *queue.Inbox, options ServerOptions, listen func() (transport.Listener, error)) (*Server, error) {
	err := h.hold()
	if err != nil {
		return nil, err
	}
	defer h.release()
	listener, err := listen()
	if err != nil {
		return nil, err
	}
	s := &Server{listener: listener, socket: &socket{fd: listener.FD()}, options: options}
	s.hub, s.self, s.local = h, s, queue.NewEnd()
	s.local.SetHome(home)
	s.removals.Reached = func() queue.Alarm {
		s.Resume()
		return queue.Alarm{}
	}
	h.mu.Lock()
	h.addLocked(&s.member)
	h.servers++
	h.mu.Unlock()

	t := newTurn()
	defer t.finish()
	t.touch(&s.member)
	return s, nil
}

// End returns the one that the connections are queued for.
func (s *Server) End() *queue.End { return s.local }

// Close stops listening. It leaves the end alone.
func (s *Server) Close() {
	t := newTurn()
	defer t.finish()
	t.step(&s.member, func() { s.fail(t, "") })
}

func (s *Server) serve(t *turn, _ *socket, _ sys.Interest) (settled bool) {
	s.accept(t)
	return false
}

// accept takes connections for as long as they may wait here. The others wait in the kernel.
func (s *Server) accept(t *turn) {
	s.pause.Store(flowing)
	for i := 0; i < acceptsPerTurn && s.socket != nil; i++ {
		if !queue.Fits(s.local.Amount(), queue.Weight(0), s.limit()) {
			s.pause.Store(forRoom)
			return
		}
		if !s.hub.budget.allows(1, s.isPulled()) {
			if i == 0 || s.local.Amount() > 0 { // otherwise the poller will tell whether one is waiting at all
				s.pause.Store(forReader)
			}
			return
		}
		conn, peer, err := s.listener.Accept()
		if err != nil {
			if !errors.Is(err, transport.ErrAgain) {
				s.pause.Store(forSystem)
			}
			return
		}
		s.admit(t, conn, peer)
	}
}

func (s *Server) admit(t *turn, conn transport.Conn, peer transport.Peer) {
	switch {
	case !s.options.AnyUser && peer.UID != sys.User():
		refuse(conn, frame.RefusedUser)
		return
	case s.isFull():
		refuse(conn, frame.RefusedAsTooMany)
		return
	}
	l := s.hub.linkOver(t, newSocket(conn), s.local.Home())
	l.greet()
	l.limitMessages(t, s.options.MaxMessage)
	l.received.Store(false)
	l.updateShare()
	l.local.SetLabel(peer)
	if s.options.MaxConnections > 0 {
		s.admitted = append(s.admitted, l.local)
	}
	t.added(s.local.AddCopy(nil, Connection{}, &queue.Cargo{Ends: []*queue.End{l.local}, Backlogs: linkMemory}))
}

func refuse(conn transport.Conn, reason frame.Token) {
	_, _ = conn.Write([][]byte{frame.Append(frame.AppendGreeting(nil, reason), frame.Refusal, nil)}, nil)
	conn.Close()
}

func (s *Server) isFull() bool {
	most := s.options.MaxConnections
	if most == 0 || len(s.admitted) < most {
		return false
	}
	s.admitted = slices.DeleteFunc(s.admitted, (*queue.End).Disconnected)
	return len(s.admitted) >= most
}

func (s *Server) advance(t *turn) {
	removed := s.local.Removed()
	if s.pause.Load() != flowing {
		s.accept(t)
	}
	s.pulling = false
	if s.socket == nil {
		return
	}
	switch s.pause.Load() {
	case flowing:
		s.watch(s.socket, sys.Readable)
		return
	case forSystem:
		s.hub.schedule(&s.member, eventually)
	case forReader:
		s.awaitReader(t, 1)
	}
	s.unwatch(s.socket)
	s.watchRemovals(t, removed)
}

func (s *Server) fail(*turn, string) {
	if s.socket == nil {
		return
	}
	s.unwatch(s.socket)
	s.listener.Close()
	s.socket, s.admitted = nil, nil
	s.pause.Store(flowing)
	s.hub.mu.Lock()
	defer s.hub.mu.Unlock()
	s.hub.servers--
	s.hub.removeLocked(&s.member)
}
