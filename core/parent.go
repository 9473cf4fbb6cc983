package core

import "niso/core/internal/link/unixsock"

// DescribeFD returns the value that NISO_PARENT_FD should have in a child that inherits fd under the number childFD.
func (d *Dom) DescribeFD(fd, childFD int32) (string, error) {
	return unixsock.Describe(int(fd), int(childFD))
}

// FromParent is [Dom.FromFD] for the value of NISO_PARENT_FD. It returns nil if that is empty, or was meant for
// another process: a grandchild inherits the variable, and may have a socket of its own under that number. The parent
// sees this process end even if a program that it started before this call has inherited the socket.
func (d *Dom) FromParent(value string) (*MessagePort, error) {
	fd, err := unixsock.FindDescribed(value)
	if fd < 0 {
		return nil, err
	}
	port, err := d.takeOver(int32(fd), true)
	if status, cause := Explain(err); err != nil {
		return nil, status.Errorf("NISO_PARENT_FD is %q, and %s", value, cause)
	}
	return port, nil
}
