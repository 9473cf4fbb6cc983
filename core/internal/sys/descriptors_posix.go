//go:build unix && (!linux || niso_portable)

package sys

import "syscall"

// FreeDescriptors counts the numbers below the limit that are not in use, until it has found enough.
//
// It opens nothing, so it cannot take the last descriptor from another thread. It starts with the highest, which the
// system gives out last. On macOS, poll would not tell: it reports nothing about a descriptor that is watched for nothing.
func FreeDescriptors(limit, enough int) (free int) {
	for fd := limit - 1; fd >= 0 && free < enough; fd-- {
		_, err := syscall.GetsockoptInt(fd, syscall.SOL_SOCKET, syscall.SO_TYPE)
		if IsNotOpen(err) {
			free++
		}
	}
	return free
}

// Duplicate returns a descriptor of niso's own for the same open file. It is never one of the three standard ones.
func Duplicate(fd int) (int, error) {
	return own(func() (int, error) {
		syscall.ForkLock.RLock()
		defer syscall.ForkLock.RUnlock()
		return duplicateAboveStandard(fd)
	})
}

func duplicateAboveStandard(fd int) (int, error) {
	duplicate, err := syscall.Dup(fd)
	if err != nil {
		return -1, err
	}
	if duplicate <= syscall.Stderr {
		defer func() { _ = syscall.Close(duplicate) }()
		return duplicateAboveStandard(fd)
	}
	syscall.CloseOnExec(duplicate)
	return duplicate, nil
}

// openOne returns a new descriptor that does not block, and that is closed on exec. macOS cannot open one in that state, so
// the lock keeps a Go program from starting a child in between.
func openOne(open func() (int, error)) (int, error) {
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	fd, err := open()
	if err == nil {
		prepareSocket(fd)
	}
	return fd, err
}

// openPair is openOne for two.
func openPair(open func() ([2]int, error)) ([2]int, error) {
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	pair, err := open()
	if err == nil {
		prepareSocket(pair[0])
		prepareSocket(pair[1])
	}
	return pair, err
}
