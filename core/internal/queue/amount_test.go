package queue

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestPlainMessagesCountForTheirWeightAlone(t *testing.T) {
	for _, size := range []int{0, 1, 9, 100, MaxPacked, MaxPacked + 1, 1<<16 + 1} {
		e := NewEnd()
		for count := uint64(1); count*Weight(size) < 1<<20; count++ {
			e.AddCopy(make([]byte, size), nil, nil)
			require.Equal(t, count*Weight(size), e.Amount(), "size %d", size)
		}
		e.Shut()
	}
}

func TestMessagesThatTakeFarMoreThanTheirWeightCountForHalfTheirMemory(t *testing.T) {
	e := NewEnd()
	defer e.Shut()
	for i := range 10_000 {
		e.AddCopy(nil, i%2, nil) // no two in a row share an envelope, and so a block
	}
	assert.Greater(t, e.Memory(), 10_000*minPackedBlock)
	assert.EqualValues(t, (e.Memory()-memoryAllowance)/2, e.Amount())
}

func TestAnEmptiedQueueIsChargedNothing(t *testing.T) {
	in := new(Inbox)
	in.Init(nil)
	readers := [2]Reader{{End: NewEnd()}, {End: NewEnd()}}
	for i := range readers {
		readers[i].End.SetHome(in)
		readers[i].Attach(false)
	}
	for i := range 3000 {
		readers[i%2].End.AddCopy(make([]byte, i), nil, nil)
	}
	for i := range readers {
		e := readers[i].End
		for e.HasMessage() {
			var m Message
			e.Take(&m)
			m.Block.Release()
		}
		assert.Zero(t, e.Memory())
		assert.Zero(t, e.Amount())
	}
}
