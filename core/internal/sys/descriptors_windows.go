package sys

import (
	"errors"
	"syscall"
)

// A descriptor here is the number of a handle. Windows keeps those within 32 bits.

const errInvalidHandle syscall.Errno = 6

// Duplicate returns a handle of niso's own for the same object.
func Duplicate(fd int) (int, error) {
	// Windows takes -1 and -2 for the process and the thread, and ignores the two lowest bits.
	if fd <= 0 || fd%4 != 0 {
		return -1, errInvalidHandle
	}
	process, _ := syscall.GetCurrentProcess()
	var duplicate syscall.Handle
	err := syscall.DuplicateHandle(process, syscall.Handle(fd), process, &duplicate, 0, false, syscall.DUPLICATE_SAME_ACCESS)
	if err != nil {
		return -1, err
	}
	return int(duplicate), nil
}

// Close frees a handle of niso's.
func Close(fd int) { _ = syscall.CloseHandle(syscall.Handle(fd)) }

// IsNotOpen reports whether a call failed because its handle is not open.
func IsNotOpen(err error) bool { return errors.Is(err, errInvalidHandle) }
