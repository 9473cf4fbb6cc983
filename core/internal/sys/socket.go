package sys

import (
	"errors"
	"syscall"
)

// MaxPath is the most bytes that the path of a socket can have.
const MaxPath = len(syscall.RawSockaddrUnix{}.Path) - 1

// Limits of one [Send].
const (
	MaxDescriptors = 253
	MaxPieces      = 64
)

// What a socket call can say besides an error of the system's.
var (
	// ErrAgain means that the call would have had to wait.
	ErrAgain = errors.New("the socket is not ready")
	// ErrShortage means that the process or the system is out of descriptors or buffers for now.
	ErrShortage = errors.New("out of descriptors")
)

// The failures of [Listen] and [Connect] that callers tell apart, with [errors.Is].
var (
	ErrInUse     error = syscall.EADDRINUSE
	ErrNoFile    error = syscall.ENOENT
	ErrNoFolder  error = syscall.ENOTDIR
	ErrRefused   error = syscall.ECONNREFUSED
	ErrForbidden error = syscall.EACCES
	ErrReadOnly  error = syscall.EROFS
)

func classify(err error) error {
	switch errno, _ := err.(syscall.Errno); errno { //nolint:errorlint // package syscall never wraps
	case syscall.EAGAIN, syscall.EINTR:
		return ErrAgain
	case syscall.EMFILE, syscall.ENFILE, syscall.ETOOMANYREFS, syscall.ENOBUFS, syscall.ENOMEM:
		return ErrShortage
	}
	return err
}

// IsShortage reports whether a call failed for lack of descriptors or buffers.
func IsShortage(err error) bool { return errors.Is(classify(err), ErrShortage) }

// User returns the user that this process runs as.
func User() int { return syscall.Geteuid() }
