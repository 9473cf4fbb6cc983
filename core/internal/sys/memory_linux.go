//go:build !niso_portable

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

// HasSeals says whether shared memory can be kept from shrinking, so that it is safe to read whatever the other process does.
const HasSeals = true

// SharedMemorySource names what [NewSharedMemory] needs the system to allow.
const SharedMemorySource = "memfd_create"

// NewSharedMemory returns the descriptor of zeroed memory whose size nobody can change. The name shows in /proc.
func NewSharedMemory(name string, size int) (int, error) {
	if err := checkFileSize(size); err != nil {
		return -1, err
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

// CheckSharedMemory returns the size of what another process has sent as shared memory.
// Its error is worded to follow "shared memory that".
//
// Touching a mapping raises SIGBUS if its file has shrunk, or if it has huge pages and those have run out.
func CheckSharedMemory(fd int) (size int, _ error) {
	seals, err := fileControl(fd, getSeals, 0)
	if err != nil || seals&sealShrink == 0 {
		return 0, errors.New("is not sealed against shrinking")
	}
	var system syscall.Statfs_t
	var file syscall.Stat_t
	if syscall.Fstatfs(fd, &system) != nil || system.Type != tmpfsMagic || syscall.Fstat(fd, &file) != nil {
		return 0, errors.New("is not of ordinary pages")
	}
	return int(file.Size), nil
}

func fileControl(fd int, command, argument uintptr) (uintptr, error) {
	result, _, errno := syscall.RawSyscall(syscall.SYS_FCNTL, uintptr(fd), command, argument)
	if errno != 0 {
		return 0, errno
	}
	return result, nil
}

// KeepFromChildren leaves a mapping out of the child of a fork, which would keep the memory in use.
func KeepFromChildren(mapping []byte) { _ = syscall.Madvise(mapping, syscall.MADV_DONTFORK) }
