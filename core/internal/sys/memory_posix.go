//go:build unix && (!linux || niso_portable)

package sys

import (
	"cmp"
	"errors"
	"math/rand/v2"
	"strconv"
	"syscall"
)

// SharedMemorySource names what [NewSharedMemory] needs the system to allow.
const SharedMemorySource = "a temporary file"

// NewSharedMemory returns the descriptor of zeroed memory. That is a file which has lost its name. What shm_open makes would not
// do, since macOS rounds its size and gives it no inode.
func NewSharedMemory(name string, size int) (int, error) {
	if err := checkFileSize(size); err != nil {
		return -1, err
	}
	folder, _ := syscall.Getenv("TMPDIR")
	folder = cmp.Or(folder, "/tmp")
	path := folder + "/" + name + "-" + strconv.FormatUint(rand.Uint64(), 16)
	fd, err := own(func() (int, error) {
		return syscall.Open(path, syscall.O_RDWR|syscall.O_CREAT|syscall.O_EXCL|syscall.O_CLOEXEC, 0o600)
	})
	if err != nil {
		return -1, folderError{folder, err}
	}
	err = cmp.Or(syscall.Unlink(path), syscall.Ftruncate(fd, int64(size)))
	if err != nil {
		Close(fd)
		return -1, err
	}
	return fd, nil
}

type folderError struct {
	folder string
	cause  error
}

func (e folderError) Error() string {
	return "no file can be made in the temporary folder " + e.folder + ": " + e.cause.Error()
}

func (e folderError) Unwrap() error { return e.cause }

// CheckSharedMemory returns the size of what another process has sent as shared memory. Its error is worded to follow
// "shared memory that".
//
// Nothing keeps a file from shrinking, after which touching its mapping raises SIGBUS. So it has to be of this process's user,
// who could end the process anyway.
func CheckSharedMemory(fd int) (size int, _ error) {
	var file syscall.Stat_t
	if syscall.Fstat(fd, &file) != nil || file.Mode&syscall.S_IFMT != syscall.S_IFREG || file.Nlink != 0 {
		return 0, errors.New("is not a file without a name")
	}
	if int(file.Uid) != User() {
		return 0, errors.New("belongs to another user, who could shrink it")
	}
	return int(file.Size), nil
}
