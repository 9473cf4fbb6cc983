package core

import (
	"bytes"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"niso/core/internal/link"
	"niso/core/internal/sys"
)

var (
	onlySockets    = link.RingRules{Busy: 1 << 40, Period: time.Hour}
	eagerRings     = link.RingRules{Busy: 0, Period: time.Hour}
	switchingRings = link.RingRules{Busy: 0, Period: 200 * time.Microsecond}
)

// useRules comes before the test's scope is made.
func useRules(t *testing.T, rules link.RingRules) {
	before := link.Rules
	link.Rules = rules
	t.Cleanup(func() { link.Rules = before })
}

// overRings returns a channel that has a ring each way, and nothing on its way.
func (s *scope) overRings() (near, far *MessagePort) {
	if !sys.HasSeals {
		s.t.Skip("this back end has no rings")
	}
	near, far = s.overSocket()
	s.earnRing(near, far)
	s.earnRing(far, near)
	return near, far
}

func (s *scope) earnRing(from, to *MessagePort) {
	for !link.Of(from.end()).WritesToRing() {
		s.send(from, "")
		s.release(s.next(to))
	}
	awaitNothingBuffered(from)
}

// endPeriods lets so many pass in every hub.
func (s *scope) endPeriods(count int) {
	for range count {
		for _, hub := range append(s.otherHubs, processHub) {
			hub.SweepRings()
		}
	}
}

func (s *scope) requireCrosses(from, to *MessagePort, message []byte) {
	s.t.Helper()
	require.NoError(s.t, from.Send(message))
	event := s.next(to)
	require.True(s.t, bytes.Equal(message, event.Data()), "a message of %d bytes is damaged", len(message))
	s.release(event)
}
