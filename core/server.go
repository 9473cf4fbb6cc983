package core

import (
	"niso/core/internal/link"
	"niso/core/internal/link/transport"
	"niso/core/internal/link/unixsock"
	"niso/core/internal/queue"
)

// A PortServer listens at a path, and gets a port for each [Dom.Connect] to it.
type PortServer struct {
	endpoint
	server *link.Server
}

// ListenOptions say whom a [PortServer] admits, and what they may send.
type ListenOptions struct {
	// AnyUser admits processes of other users too.
	AnyUser bool
	// MaxMessageSize, unless zero, is the largest message that a client may send, on its connection or on a port that
	// it has sent through that. A larger one closes that channel before it is read.
	MaxMessageSize uint32
	// MaxConnections, unless zero, is how many connections may be open at once, accepted or not. A further client's
	// port closes at once, and its [MessagePort.Failure] says why.
	MaxConnections uint32
}

// Listen returns a server that is not yet started. A path that starts with "@" is an abstract name, which has no
// file. Otherwise a socket file that nobody listens on is replaced, and the file is removed when the server closes.
func (d *Dom) Listen(path string, options ListenOptions) (*PortServer, error) {
	if err := unixsock.CheckPath(path); err != nil {
		return nil, err
	}
	limits := link.ServerOptions{AnyUser: options.AnyUser, MaxMessage: int(options.MaxMessageSize), MaxConnections: int(options.MaxConnections)}
	server, err := d.hub.Serve(&d.inbox, limits, func() (transport.Listener, error) {
		listener, err := unixsock.Listen(path, options.AnyUser)
		return listener, unixsock.Explain("listen at", path, err)
	})
	if err != nil {
		return nil, err
	}
	s := &PortServer{server: server}
	s.open(d, s, server.End())
	if d.closed {
		s.retire()
	}
	return s, nil
}

// Start begins firing connect events, first for the connections that are waiting.
func (s *PortServer) Start() { s.start() }

// Accept takes the oldest connection without firing it. It returns nil if there is none, and does not wait.
func (s *PortServer) Accept() *MessagePort {
	if !s.canReceive() {
		return nil
	}
	var m queue.Message
	s.end().Take(&m)
	m.Block.Release()
	defer s.afterTakingOutOfTurn(1)
	return s.dom.adopt(m.Cargo.Ends[0])
}

// Close stops listening, and closes the connections that are waiting. Ports that it has handed out stay open.
func (s *PortServer) Close() { s.abort() }

// OnConnect returns the handler of connect events, or nil.
func (s *PortServer) OnConnect() EventListener { return s.handler(connectType) }

// SetOnConnect sets the handler of connect events, which are message events with one port, and starts the server.
func (s *PortServer) SetOnConnect(handler EventListener) {
	s.hold()
	defer s.letGo()
	s.SetEventHandler(connectType, handler)
	s.Start()
}

func (s *PortServer) mayCallListener() bool { return s.listensTo(connectType) }

func (s *PortServer) feeder() feeder { return s.server }

func (s *PortServer) retire() { s.server.Close() }
