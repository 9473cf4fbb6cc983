//go:build unix

package sys

import (
	"errors"
	"math"
	"syscall"
)

// DescriptorLimit returns how many descriptors the process may have open.
func DescriptorLimit() int {
	var limit syscall.Rlimit
	err := syscall.Getrlimit(syscall.RLIMIT_NOFILE, &limit)
	if err != nil {
		return math.MaxInt32
	}
	return int(min(limit.Cur, math.MaxInt32))
}

// own adds the descriptor that open returns to [Owned].
func own(open func() (int, error)) (int, error) {
	Owned.beginChange()
	defer Owned.endChange()
	fd, err := open()
	if err != nil {
		return -1, err
	}
	Owned.add(fd)
	return fd, nil
}

// Close frees a descriptor of niso's.
func Close(fd int) {
	Owned.beginChange()
	defer Owned.endChange()
	Owned.remove(fd)
	_ = syscall.Close(fd)
}

// IsNotOpen reports whether a call failed because its descriptor is not open.
func IsNotOpen(err error) bool { return errors.Is(err, syscall.EBADF) }
