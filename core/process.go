package core

import (
	"errors"
	"strings"

	"niso/core/internal/sys"
)

// FromFD takes over a connected Unix stream socket, and returns a port, not yet started, whose peer is the port
// that is made of the socket's other side. If it fails, the descriptor is still the caller's.
func (d *Dom) FromFD(fd int32) (*MessagePort, error) {
	return d.portOver(func() (int, error) {
		if sys.Owned.Has(int(fd)) {
			return -1, InvalidStateError.Errorf("descriptor %d is already niso's", fd)
		}
		if fault := sys.CheckSocket(int(fd)); fault != nil {
			return -1, TypeError.Errorf("descriptor %d %v; a port needs a connected Unix stream socket", fd, fault)
		}
		if err := wire.open(); err != nil { // only now, or it could take the number of a closed descriptor
			return -1, err
		}
		sys.TakeOver(int(fd))
		return int(fd), nil
	})
}

// Connect returns a port, not yet started, whose peer goes to the [PortServer] at the path. It does not wait.
func (d *Dom) Connect(path string) (*MessagePort, error) {
	return d.portOver(func() (int, error) {
		if err := checkPath(path); err != nil {
			return -1, err
		}
		if err := wire.open(); err != nil {
			return -1, err
		}
		fd, err := sys.Connect(path)
		return fd, explainPath("connect to", path, err)
	})
}

func (d *Dom) portOver(open func() (fd int, err error)) (*MessagePort, error) {
	local, err := func() (*end, error) {
		wire.lock()
		defer wire.unlock()
		fd, err := open()
		if err != nil {
			return nil, err
		}
		return linkOver(newSocket(fd)).local, nil
	}()
	if err != nil {
		return nil, err
	}
	return d.adopt(local), nil
}

// ToFD detaches the port, and returns a socket from which [Dom.FromFD] makes it again, in any process. The
// caller owns the descriptor, which is closed on exec. The port's peer has to be in this process.
func (p *MessagePort) ToFD() (int32, error) {
	if status, fault := p.dom.transferFault(p); status != OK {
		return -1, status.Errorf("the port %s", fault)
	}
	var detached []*MessagePort
	defer func() { p.dom.afterDetaching(detached) }()
	wire.lock()
	defer wire.unlock()
	if p.end.remote() != nil {
		return -1, InvalidStateError.Errorf("the port's peer is in another process already; send the port in a message instead")
	}
	if err := wire.open(); err != nil {
		return -1, err
	}
	pair, err := newSocketPair()
	if err != nil {
		return -1, err
	}
	detached = []*MessagePort{p}
	e := detachAll(detached)[0]
	l := newLink(e, pair[0]).greet()
	l.closing = e.closed || e.sawClose
	l.receipted.Store(l.local.totalAdded()) // the new port knows nothing of what the old one sent
	sys.GiveUp(pair[1].fd)
	return int32(pair[1].fd), nil
}

// Failure says why the channel to another process broke, or is empty if it has not, or was simply closed.
func (p *MessagePort) Failure() string {
	if p.end == nil || p.end.remote() == nil {
		return ""
	}
	wire.lock()
	defer wire.unlock()
	if l := p.end.remote(); l != nil {
		return l.failure
	}
	return ""
}

func checkPath(path string) error {
	switch {
	case path == "" || path == "@":
		return TypeError.Errorf("the path is empty")
	case strings.IndexByte(path, 0) >= 0:
		return TypeError.Errorf("the path has a NUL in it")
	case len(path) > sys.MaxPath:
		return TypeError.Errorf("the path has %d bytes, above the system's limit of %d for a socket", len(path), sys.MaxPath)
	}
	return nil
}

func explainPath(verb, path string, err error) error {
	status, cause := QuotaExceededError, err
	switch {
	case err == nil:
		return nil
	case errors.Is(err, sys.ErrNoFile), errors.Is(err, sys.ErrNoFolder):
		status = NotFoundError
	case errors.Is(err, sys.ErrRefused):
		status, cause = NotFoundError, errors.New("nothing listens there")
	case errors.Is(err, sys.ErrForbidden), errors.Is(err, sys.ErrReadOnly):
		status = NotAllowedError
	case errors.Is(err, sys.ErrInUse) && (path[0] == '@' || sys.IsSocketFile(path)):
		status, cause = InvalidStateError, errors.New("a server is there already")
	case errors.Is(err, sys.ErrInUse):
		status, cause = InvalidStateError, errors.New("a file that is no socket is there already")
	case errors.Is(err, sys.ErrAgain):
		cause = errors.New("too many connections are waiting for the server")
	case !sys.IsShortage(err):
		status = InvalidStateError
	}
	return status.Errorf("cannot %s %q: %v", verb, path, cause)
}
