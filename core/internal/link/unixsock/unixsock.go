// Package unixsock is the transport of Unix stream sockets, in which connections travel as descriptors. It has no locks.
package unixsock

import (
	"errors"

	"niso/core/internal/link/transport"
	"niso/core/internal/status"
	"niso/core/internal/sys"
)

// CheckSystem returns an error on a system whose ports cannot leave their process.
func CheckSystem() error {
	if !sys.HasSockets {
		return status.NotSupportedError.Errorf("ports cannot reach other processes on Windows")
	}
	return nil
}

// Transport makes Unix sockets.
type Transport struct{}

// Pair returns two connected sockets.
func (Transport) Pair() (transport.Conn, transport.Conn, error) {
	pair, err := sys.SocketPair()
	if err != nil {
		return nil, nil, err
	}
	return Conn(pair[0]), Conn(pair[1]), nil
}

// Limit returns how many descriptors the process may have open.
func (Transport) Limit() int { return sys.DescriptorLimit() }

// Free returns how many more it can open, if that is less than enough.
func (Transport) Free(enough int) int { return sys.FreeDescriptors(sys.DescriptorLimit(), enough) }

// A Conn is the descriptor of a connected socket that niso owns.
type Conn int

// Dial returns a socket that is connected to a listener. It does not wait for that to accept.
func Dial(path string) (Conn, error) {
	fd, err := sys.Connect(path)
	return Conn(fd), err
}

// Peer returns the process at the other side, or false if the system does not say.
func (c Conn) Peer() (transport.Peer, bool) {
	pid, uid, err := sys.Peer(int(c))
	return transport.Peer{PID: pid, UID: uid}, err == nil
}

// FD returns the descriptor.
func (c Conn) FD() int { return int(c) }

// Peek is [transport.Conn.Peek].
func (c Conn) Peek(buffer []byte) (int, error) {
	n, err := sys.Peek(int(c), buffer)
	return n, readFailure(err)
}

// Read is [transport.Conn.Read].
func (c Conn) Read(buffer []byte) (int, []transport.Conn, error) {
	return asConns(sys.Receive(int(c), buffer))
}

// ReadWithConns is [transport.Conn.ReadWithConns].
func (c Conn) ReadWithConns(buffer []byte, expected, most int) (int, []transport.Conn, error) {
	return asConns(sys.ReceiveIfRoom(int(c), buffer, expected, most))
}

func asConns(n int, descriptors []int, lost bool, err error) (int, []transport.Conn, error) {
	if lost {
		sys.CloseAll(descriptors)
		return 0, nil, transport.ErrStrayConns
	}
	if err != nil {
		return 0, nil, readFailure(err)
	}
	conns, err := check(descriptors)
	return n, conns, err
}

// check closes all the descriptors, unless each is a connected Unix stream socket.
func check(descriptors []int) (conns []transport.Conn, _ error) {
	for _, fd := range descriptors {
		fault := sys.CheckSocket(fd)
		if fault != nil {
			sys.CloseAll(descriptors)
			return nil, transport.Fault("a descriptor that " + fault.Error())
		}
		conns = append(conns, Conn(fd))
	}
	return conns, nil
}

// readFailure takes a reset for the end of the stream: it only says that the other side left bytes unread.
func readFailure(err error) error {
	if errors.Is(err, sys.ErrAgain) || errors.Is(err, sys.ErrShortage) {
		return err
	}
	return nil
}

// Write is [transport.Conn.Write].
func (c Conn) Write(pieces [][]byte, conns []transport.Conn) (int, error) {
	descriptors := make([]int, len(conns))
	for i, conn := range conns {
		descriptors[i] = conn.FD()
	}
	return sys.Send(int(c), pieces, descriptors)
}

// PutContent is [transport.Conn.PutContent].
func (c Conn) PutContent(fd int) error {
	_, err := sys.Send(int(c), [][]byte{{0}}, []int{fd})
	return err
}

// TakeContent is [transport.Conn.TakeContent].
func (c Conn) TakeContent() (int, error) {
	_, descriptors, lost, _ := sys.Receive(int(c), make([]byte, 1))
	if len(descriptors) == 1 && !lost {
		return descriptors[0], nil
	}
	sys.CloseAll(descriptors)
	if lost {
		return -1, transport.ErrShortage
	}
	return -1, transport.Fault("a container that does not hold exactly one descriptor")
}

// CloseWrite is [transport.Conn.CloseWrite].
func (c Conn) CloseWrite() { sys.StopWriting(int(c)) }

// Close frees the descriptor.
func (c Conn) Close() { sys.Close(int(c)) }

type listener struct{ socket *sys.Listener }

// Listen binds a path, or an abstract name if that starts with "@". It replaces a socket file that nobody listens on.
func Listen(path string, anyUser bool) (transport.Listener, error) {
	socket, err := sys.Listen(path, anyUser)
	if err != nil {
		return nil, err
	}
	return listener{socket}, nil
}

func (l listener) FD() int { return l.socket.FD }

// Accept gives a peer that the system does not name a user that nobody is.
func (l listener) Accept() (transport.Conn, transport.Peer, error) {
	fd, err := l.socket.Accept()
	if err != nil {
		return nil, transport.Peer{}, err
	}
	peer, known := Conn(fd).Peer()
	if !known {
		peer = transport.Peer{PID: -1, UID: -1}
	}
	return Conn(fd), peer, nil
}

func (l listener) Close() {
	l.socket.Unlink()
	sys.Close(l.socket.FD)
}
