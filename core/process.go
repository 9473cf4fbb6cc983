package core

import (
	"errors"
	"sync/atomic"
	"time"

	"niso/core/internal/link"
	"niso/core/internal/link/frame"
	"niso/core/internal/link/transport"
	"niso/core/internal/link/unixsock"
	"niso/core/internal/sys"
)

// processHub has every link and server of the process.
var processHub = link.NewHub(unixsock.Transport{})

// OwnedDescriptors is for hosts that fork: the child has to close these. It is a count of words, and then
// that many words in which each bit stands for a descriptor.
//
// Two counts of 32 bits follow the 16,384 words. A host that is about to fork adds one to the second, waits for the first to be
// zero, and subtracts its one in the parent afterwards. Meanwhile niso opens and closes no descriptor.
var OwnedDescriptors = &sys.Owned

// FromFD takes over a connected Unix stream socket, and returns a port, not yet started, whose peer is the port
// that is made of the socket's other side. If it fails, the descriptor is still the caller's.
func (d *Dom) FromFD(fd int32) (*MessagePort, error) { return d.takeOver(fd, false) }

func (d *Dom) takeOver(fd int32, inherited bool) (*MessagePort, error) {
	// This comes first, or the hub's own descriptors could take the number of one that is closed.
	if err := unixsock.CheckHosts(int(fd)); err != nil {
		return nil, err
	}
	return d.portOver(func() (transport.Conn, bool, error) {
		conn, err := unixsock.TakeOver(int(fd))
		return conn, err == nil && inherited && sys.MayBeShared(int(fd)), err
	})
}

// CheckPath returns the error that [Dom.Listen] and [Dom.Connect] would for a path that no socket can have.
func CheckPath(path string) error { return unixsock.CheckPath(path) }

// Connect returns a port, not yet started, whose peer goes to the [PortServer] at the path. It does not wait.
func (d *Dom) Connect(path string) (*MessagePort, error) {
	if err := unixsock.CheckPath(path); err != nil {
		return nil, err
	}
	var server any
	port, err := d.portOver(func() (transport.Conn, bool, error) {
		conn, err := unixsock.Dial(path)
		if peer, known := conn.Peer(); known {
			server = peer
		}
		return conn, false, unixsock.Explain("connect to", path, err)
	})
	if err == nil {
		port.end().SetLabel(server)
	}
	return port, err
}

// ConnectWithin is [Dom.Connect] for a server that may not be there yet. It tries again for as long as nothing listens at
// the path, and for timeoutMs at most unless that is -1. [Dom.Wake] ends the wait.
func (d *Dom) ConnectWithin(path string, timeoutMs int32) (*MessagePort, error) {
	const firstPause, longestPause = time.Millisecond, 20 * time.Millisecond
	if err := checkTimeout(timeoutMs); err != nil {
		return nil, err
	}
	start := d.now()
	for pause := firstPause; ; pause = min(2*pause, longestPause) {
		port, err := d.Connect(path)
		left := d.timeLeft(start, time.Duration(timeoutMs)*time.Millisecond)
		if !errors.Is(err, NotFoundError) || left == 0 || d.inbox.TakeInterrupt() {
			return port, err
		}
		if left > 0 {
			pause = min(pause, left)
		}
		sys.Sleep(new(atomic.Uint32), 0, pause)
	}
}

func (d *Dom) portOver(connect func() (_ transport.Conn, shared bool, _ error)) (*MessagePort, error) {
	e, err := d.hub.Open(&d.inbox, connect)
	if err != nil {
		return nil, err
	}
	return d.adopt(e), nil
}

// ToFD detaches the port, and returns a socket from which [Dom.FromFD] makes it again, in any process. The
// caller owns the descriptor, which is closed on exec. The port's peer has to be in this process.
func (p *MessagePort) ToFD() (int32, error) {
	if err := unixsock.CheckSystem(); err != nil {
		return -1, err
	}
	if status, fault := p.dom.transferFault(p); status != OK {
		return -1, status.Errorf("the port %s", fault)
	}
	export, err := p.dom.hub.PrepareExport(p.end())
	if err != nil {
		return -1, err
	}
	ports := []*MessagePort{p}
	detachAll(ports)
	defer p.dom.afterDetaching(ports)
	fd := export.Commit().FD()
	sys.GiveUp(fd)
	return int32(fd), nil
}

// Failure says why the channel broke: the reason that the peer gave, or what went wrong between the two processes.
// It is empty if the channel has not broken, or was simply closed.
func (p *MessagePort) Failure() string {
	if p.end() != nil && p.end().Failure() != "" {
		return string([]rune(p.end().Failure())) // which makes text of whatever another process has sent
	}
	if l := link.Of(p.end()); l != nil {
		return l.Failure()
	}
	return ""
}

// CloseWithFailure is [MessagePort.Close], and makes the first KiB of the reason the [MessagePort.Failure] of the peer,
// wherever that is. It is for a bridge, whose ports stand for others further away.
func (p *MessagePort) CloseWithFailure(reason string) {
	if to := p.destination(); to != nil {
		to.SetFailure(reason[:min(len(reason), frame.MaxFailure)])
	}
	p.Close()
}

// ActAsBridge has each later channel to another process end with a failure there, and not with a plain close, if this process
// ends without closing it.
func ActAsBridge() { processHub.ActAsBridge() }

// PeerPID returns the id of the process that connected, for a port that a [PortServer] has handed out, or of the process that
// listened, for one from [Dom.Connect]. The system vouches for it, as of the moment of connecting. It is -1 for any other
// port, for one that has been to another process since, and once this one is closed or detached.
func (p *MessagePort) PeerPID() int64 { return int64(p.peerProcess().PID) }

// PeerUID returns the effective user id of the process that [MessagePort.PeerPID] names, or -1.
func (p *MessagePort) PeerUID() int64 { return int64(p.peerProcess().UID) }

func (p *MessagePort) peerProcess() transport.Peer {
	if p.state == portOpen && p.end() != nil {
		if peer, known := p.end().Label().(transport.Peer); known {
			return peer
		}
	}
	return transport.Peer{PID: -1, UID: -1}
}
