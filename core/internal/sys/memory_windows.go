package sys

import (
	"errors"
	"syscall"
	"unsafe"
)

// SharedMemorySource names what [NewSharedMemory] needs the system to allow.
const SharedMemorySource = "CreateFileMapping"

// NewSharedMemory returns the handle of zeroed memory. The system sets it aside at once, in memory or the paging file.
func NewSharedMemory(_ string, size int) (int, error) {
	size = max(size, 1) // Windows has no empty section
	section, err := syscall.CreateFileMapping(syscall.InvalidHandle, nil, syscall.PAGE_READWRITE, uint32(size>>32), uint32(size), nil)
	if err != nil {
		return -1, err
	}
	return int(section), nil
}

// IsDenied reports whether the system refuses a call as a matter of policy, so that asking again is of no use.
func IsDenied(err error) bool { return errors.Is(err, syscall.ERROR_ACCESS_DENIED) }

// MemoryIdentity returns a number that no other memory has. The handle will do, since memory never leaves its process.
func MemoryIdentity(fd int) uint64 { return uint64(fd) }

// Map returns the first bytes of shared memory, to read and write. They stay until [Unmap], also without the handle.
func Map(fd, size int) ([]byte, error) {
	if size == 0 {
		return []byte{}, nil
	}
	address, err := syscall.MapViewOfFile(syscall.Handle(fd), syscall.FILE_MAP_WRITE, 0, 0, uintptr(size))
	if err != nil {
		return nil, err
	}
	return unsafe.Slice(*(**byte)(unsafe.Pointer(&address)), size), nil
}

// Unmap ends what [Map] returned.
func Unmap(mapping []byte) {
	if len(mapping) > 0 {
		_ = syscall.UnmapViewOfFile(uintptr(unsafe.Pointer(&mapping[0])))
	}
}
