package core

// A taskList holds the tasks that a dom has taken from its inbox, oldest first.
type taskList struct {
	bursts  []burst
	next    int // bursts before this one are done
	chores  bool
	drained []*drainWatch
}

// A list that grew past this many bursts is not reused, so that a flood's memory is given back.
const maxSpareBursts = 4096

// absorb appends arrived, and returns an empty slice to use in its place.
func (l *taskList) absorb(arrived []burst) []burst {
	if l.next == len(l.bursts) {
		l.bursts, l.next, arrived = arrived, 0, l.bursts
	} else if len(arrived) > 0 {
		if l.next > len(l.bursts)/2 {
			left := copy(l.bursts, l.bursts[l.next:])
			clear(l.bursts[left:])
			l.bursts, l.next = l.bursts[:left], 0
		}
		l.bursts = append(l.bursts, arrived...)
		clear(arrived)
	}
	if cap(arrived) > maxSpareBursts {
		return nil
	}
	return arrived[:0]
}

// front returns the oldest burst that has a task left, or nil. A port that has stopped delivering
// has none: its messages stay with the end.
func (l *taskList) front() *burst {
	for ; l.next < len(l.bursts); l.next++ {
		b := &l.bursts[l.next]
		if b.count > 0 && b.epoch == b.port.epoch {
			if b.port.forestalled > 0 {
				b.skipForestalled()
			}
			if b.count > 0 {
				return b
			}
		}
		b.port = nil
	}
	return nil
}

func (b *burst) skipForestalled() {
	void := min(b.count, int(b.port.forestalled))
	b.count -= void
	b.port.forestalled -= int32(void)
}

func (l *taskList) ready() bool { return l.front() != nil || l.chores || len(l.drained) > 0 }
