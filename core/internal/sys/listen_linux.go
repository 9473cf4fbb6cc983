package sys

import (
	"errors"
	"syscall"
)

// MaxPath is the most bytes that the path of a socket can have.
const MaxPath = 107

// The failures of [Listen] and [Connect] that callers tell apart, with [errors.Is].
var (
	ErrInUse     error = syscall.EADDRINUSE
	ErrNoFile    error = syscall.ENOENT
	ErrNoFolder  error = syscall.ENOTDIR
	ErrRefused   error = syscall.ECONNREFUSED
	ErrForbidden error = syscall.EACCES
	ErrReadOnly  error = syscall.EROFS
)

// A Listener is a listening socket, and its file.
type Listener struct {
	FD   int
	path string // absolute, so that a change of directory cannot lose it; empty for an abstract name
	file fileID
}

type fileID struct{ device, inode uint64 }

func socketFile(path string) (id fileID, ok bool) {
	var status syscall.Stat_t
	ok = syscall.Lstat(path, &status) == nil && status.Mode&syscall.S_IFMT == syscall.S_IFSOCK
	return fileID{status.Dev, status.Ino}, ok
}

// IsSocketFile reports whether there is a socket at the path, as opposed to another file or none.
func IsSocketFile(path string) bool {
	_, ok := socketFile(path)
	return ok
}

// SocketInode returns a number that tells the socket from every other that is open, or 0 if it is no socket.
func SocketInode(fd int) uint64 {
	var status syscall.Stat_t
	if syscall.Fstat(fd, &status) != nil || status.Mode&syscall.S_IFMT != syscall.S_IFSOCK {
		return 0
	}
	return status.Ino
}

func newSocket() (int, error) {
	fd, err := syscall.Socket(syscall.AF_UNIX, socketType|syscall.SOCK_NONBLOCK, 0)
	if err == nil {
		Owned.add(fd)
	}
	return fd, err
}

// Listen binds a path, or an abstract name if that starts with "@". It replaces a socket file that nobody listens on.
func Listen(path string, anyUser bool) (*Listener, error) {
	fd, err := newSocket()
	if err != nil {
		return nil, err
	}
	l := &Listener{FD: fd}
	if err = l.bind(path, anyUser); err == nil {
		err = syscall.Listen(fd, 4096)
	}
	if err != nil {
		l.Unlink()
		Close(fd)
		return nil, err
	}
	return l, nil
}

func (l *Listener) bind(path string, anyUser bool) error {
	_ = syscall.Fchmod(l.FD, 0o600) // the file is made with the socket's mode
	address := &syscall.SockaddrUnix{Name: path}
	err := syscall.Bind(l.FD, address)
	if path[0] == '@' {
		return err
	}
	if errors.Is(err, ErrInUse) && isAbandoned(path) && syscall.Unlink(path) == nil {
		err = syscall.Bind(l.FD, address)
	}
	if err != nil {
		return err
	}
	if l.path = path; path[0] != '/' {
		directory, _ := syscall.Getwd()
		l.path = directory + "/" + path
	}
	if l.file, _ = socketFile(path); anyUser {
		return syscall.Chmod(path, 0o666)
	}
	return nil
}

// isAbandoned probes with a datagram socket, which a live listener refuses as the wrong type and never sees.
func isAbandoned(path string) bool {
	if !IsSocketFile(path) {
		return false
	}
	probe, err := syscall.Socket(syscall.AF_UNIX, syscall.SOCK_DGRAM|syscall.SOCK_CLOEXEC, 0)
	if err != nil {
		return false
	}
	defer Close(probe)
	return errors.Is(syscall.Connect(probe, &syscall.SockaddrUnix{Name: path}), ErrRefused)
}

// Accept returns the next connection, and whether it is from the user that this process runs as.
func (l *Listener) Accept() (fd int, sameUser bool, err error) {
	if fd, _, err = syscall.Accept4(l.FD, syscall.SOCK_CLOEXEC); err != nil {
		return -1, false, classify(err)
	}
	Owned.add(fd)
	peer, err := syscall.GetsockoptUcred(fd, syscall.SOL_SOCKET, syscall.SO_PEERCRED)
	return fd, err == nil && int(peer.Uid) == syscall.Geteuid(), nil
}

// Unlink removes the file, unless another has taken its place.
func (l *Listener) Unlink() {
	if file, ok := socketFile(l.path); ok && file == l.file {
		_ = syscall.Unlink(l.path)
	}
}

// Connect returns a socket that is connected to a listener. It does not wait for that to accept.
func Connect(path string) (int, error) {
	fd, err := newSocket()
	if err != nil {
		return -1, err
	}
	if err := syscall.Connect(fd, &syscall.SockaddrUnix{Name: path}); err != nil {
		Close(fd)
		return -1, classify(err)
	}
	return fd, nil
}
