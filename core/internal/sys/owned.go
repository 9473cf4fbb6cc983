package sys

import "sync/atomic"

// A DescriptorSet has a bit for each descriptor below the kernel's usual ceiling. C reads it too.
type DescriptorSet struct {
	usedWords atomic.Uint64
	words     [1 << 14]atomic.Uint64
}

// Owned has niso's sockets. The child of a fork closes them, or their peers would not see the parent die.
var Owned DescriptorSet

// Has reports whether the descriptor is in the set.
func (s *DescriptorSet) Has(fd int) bool {
	return fd >= 0 && fd/64 < len(s.words) && s.words[fd/64].Load()&(1<<(fd%64)) != 0
}

func (s *DescriptorSet) add(fd int) {
	if fd/64 >= len(s.words) {
		return
	}
	s.words[fd/64].Or(1 << (fd % 64))
	for used := s.usedWords.Load(); used <= uint64(fd/64); used = s.usedWords.Load() {
		s.usedWords.CompareAndSwap(used, uint64(fd/64)+1)
	}
}

func (s *DescriptorSet) remove(fd int) {
	if fd/64 < len(s.words) {
		s.words[fd/64].And(^uint64(1 << (fd % 64)))
	}
}
