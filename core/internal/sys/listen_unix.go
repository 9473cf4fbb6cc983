//go:build unix

package sys

import (
	"errors"
	"syscall"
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
	return fileID{uint64(status.Dev), status.Ino}, ok //nolint:unconvert // the type of Dev differs between systems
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

func openSocket(kind int) (int, error) {
	return own(func() (int, error) { return newSocket(kind) })
}

// Listen binds a path, or an abstract name if that starts with "@". It replaces a socket file that nobody listens on.
func Listen(path string, anyUser bool) (*Listener, error) {
	fd, err := openSocket(syscall.SOCK_STREAM)
	if err != nil {
		return nil, err
	}
	l := &Listener{FD: fd}
	err = l.bind(path, anyUser)
	if err == nil {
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
	_ = syscall.Fchmod(l.FD, 0o600) // Linux makes the file with the socket's mode
	address := &syscall.SockaddrUnix{Name: path}
	err := syscall.Bind(l.FD, address)
	if path[0] == '@' {
		return err
	}
	if errors.Is(err, ErrInUse) && IsAbandoned(path) {
		err = l.replace(address)
	}
	if err != nil {
		return err
	}
	l.path = path
	if path[0] != '/' {
		directory, _ := syscall.Getwd()
		l.path = directory + "/" + path
	}
	l.file, _ = socketFile(path)
	if anyUser {
		return syscall.Chmod(path, 0o666)
	}
	_ = syscall.Chmod(path, 0o600) // for the other systems, before anybody can connect. A server checks its clients' user too
	return nil
}

// TakeoverLock returns the name of the file that is locked while a socket file is being replaced.
func TakeoverLock(path string) string { return path + ".niso-lock" }

// replace binds in place of an abandoned socket file. Looking at a file and removing it are two steps, between which
// another server could put its own there. So both happen under a lock, and a server that finds that taken has lost.
func (l *Listener) replace(address *syscall.SockaddrUnix) error {
	lockPath := TakeoverLock(address.Name)
	lock, err := openFile(lockPath, orMake)
	if err != nil {
		return err
	}
	defer Close(lock)
	err = syscall.Flock(lock, syscall.LOCK_EX|syscall.LOCK_NB)
	if errors.Is(err, syscall.EWOULDBLOCK) || !isAt(lock, lockPath) { // its last holder may have just removed it
		return ErrInUse
	}
	defer func() { _ = syscall.Unlink(lockPath) }()
	if err != nil {
		return err
	}
	if IsAbandoned(address.Name) {
		_ = syscall.Unlink(address.Name) // if this fails, so does the bind
	}
	return syscall.Bind(l.FD, address)
}

// isAt reports whether an open file is the one at the path.
func isAt(fd int, path string) bool {
	var open, named syscall.Stat_t
	return syscall.Fstat(fd, &open) == nil && syscall.Lstat(path, &named) == nil && open.Dev == named.Dev && open.Ino == named.Ino
}

// IsAbandoned reports whether the path is a socket file that nobody has open. It probes with a datagram socket, which a live
// listener refuses as the wrong type and never sees.
func IsAbandoned(path string) bool {
	if !IsSocketFile(path) {
		return false
	}
	probe, err := openSocket(syscall.SOCK_DGRAM)
	if err != nil {
		return false
	}
	defer Close(probe)
	return errors.Is(syscall.Connect(probe, &syscall.SockaddrUnix{Name: path}), ErrRefused)
}

// Accept returns the next connection.
func (l *Listener) Accept() (int, error) {
	fd, err := own(func() (int, error) { return accept(l.FD) })
	return fd, classify(err)
}

// Unlink removes the file, unless another has taken its place.
func (l *Listener) Unlink() {
	if file, ok := socketFile(l.path); ok && file == l.file {
		_ = syscall.Unlink(l.path)
	}
}

// Connect returns a socket that is connected to a listener. It does not wait for that to accept.
func Connect(path string) (int, error) {
	fd, err := openSocket(syscall.SOCK_STREAM)
	if err != nil {
		return -1, err
	}
	err = syscall.Connect(fd, &syscall.SockaddrUnix{Name: path})
	if err != nil {
		Close(fd)
		return -1, classify(err)
	}
	return fd, nil
}
