//go:build unix

package niso

import (
	"fmt"
	"os"
	"syscall"

	"niso/core"
)

func openFile(descriptor *core.Descriptor) (*os.File, error) {
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	fd, err := syscall.Dup(descriptor.FD())
	if err != nil {
		return nil, fmt.Errorf("is a file that cannot be opened: %w", err)
	}
	syscall.CloseOnExec(fd)
	return os.NewFile(uintptr(fd), "received file"), nil
}
