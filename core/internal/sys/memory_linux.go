package sys

import (
	"errors"
	"runtime"
	"syscall"
	"unsafe"
)

// Package syscall has none of these.
const (
	memfdCloseOnExec  = 1
	memfdAllowSealing = 2
	addSeals          = 1033
	getSeals          = 1034
	sealSeal          = 1
	sealShrink        = 2
	sealGrow          = 4
	tmpfsMagic        = 0x01021994
)

func memfdCreateCall() uintptr {
	if runtime.GOARCH == "amd64" {
		return 319
	}
	return 279 // the number on every architecture with the generic table, such as arm64
}

var errFileSizeLimit = errors.New("it is above the process's limit on the size of a file")

// NewSharedMemory returns the descriptor of zeroed memory whose size nobody can change. The name shows in /proc.
func NewSharedMemory(name string, size int) (int, error) {
	// Passing this limit would raise SIGXFSZ, which ends the process.
	var limit syscall.Rlimit
	err := syscall.Getrlimit(syscall.RLIMIT_FSIZE, &limit)
	if err == nil && uint64(size) > limit.Cur {
		return -1, errFileSizeLimit
	}
	text := append([]byte(name), 0)
	fd, err := openOwned(func() (uintptr, uintptr, syscall.Errno) {
		return syscall.RawSyscall(memfdCreateCall(), uintptr(unsafe.Pointer(&text[0])), memfdCloseOnExec|memfdAllowSealing, 0)
	})
	if err != nil {
		return -1, err
	}
	err = syscall.Ftruncate(fd, int64(size))
	if err == nil {
		_, err = fileControl(fd, addSeals, sealSeal|sealShrink|sealGrow)
	}
	if err != nil {
		Close(fd)
		return -1, err
	}
	return fd, nil
}

// Allocate gives shared memory its pages now. A system that does not overcommit would refuse them later with SIGBUS.
func Allocate(fd, size int) error { return syscall.Fallocate(fd, 0, 0, int64(size)) }

// IsDenied reports whether the system refuses a call as a matter of policy, so that asking again is of no use.
func IsDenied(err error) bool {
	return errors.Is(err, syscall.EPERM) || errors.Is(err, syscall.EACCES) || errors.Is(err, syscall.ENOSYS)
}

// CheckSharedMemory returns the size of what another process has sent as shared memory, and a number that no other has.
// Its error is worded to follow "shared memory that".
//
// Touching a mapping raises SIGBUS if its file has shrunk, or if it has huge pages and those have run out.
func CheckSharedMemory(fd int) (size int, identity uint64, _ error) {
	seals, err := fileControl(fd, getSeals, 0)
	if err != nil || seals&sealShrink == 0 {
		return 0, 0, errors.New("is not sealed against shrinking")
	}
	var system syscall.Statfs_t
	var file syscall.Stat_t
	if syscall.Fstatfs(fd, &system) != nil || system.Type != tmpfsMagic || syscall.Fstat(fd, &file) != nil {
		return 0, 0, errors.New("is not of ordinary pages")
	}
	return int(file.Size), file.Ino, nil
}

func fileControl(fd int, command, argument uintptr) (uintptr, error) {
	result, _, errno := syscall.RawSyscall(syscall.SYS_FCNTL, uintptr(fd), command, argument)
	if errno != 0 {
		return 0, errno
	}
	return result, nil
}

// Map returns the first bytes of shared memory, to read and write. They stay until [Unmap], also without the descriptor.
func Map(fd, size int) ([]byte, error) {
	if size == 0 {
		return []byte{}, nil
	}
	return syscall.Mmap(fd, 0, size, syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_SHARED)
}

// KeepFromChildren leaves a mapping out of the child of a fork, which would keep the memory in use.
func KeepFromChildren(mapping []byte) { _ = syscall.Madvise(mapping, syscall.MADV_DONTFORK) }

// Unmap ends what [Map] returned.
func Unmap(mapping []byte) {
	if len(mapping) > 0 {
		_ = syscall.Munmap(mapping)
	}
}

// Duplicate returns a descriptor of niso's own for the same open file. It is never one of the three standard ones.
func Duplicate(fd int) (int, error) {
	return openOwned(func() (uintptr, uintptr, syscall.Errno) {
		return syscall.RawSyscall(syscall.SYS_FCNTL, uintptr(fd), syscall.F_DUPFD_CLOEXEC, 3)
	})
}

// IsNotOpen reports whether a call failed because its descriptor is not open.
func IsNotOpen(err error) bool { return errors.Is(err, syscall.EBADF) }

// openOwned makes a system call that returns a descriptor, which it adds to [Owned].
func openOwned(call func() (uintptr, uintptr, syscall.Errno)) (int, error) {
	Owned.beginChange()
	defer Owned.endChange()
	fd, _, errno := call()
	if errno != 0 {
		return -1, errno
	}
	Owned.add(int(fd))
	return int(fd), nil
}
