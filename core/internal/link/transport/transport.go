// Package transport says what package link needs of whatever carries its bytes. Package unixsock is one such carrier.
// No call waits.
package transport

import "niso/core/internal/sys"

// What a call can say besides a failure for good.
var (
	// ErrAgain means that the call would have had to wait.
	ErrAgain = sys.ErrAgain
	// ErrShortage means that the process or the system is out of descriptors or buffers for now.
	ErrShortage = sys.ErrShortage
)

// Limits of one [Conn.Write].
const (
	MaxConns  = sys.MaxDescriptors
	MaxPieces = sys.MaxPieces
)

// A Transport makes connections, each of which takes one of the process's descriptors.
type Transport interface {
	// Pair returns the two sides of a new connection.
	Pair() (Conn, Conn, error)
	// Limit returns how many descriptors the process may have open.
	Limit() int
	// Free returns how many more it can open. It may stop counting once it has found enough.
	Free(enough int) int
}

// A Conn is one side of a stream of bytes in both directions. Other connections can travel in it, each with one
// of its bytes. At the end of the stream, a read returns no bytes and no error.
type Conn interface {
	// FD returns the descriptor to poll.
	FD() int
	// Peek copies bytes that have arrived, and leaves them to be read.
	Peek(buffer []byte) (int, error)
	// Read takes bytes that have arrived, and the connections that came with them, or fails with a [Fault] if the
	// process has no room for those. It is for bytes that should come with none.
	Read(buffer []byte) (int, []Conn, error)
	// ReadWithConns is Read for bytes that may come with connections, of which so many are expected. If the next ones are more
	// than most, or than the process has room for, it takes nothing and fails with [ErrShortage]. A system that cannot
	// look ahead makes sure only of room for the expected ones, and fails with a [Fault] if there are too many.
	ReadWithConns(buffer []byte, expected, most int) (int, []Conn, error)
	// Write sends as much of the pieces, none of which is empty, as fits. If that is anything, the connections
	// have gone with the first byte, and the caller should close its own.
	Write(pieces [][]byte, conns []Conn) (int, error)
	// PutContent writes one byte with a duplicate of any descriptor.
	PutContent(fd int) error
	// TakeContent reads what PutContent has written, and returns the descriptor, which the caller then owns.
	TakeContent() (int, error)
	// CloseWrite shows the other side the end of the stream, even if some process has a copy of this one.
	CloseWrite()
	// Close frees this process's side.
	Close()
}

// A Fault is something that the other side should not have sent, worded to follow "the other process sent".
type Fault string

func (f Fault) Error() string { return string(f) }

// ErrStrayConns is the fault of connections that come with the wrong bytes, or in the wrong number.
const ErrStrayConns Fault = "descriptors that do not match its frames"

// A Listener gets a connection for each process that asks for one.
type Listener interface {
	// FD returns the descriptor to poll.
	FD() int
	// Accept returns the oldest connection.
	Accept() (Conn, Peer, error)
	// Close stops listening.
	Close()
}

// A Peer is the process that made a connection, or that listened for it.
type Peer struct{ PID, UID int }
