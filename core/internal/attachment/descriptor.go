package attachment

import (
	"niso/core/internal/status"
	"niso/core/internal/sys"
)

// A Descriptor is an open file, socket or the like, which can travel to any thread or process.
type Descriptor struct {
	counted
	fd int
}

// NewDescriptor returns a hold on a duplicate of the descriptor, which stays the caller's.
func NewDescriptor(fd int) (*Descriptor, error) {
	own, err := sys.Duplicate(fd)
	switch {
	case sys.IsNotOpen(err):
		return nil, status.TypeError.Errorf("descriptor %d is not open", fd)
	case err != nil:
		return nil, status.QuotaExceededError.Errorf("the system refused a duplicate of descriptor %d: %v", fd, err)
	}
	return AdoptDescriptor(own), nil
}

// AdoptDescriptor takes over a descriptor of niso's own.
func AdoptDescriptor(fd int) *Descriptor {
	d := &Descriptor{fd: fd}
	register(d, func() { sys.Close(fd) })
	return d
}

// FD lends the descriptor for as long as the caller has a hold. Do not close it: duplicate it to own one.
func (d *Descriptor) FD() int { return d.lend(d.fd) }

// lend returns -1 once the number may be another file's.
func (c *counted) lend(fd int) int {
	if c.isFreed() {
		return -1
	}
	return fd
}
