package sys

import (
	"sync/atomic"
	"time"
	"unsafe"
)

// A DescriptorSet has a bit for each descriptor below the kernel's usual ceiling. C reads it too.
type DescriptorSet struct {
	usedWords atomic.Uint64
	words     [1 << 14]atomic.Uint64
	changes   atomic.Uint32 // system calls in progress that open or close a descriptor, and have yet to update the words
	forks     atomic.Uint32 // in progress
}

// C takes the set for an array of 64-bit words, of which the first says how many of the others are in use.
var (
	_ [0]byte         = [unsafe.Offsetof(DescriptorSet{}.usedWords)]byte{}
	_ [8]byte         = [unsafe.Offsetof(DescriptorSet{}.words)]byte{}
	_ [8 + 8<<14]byte = [unsafe.Offsetof(DescriptorSet{}.changes)]byte{}
)

// Owned has niso's sockets, and the descriptors that it holds for messages. The child of a fork closes them, or their peers would not see the parent die.
var Owned DescriptorSet

// beginChange keeps the host from forking until endChange, so that a child finds each of niso's descriptors in the set, and no other.
func (s *DescriptorSet) beginChange() {
	for {
		s.changes.Add(1)
		forks := s.forks.Load()
		if forks == 0 {
			return
		}
		s.endChange()
		sleepInGo(&s.forks, forks, 100*time.Microsecond)
	}
}

func (s *DescriptorSet) endChange() { s.changes.Add(^uint32(0)) }

// GiveUp makes a descriptor of niso's the host's.
func GiveUp(fd int) { Owned.remove(fd) }

// CloseAll is [Close] for each.
func CloseAll(descriptors []int) {
	for _, fd := range descriptors {
		Close(fd)
	}
}

// Has reports whether the descriptor is in the set.
func (s *DescriptorSet) Has(fd int) bool {
	return fd >= 0 && fd/64 < len(s.words) && s.words[fd/64].Load()&(1<<(fd%64)) != 0
}

// add reports whether the descriptor was not in the set before.
func (s *DescriptorSet) add(fd int) (isNew bool) {
	if fd/64 >= len(s.words) {
		return true
	}
	bit := uint64(1) << (fd % 64)
	before := s.words[fd/64].Or(bit)
	for used := s.usedWords.Load(); used <= uint64(fd/64); used = s.usedWords.Load() {
		s.usedWords.CompareAndSwap(used, uint64(fd/64)+1)
	}
	return before&bit == 0
}

func (s *DescriptorSet) remove(fd int) {
	if fd/64 < len(s.words) {
		s.words[fd/64].And(^uint64(1 << (fd % 64)))
	}
}
