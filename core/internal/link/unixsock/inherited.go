package unixsock

import (
	"strconv"
	"strings"

	"niso/core/internal/status"
	"niso/core/internal/sys"
)

// CheckHosts returns an error unless the descriptor is a socket of the host's that a port can be made of.
func CheckHosts(fd int) error {
	if err := CheckSystem(); err != nil {
		return err
	}
	if sys.Owned.Has(fd) {
		return alreadyOwned(fd)
	}
	if fault := sys.CheckSocket(fd); fault != nil {
		return status.TypeError.Errorf("descriptor %d %v; a port needs a connected Unix stream socket", fd, fault)
	}
	return nil
}

// TakeOver makes a checked socket niso's own. It fails if another thread has just done so.
func TakeOver(fd int) (Conn, error) {
	taken := sys.TakeOver(fd)
	if !taken {
		return -1, alreadyOwned(fd)
	}
	return Conn(fd), nil
}

func alreadyOwned(fd int) error {
	return status.InvalidStateError.Errorf("descriptor %d is already niso's", fd)
}

// Describe returns the value of NISO_PARENT_FD for a child that inherits fd under the number childFD.
func Describe(fd, childFD int) (string, error) {
	if err := CheckSystem(); err != nil {
		return "", err
	}
	inode := sys.SocketInode(fd)
	if inode == 0 {
		return "", status.TypeError.Errorf("descriptor %d is not a socket", fd)
	}
	return strconv.Itoa(childFD) + ":" + strconv.FormatUint(inode, 10), nil
}

// FindDescribed returns the descriptor that such a value names, or -1 if it is empty, wrong, or was meant for another process.
func FindDescribed(value string) (int, error) {
	number, identity, identified := strings.Cut(value, ":")
	fd, badNumber := strconv.ParseUint(number, 10, 31)
	inode, badInode := strconv.ParseUint(identity, 10, 64)
	switch {
	case value == "":
		return -1, nil
	case !sys.HasSockets:
		return -1, CheckSystem()
	case badNumber != nil || identified && badInode != nil:
		return -1, status.TypeError.Errorf("NISO_PARENT_FD is %.100q, but must be a descriptor's number, or that, a colon and its inode", value)
	case identified && sys.SocketInode(int(fd)) != inode:
		return -1, nil
	}
	return int(fd), nil
}
