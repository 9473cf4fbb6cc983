package sys

import "syscall"

// A Beacon is an event that is signalled while it is on, however many have waited for it.
type Beacon struct{ event uintptr }

// NewBeacon returns a beacon that is off, and that child processes do not inherit.
func NewBeacon() (*Beacon, error) {
	const manualReset = 1
	event, _, err := createEvent.Call(0, manualReset, 0, 0)
	if event == 0 {
		return nil, err
	}
	return &Beacon{event}, nil
}

// FD returns the handle to wait for.
func (b *Beacon) FD() int { return int(b.event) }

// Set turns the beacon on or off. It never blocks.
func (b *Beacon) Set(on bool) {
	change := resetEvent
	if on {
		change = setEvent
	}
	_, _, _ = change.Call(b.event)
}

// Close frees the handle.
func (b *Beacon) Close() { _ = syscall.CloseHandle(syscall.Handle(b.event)) }
