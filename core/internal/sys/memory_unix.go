//go:build unix

package sys

import (
	"errors"
	"syscall"
)

var errFileSizeLimit = errors.New("it is above the process's limit on the size of a file")

// checkFileSize keeps a file from passing the limit, which would raise SIGXFSZ and end the process.
func checkFileSize(size int) error {
	var limit syscall.Rlimit
	err := syscall.Getrlimit(syscall.RLIMIT_FSIZE, &limit)
	if err == nil && uint64(size) > uint64(limit.Cur) { //nolint:unconvert // the type of Cur differs between systems
		return errFileSizeLimit
	}
	return nil
}

// IsDenied reports whether the system refuses a call as a matter of policy, so that asking again is of no use.
func IsDenied(err error) bool {
	return errors.Is(err, syscall.EPERM) || errors.Is(err, syscall.EACCES) || errors.Is(err, syscall.ENOSYS)
}

// MemoryIdentity returns a number that is the same in every process which has the memory, and that no other memory has.
func MemoryIdentity(fd int) uint64 {
	var file syscall.Stat_t
	_ = syscall.Fstat(fd, &file)
	return file.Ino
}

// Map returns the first bytes of shared memory, to read and write. They stay until [Unmap], also without the descriptor.
func Map(fd, size int) ([]byte, error) {
	if size == 0 {
		return []byte{}, nil
	}
	return syscall.Mmap(fd, 0, size, syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_SHARED)
}

// Unmap ends what [Map] returned.
func Unmap(mapping []byte) {
	if len(mapping) > 0 {
		_ = syscall.Munmap(mapping)
	}
}
