//go:build unix

package sys

import (
	"errors"
	"syscall"
)

// MakeFolder makes one that only this user can enter.
func MakeFolder(path string) error {
	err := syscall.Mkdir(path, 0o700)
	if err != nil {
		return err
	}
	return syscall.Chmod(path, 0o700) // the umask may have taken the user's own rights
}

// IsPrivateFolder reports whether the path is a folder, and no link to one, that is this user's alone.
func IsPrivateFolder(path string) bool {
	var status syscall.Stat_t
	return syscall.Lstat(path, &status) == nil && status.Mode&(syscall.S_IFMT|0o077) == syscall.S_IFDIR && int(status.Uid) == User()
}

// Exists reports whether anything is at the path.
func Exists(path string) bool {
	var status syscall.Stat_t
	return syscall.Lstat(path, &status) == nil
}

// orMake has [openFile] make a file that is missing, and follow no link.
const orMake = syscall.O_RDWR | syscall.O_CREAT | syscall.O_NOFOLLOW

// openFile makes the file one of niso's descriptors, since a forked child that kept it would keep its lock.
func openFile(path string, flags int) (int, error) {
	return own(func() (int, error) { return syscall.Open(path, flags|syscall.O_CLOEXEC|syscall.O_NONBLOCK, 0o600) })
}

// List returns the names in a folder.
func List(path string) (names []string, _ error) {
	fd, err := openFile(path, syscall.O_RDONLY|syscall.O_DIRECTORY)
	if err != nil {
		return nil, err
	}
	defer Close(fd)
	buffer := make([]byte, 1<<13)
	for {
		n, err := syscall.ReadDirent(fd, buffer)
		if n <= 0 && !errors.Is(err, syscall.EINTR) {
			return names, err
		}
		_, _, names = syscall.ParseDirent(buffer[:max(n, 0)], -1, names)
	}
}

// HoldFolder takes the shared lock that keeps systemd's cleaner of old files out of a folder, until the descriptor is closed.
func HoldFolder(path string) (int, error) {
	fd, err := openFile(path, syscall.O_RDONLY|syscall.O_DIRECTORY)
	if err == nil {
		_ = syscall.Flock(fd, syscall.LOCK_SH|syscall.LOCK_NB) // nothing else relies on it
	}
	return fd, err
}

// MakeFile makes an empty file, unless there is one.
func MakeFile(path string) error {
	fd, err := openFile(path, orMake)
	if err == nil {
		Close(fd)
	}
	return err
}

// MapFile is [Map] for a file of at most one block, which it makes if there is none. It sets the last byte to zero.
func MapFile(path string, size int) ([]byte, error) {
	err := checkFileSize(size)
	if err != nil {
		return nil, err
	}
	fd, err := openFile(path, orMake)
	if err != nil {
		return nil, err
	}
	defer Close(fd)
	// A write finds a full disk now. Through the mapping, that would be a signal.
	_, err = syscall.Pwrite(fd, []byte{0}, int64(size-1))
	if err != nil {
		return nil, err
	}
	return Map(fd, size)
}

// Rename moves a file in one step.
func Rename(from, to string) error { return syscall.Rename(from, to) }

// Remove reports whether it has removed a file, or a folder that was empty.
func Remove(path string) bool { return syscall.Unlink(path) == nil || syscall.Rmdir(path) == nil }
