package core

import (
	"math/rand/v2"
	"runtime"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// A polledDom is a dom beside what its descriptor should show.
type polledDom struct {
	*scope
	near              *MessagePort
	hasTask, isForced bool
	added             map[*polledDom]uintptr
}

func newPolledDom(t *testing.T) *polledDom {
	s := countedScope(t)
	near, far := s.channel()
	record(far)
	return &polledDom{scope: s, near: near, added: map[*polledDom]uintptr{}}
}

func (d *polledDom) reaches(other *polledDom) bool {
	for inner := range d.added {
		if inner.reaches(other) {
			return true
		}
	}
	return d == other
}

func (d *polledDom) readyKeys() (keys []uintptr) {
	for inner, key := range d.added {
		if inner.isReady() {
			keys = append(keys, key)
		}
	}
	return keys
}

func (d *polledDom) isReady() bool { return d.hasTask || d.isForced || len(d.readyKeys()) > 0 }

func TestDescriptorsThatStandForOtherDomsAgreeWithAModel(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var doms [6]*polledDom
	for i := range doms {
		doms[i] = newPolledDom(t)
	}
	for step := range uintptr(3000) {
		d, other := doms[random.IntN(len(doms))], doms[random.IntN(len(doms))]
		switch random.IntN(8) {
		case 0:
			d.send(d.near, "task")
			d.hasTask = true
		case 1, 2, 3:
			d.drain()
			d.hasTask = false
		case 4:
			d.isForced = random.IntN(4) == 0
			d.ForceFD(d.isForced)
		case 5:
			d.RemoveFromFD(other.Dom)
			delete(d.added, other)
		default:
			err := d.AddToFD(other.Dom, step+1)
			require.Equal(t, other.reaches(d), err != nil, err)
			if err == nil {
				d.added[other] = step + 1
			}
		}
		for _, d := range doms {
			require.Equal(t, d.isReady(), d.readable(), "at step %d", step)
			var named []uintptr
			for range d.readyKeys() {
				named = append(named, d.NextReady())
			}
			require.ElementsMatch(t, d.readyKeys(), named)
			require.Equal(t, len(named) == 0, d.NextReady() == 0)
		}
	}
}

func TestAFreedDomLeavesTheDescriptorsThatItWasIn(t *testing.T) {
	outer, inner := newPolledDom(t), newPolledDom(t)
	middle := NewDom(Options{})
	require.NoError(t, outer.AddToFD(middle, 1))
	require.NoError(t, middle.AddToFD(inner.Dom, 2))
	inner.send(inner.near, "task")
	require.True(t, outer.readable())
	require.NoError(t, middle.Free())
	assert.False(t, outer.readable())
	assert.Zero(t, outer.NextReady())
	assert.ErrorIs(t, outer.AddToFD(middle, 1), ErrFreed)
	assert.NoError(t, inner.AddToFD(outer.Dom, 3))
}

func TestSendersOnOtherGoroutinesMakeASharedDescriptorReadable(t *testing.T) {
	const senders, messages = 4, 2000
	loop := countedScope(t)
	var doms []*scope
	var journals []*journal
	var sending sync.WaitGroup
	for i := range senders {
		s, sender := countedScope(t), countedScope(t)
		near, far := sender.channelTo(s)
		doms, journals = append(doms, s), append(journals, record(far))
		require.NoError(t, loop.AddToFD(s.Dom, uintptr(i+1)))
		sending.Go(func() {
			for range messages {
				assert.NoError(t, near.Send(nil))
			}
		})
	}
	for heard := 0; heard < senders*messages; runtime.Gosched() {
		if loop.readable() {
			i := loop.NextReady() - 1
			heard -= len(*journals[i])
			doms[i].drain()
			heard += len(*journals[i])
		}
	}
	sending.Wait()
}
