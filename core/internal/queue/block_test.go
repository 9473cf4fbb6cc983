package queue

import (
	"bytes"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEachSizeHasOneClassThatWastesAFifthAtMost(t *testing.T) {
	sizeOf := map[int]int{}
	for size := 0; size <= maxPooled; size += 1 + size/1000 {
		class, rounded := sizeClass(size)
		require.GreaterOrEqual(t, rounded, size)
		require.LessOrEqual(t, 4*rounded, 5*max(size, minPooled))
		sizeOf[class] = max(sizeOf[class], rounded)
		require.Equal(t, sizeOf[class], rounded)
		again, _ := sizeClass(rounded)
		require.Equal(t, class, again, "a released block goes back to its own pool")
	}
	assert.Len(t, sizeOf, len(pools))
}

func TestARecordsPaddingShowsNothingOfWhatItsMemoryHeld(t *testing.T) {
	b := NewBuffer(64)
	copy(b.Buffer(), bytes.Repeat([]byte{0xff}, 64))
	b.add([]byte("x"))
	assert.Equal(t, []byte("\x01\x00\x00\x00\x00\x00\x00\x00x\x00\x00\x00\x00\x00\x00\x00"), b.Bytes())
}

type owner struct{ drops int }

func (o *owner) Drop()       { o.drops++ }
func (o *owner) Memory() int { return 0 }

func TestOnlyTheLastHolderGivesHandedOverBytesBack(t *testing.T) {
	o := new(owner)
	b := Refer([]byte("lent"), o, nil, nil)
	b.Hold()
	b.Hold()
	for _, want := range []int{0, 0, 1} {
		b.Release().Discard()
		assert.Equal(t, want, o.drops)
	}
}
