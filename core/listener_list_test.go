package core

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"niso/core/internal/listeners"

	"github.com/stretchr/testify/require"
)

// The list grows well past the length at which it gets an index, and shrinks to nothing, several times over.
func TestALongListOfListenersActsAsAShortOneDoes(t *testing.T) {
	type entry struct {
		listener  int
		eventType string
		once      bool
	}
	s, random := countedScope(t), rand.New(rand.NewPCG(1, 2))
	target := keep(s, s.NewEventTarget())
	var got journal
	added := make([]EventListener, 5*listeners.MaxUnindexed)
	for i := range added {
		added[i] = &probe{onCall: func() { got.add(strconv.Itoa(i)) }}
	}
	var model []entry
	for step := range 20_000 {
		e := entry{random.IntN(len(added)), []string{"ping", "pong"}[random.IntN(2)], random.IntN(4) == 0}
		isSame := func(other entry) bool { return other.listener == e.listener && other.eventType == e.eventType }
		isOfType := func(other entry) bool { return other.eventType == e.eventType }
		switch isGrowing := step/1000%2 == 0; {
		case random.IntN(10) == 0:
			var want journal
			for _, other := range model {
				if isOfType(other) {
					want.add(strconv.Itoa(other.listener))
				}
			}
			require.EqualValues(t, len(want), target.ListenerCount(e.eventType))
			got = nil
			_, err := target.DispatchEvent(s.NewEvent(e.eventType, EventInit{}))
			require.NoError(t, err)
			require.Equal(t, want, got)
			model = slices.DeleteFunc(model, func(other entry) bool { return other.once && isOfType(other) })
		case random.IntN(500) == 0:
			target.RemoveAllListeners(e.eventType)
			model = slices.DeleteFunc(model, isOfType)
		case isGrowing && random.IntN(4) > 0:
			target.AddEventListener(e.eventType, added[e.listener], AddEventListenerOptions{Once: e.once})
			if !slices.ContainsFunc(model, isSame) {
				model = append(model, e)
			}
		default:
			target.RemoveEventListener(e.eventType, added[e.listener], EventListenerOptions{})
			model = slices.DeleteFunc(model, isSame)
		}
		if len(model) > listeners.MaxUnindexed {
			require.True(t, target.list.IsIndexed(), "a long list would be searched")
		}
	}
}
