package core

import (
	"errors"

	"niso/core/internal/frame"
	"niso/core/internal/sys"
)

// A PortServer listens at a path, and gets a port for each [Dom.Connect] to it.
type PortServer struct {
	endpoint
	door *door
}

// ListenOptions say whom a [PortServer] admits.
type ListenOptions struct {
	// AnyUser admits processes of other users too.
	AnyUser bool
}

// A door is the side of a server that the switchboard sees.
type door struct {
	listener *sys.Listener
	socket   *socket // nil once closed
	queue    *end
	anyUser  bool
	starved  bool
}

const acceptsPerTurn = 64

// Listen returns a server that is not yet started. A path that starts with "@" is an abstract name, which has no
// file. Otherwise a socket file that nobody listens on is replaced, and the file is removed when the server closes.
func (d *Dom) Listen(path string, options ListenOptions) (*PortServer, error) {
	entrance, err := openDoor(path, options)
	if err != nil {
		return nil, err
	}
	s := &PortServer{door: entrance}
	if s.open(d, s, entrance.queue); d.closed {
		s.retire()
	}
	return s, nil
}

func openDoor(path string, options ListenOptions) (*door, error) {
	if err := checkPath(path); err != nil {
		return nil, err
	}
	wire.lock()
	defer wire.unlock()
	if err := wire.open(); err != nil {
		return nil, err
	}
	listener, err := sys.Listen(path, options.AnyUser)
	if err != nil {
		return nil, explainPath("listen at", path, err)
	}
	o := &door{listener: listener, socket: newSocket(listener.FD), queue: new(end).init(nil), anyUser: options.AnyUser}
	wire.stations[o] = struct{}{}
	wire.touch(o)
	return o, nil
}

// Start begins firing connect events, first for the connections that are waiting.
func (s *PortServer) Start() { s.start() }

// Accept takes the oldest connection without firing it. It returns nil if there is none, and does not wait.
func (s *PortServer) Accept() *MessagePort {
	var m message
	if !s.takeOutOfTurn(&m) {
		return nil
	}
	defer s.afterTakingOutOfTurn(1)
	return s.dom.adopt(m.cargo.ends[0])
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

func (s *PortServer) retire() {
	wire.lock()
	defer wire.unlock()
	s.door.fail("")
}

func (o *door) serve(*socket, sys.Interest) {
	for range acceptsPerTurn {
		fd, sameUser, err := o.listener.Accept()
		switch {
		case err != nil:
			o.starved = !errors.Is(err, sys.ErrAgain)
			return
		case sameUser || o.anyUser:
			wire.post(o.queue, nil, &cargo{ends: []*end{linkOver(newSocket(fd)).local}, envelope: connection{}})
		default:
			_, _ = sys.Send(fd, frame.Append(frame.AppendGreeting(nil, frame.Token{}), frame.Refusal, nil), nil)
			sys.Close(fd)
		}
	}
}

func (o *door) advance() {
	switch {
	case o.socket == nil:
	case o.starved: // the connection waits in the kernel
		o.starved = false
		o.socket.unwatch()
		wire.pump.schedule(o, eventually)
	default:
		o.socket.watch(o, sys.Readable)
	}
}

func (o *door) fail(string) {
	if o.socket != nil {
		o.listener.Unlink()
		o.socket.release()
		o.socket = nil
		delete(wire.stations, o)
	}
}

// A connection is the envelope of a server's new port.
type connection struct{}

func (connection) open(_ *endpoint, event *MessageEvent) bool {
	event.eventType = connectType
	return true
}
