//go:build unix && (!linux || niso_portable)

package sys

import "syscall"

// A Beacon is a descriptor that polls readable while it is on. It is a pipe, which then has a byte in it.
type Beacon struct {
	reader, writer int
	isOn           bool
}

// NewBeacon returns a beacon that is off, and that child processes do not inherit.
func NewBeacon() (*Beacon, error) {
	ends, err := openPair(func() (ends [2]int, err error) {
		err = syscall.Pipe(ends[:])
		return ends, err
	})
	if err != nil {
		return nil, err
	}
	return &Beacon{reader: ends[0], writer: ends[1]}, nil
}

// FD returns the descriptor to poll.
func (b *Beacon) FD() int { return b.reader }

// Set turns the beacon on or off. It never blocks. The caller keeps two calls from overlapping.
func (b *Beacon) Set(on bool) {
	var token [1]byte
	switch {
	case on == b.isOn:
	case on:
		_, _ = syscall.Write(b.writer, token[:])
	default:
		_, _ = syscall.Read(b.reader, token[:])
	}
	b.isOn = on
}

// Close frees the descriptors.
func (b *Beacon) Close() {
	_ = syscall.Close(b.writer)
	_ = syscall.Close(b.reader)
}
