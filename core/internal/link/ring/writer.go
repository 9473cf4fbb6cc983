package ring

import "niso/core/internal/sys"

// A Writer is the side that has made a ring. One goroutine at a time may use it, except for [Writer.Shut].
type Writer struct {
	memory
	committed uint64
	taken     uint64 // the reader's tail when it was last looked at
	inSocket  uint64 // the bytes ever written to the socket
	isEntered bool
	onSocket  bool // the reader has not been seen to take the last of those
}

// commitStep lets the reader copy one part of a long write while the writer copies the next.
const commitStep = 1 << 16

// Create returns a new ring of that size, and the descriptor of its memory, which the caller has to close.
func Create(size int, ringBell func()) (_ *Writer, fd int, _ error) {
	fd, err := sys.NewSharedMemory("niso-ring", HeaderSize+size)
	if err != nil {
		return nil, -1, err
	}
	var m memory
	err = sys.Allocate(fd, HeaderSize+size)
	if err == nil {
		m, err = mapMemory(fd, size, ringBell)
	}
	if err != nil {
		sys.Close(fd)
		return nil, -1, err
	}
	m.writerWaits.Store(1) // for the answer
	return &Writer{memory: m}, fd, nil
}

// Answer returns the largest ring that the reader takes, or false if it has not said.
func (w *Writer) Answer() (largest int, answered bool) {
	answer := w.answer.Load()
	return int(answer) - 1, answer != 0
}

// NoteSocket counts bytes that have been written to the socket.
func (w *Writer) NoteSocket(written int) {
	w.inSocket, w.onSocket = w.inSocket+uint64(written), true
	w.socketWritten.Store(w.inSocket)
}

// IsSocketEmpty reports whether the reader has taken everything from the socket, so that the ring may be used.
func (w *Writer) IsSocketEmpty() bool {
	w.onSocket = w.onSocket && w.socketRead.Load() != w.inSocket
	return !w.onSocket
}

// Enter tells the reader that the ring is in use, unless it is shut. The socket must be empty.
func (w *Writer) Enter() {
	w.isEntered = w.head.CompareAndSwap(0, entered)
}

// IsEntered reports whether [Writer.Enter] has succeeded.
func (w *Writer) IsEntered() bool { return w.isEntered }

// Shut makes every later commit fail.
func (w *Writer) Shut() { w.head.Or(shut) }

// room returns how many bytes can be written. It looks at the reader's count only if there would be less than is wanted.
func (w *Writer) room(wanted int) (int, error) {
	if w.Size()-int(w.committed-w.taken) < wanted {
		tail := w.tail.Load()
		if tail < w.taken || tail > w.committed {
			return 0, ErrCorrupt
		}
		w.taken = tail
	}
	return w.Size() - int(w.committed-w.taken), nil
}

// WriteWhole commits all of the pieces, which have 64 KiB at most, or nothing. A failure comes again at the next [Writer.Write].
func (w *Writer) WriteWhole(pieces ...[]byte) (written bool) {
	size := 0
	for _, piece := range pieces {
		size += len(piece)
	}
	room, _ := w.room(size)
	if room < size {
		return false
	}
	n, _ := w.Write(pieces)
	return n > 0
}

// Write commits as much of the pieces as fits, and returns the number of bytes, also with an error.
func (w *Writer) Write(pieces [][]byte) (written int, err error) {
	copied := 0 // and not yet committed
	for _, piece := range pieces {
		for len(piece) > 0 {
			to := w.from(w.committed + uint64(copied))
			step := min(len(piece), len(to), commitStep-copied)
			room, err := w.room(copied + step)
			if err != nil {
				return written, err
			}
			if room == copied {
				return w.commit(written, copied)
			}
			n := copyAcross(to[:min(step, room-copied)], piece)
			piece, copied = piece[n:], copied+n
			if copied == commitStep {
				written, err = w.commit(written, copied)
				copied = 0
			}
			if err != nil {
				return written, err
			}
		}
	}
	return w.commit(written, copied)
}

// commit shows the reader so many more bytes, and adds them to written.
func (w *Writer) commit(written, more int) (int, error) {
	if more == 0 {
		return written, nil
	}
	before := entered | w.committed
	done := w.head.CompareAndSwap(before, before+uint64(more))
	if !done {
		return written, w.explainRefusal()
	}
	w.committed += uint64(more)
	if w.readerWake.Load() != NoWake {
		w.wakeReader()
	}
	return written + more, nil
}

func (w *Writer) explainRefusal() error {
	if w.head.Load() == shut|entered|w.committed {
		return ErrShut
	}
	return ErrCorrupt
}

func (w *Writer) wakeReader() {
	how := w.readerWake.Swap(NoWake)
	switch how {
	case ByBell:
		w.ringBell()
	case ByFutex:
		sys.RouseOtherProcess(&w.readerWake)
	}
}

// AwaitReader asks for the bell to be rung once the reader has answered, has emptied the socket and has freed half of the
// ring. It returns false if that is so already.
func (w *Writer) AwaitReader() (waits bool) {
	w.writerWaits.Store(1)
	_, answered := w.Answer()
	return !answered || !w.isCaughtUp(w.committed-w.tail.Load())
}
