package attachment

import (
	"runtime"
	"unsafe"

	"niso/core/internal/queue"
)

// Kept bytes are those of a message, which their holder may read and change after its event is over.
type Kept struct {
	counted
	bytes  []byte
	block  *queue.Block
	pinner runtime.Pinner
}

// Keep holds the first of the blocks in whose own memory the bytes lie. If there is none, others may be reading them, as with
// a broadcast, and it keeps a copy.
func Keep(bytes []byte, hasMemory func(bytes int) bool, blocks ...*queue.Block) (*Kept, error) {
	k := &Kept{bytes: bytes}
	for _, b := range blocks {
		if b.Contains(bytes) {
			b.Hold()
			k.block = b
			break
		}
	}
	if k.block == nil {
		err := queue.CheckMemory(len(bytes), hasMemory)
		if err != nil {
			return nil, err
		}
		k.block = queue.Copy(bytes, nil, nil)
		k.bytes = k.block.First()
	}
	k.pinner.Pin(unsafe.SliceData(k.block.Buffer()))
	register(k, k.letGo)
	return k, nil
}

func (k *Kept) letGo() {
	k.pinner.Unpin()
	k.block.Release()
}

// Bytes may be used only while the caller has a hold, also by foreign code.
func (k *Kept) Bytes() []byte { return k.bytes }
