package core

import (
	"strconv"
	"strings"

	"niso/core/internal/sys"
)

// DescribeFD returns the value that NISO_PARENT_FD should have in a child that inherits fd under the number childFD.
func (d *Dom) DescribeFD(fd, childFD int32) (string, error) {
	inode := sys.SocketInode(int(fd))
	if inode == 0 {
		return "", TypeError.Errorf("descriptor %d is not a socket", fd)
	}
	return strconv.Itoa(int(childFD)) + ":" + strconv.FormatUint(inode, 10), nil
}

// FromParent is [Dom.FromFD] for the value of NISO_PARENT_FD. It returns nil if that is empty, or was meant for
// another process: a grandchild inherits the variable, and may have a socket of its own under that number.
func (d *Dom) FromParent(value string) (*MessagePort, error) {
	if value == "" {
		return nil, nil //nolint:nilnil // having no parent is no failure
	}
	number, identity, identified := strings.Cut(value, ":")
	fd, badNumber := strconv.ParseUint(number, 10, 31)
	inode, badInode := strconv.ParseUint(identity, 10, 64)
	switch {
	case badNumber != nil || identified && badInode != nil:
		return nil, TypeError.Errorf("NISO_PARENT_FD is %.100q, but must be a descriptor's number, or that, a colon and its inode", value)
	case identified && sys.SocketInode(int(fd)) != inode:
		return nil, nil //nolint:nilnil // as above
	}
	port, err := d.FromFD(int32(fd))
	if status, cause := Explain(err); err != nil {
		return nil, status.Errorf("NISO_PARENT_FD is %q, and %s", value, cause)
	}
	return port, nil
}
