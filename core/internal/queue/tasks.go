package queue

import (
	"sync"
	"unsafe"
)

// A burst is a number of consecutive tasks for one reader. The messages themselves stay in the
// reader's end, so that they can travel with it.
type burst struct {
	reader *Reader
	count  uint32
	epoch  uint32 // the burst is void once the reader has another
}

const (
	burstsPerUnit = memoryUnit / uint8(unsafe.Sizeof(burst{}))
	longestBurst  = 1 << 30
)

// trim removes the tasks that have become void, and reports whether any is left. Bursts are trimmed oldest first.
func (b *burst) trim() bool {
	r := b.reader
	if b.epoch != r.epoch {
		return false
	}
	if r.skipped > 0 {
		void := min(b.count, uint32(r.skipped))
		b.count -= void
		r.skipped -= int32(void)
	}
	return b.count > 0
}

// A burstList is a queue of bursts. It grows by pooled pages, so that a flood leaves no garbage and is given back.
type burstList struct {
	first, last *burstPage
	start, end  int // in the first page and in the last
	length      int
}

type burstPage struct {
	bursts [31]burst
	next   *burstPage
}

var burstPages = sync.Pool{New: func() any { return new(burstPage) }}

// push reports whether the list has grown, which it does not if the last burst is the same reader's.
func (l *burstList) push(b burst) (grew bool) {
	if l.length > 0 {
		if last := &l.last.bursts[l.end-1]; last.reader == b.reader && last.epoch == b.epoch && last.count < longestBurst {
			last.count += b.count
			return false
		}
	}
	if l.last == nil || l.end == len(l.last.bursts) {
		l.addPage()
	}
	l.last.bursts[l.end] = b
	l.end++
	l.length++
	return true
}

func (l *burstList) addPage() {
	page := burstPages.Get().(*burstPage)
	if l.last == nil {
		l.first = page
	} else {
		l.last.next = page
	}
	l.last, l.end = page, 0
}

func (l *burstList) front() *burst { return &l.first.bursts[l.start] }

// pop removes the first burst. An empty list keeps one page.
func (l *burstList) pop() burst {
	page := l.first
	b := page.bursts[l.start]
	page.bursts[l.start].reader = nil
	l.start++
	l.length--
	switch {
	case l.length == 0:
		l.start, l.end = 0, 0
	case l.start == len(page.bursts):
		l.first, l.start, page.next = page.next, 0, nil
		burstPages.Put(page)
	}
	return b
}

// takeAll moves the bursts of another list to the back of this one.
func (l *burstList) takeAll(from *burstList) {
	if l.length == 0 && from.length > 0 {
		*l, *from = *from, *l
	}
	for from.length > 0 {
		l.push(from.pop())
	}
}

// compact removes every void task.
func (l *burstList) compact() {
	if l.length == 0 {
		return
	}
	old := *l
	*l = burstList{}
	for old.length > 0 {
		b := old.pop()
		hasTasks := b.trim()
		if hasTasks {
			l.push(b)
		}
	}
	burstPages.Put(old.first)
}

// A Job is a task that delivers no item, such as firing a drain event.
type Job interface{ RunJob() }

// Tasks are what a dom has taken from its inbox, oldest first. Only the dom's thread uses them.
type Tasks struct {
	bursts  burstList
	jobs    []Job
	cleanup bool
	void    int // tasks that have become void since the lists were last compacted

	// What the inbox was like when it was last emptied.
	lane    *Lane
	laneEnd *End
	changes uint32
}

// LaneTo returns the lane that led to the end when the inbox was last emptied, or nil, and the inbox's [Inbox.Changes] at that time.
func (t *Tasks) LaneTo(e *End) (*Lane, uint32) {
	if t.laneEnd != e {
		return nil, 0
	}
	return t.lane, t.changes
}

// noteVoid compacts both of a dom's lists once they may be half void. Void tasks are otherwise removed only
// when they reach the front, which a dom that does not run would put off for ever. The inbox is locked.
func (t *Tasks) noteVoid(count int, in *Inbox) {
	const worthCompacting = 256
	t.void += count
	if t.void >= worthCompacting && 2*t.void >= t.bursts.length+in.bursts.length {
		t.void = 0
		t.bursts.compact()
		in.bursts.compact()
	}
}

// front returns the oldest burst that has a task left, or nil.
func (t *Tasks) front() *burst {
	for t.bursts.length > 0 {
		b := t.bursts.front()
		hasTasks := b.trim()
		if hasTasks {
			return b
		}
		t.bursts.pop()
	}
	return nil
}

// HasItem reports whether a task would deliver an item.
func (t *Tasks) HasItem() bool { return t.front() != nil }

// Ready reports whether there is any task.
func (t *Tasks) Ready() bool { return t.front() != nil || t.cleanup || len(t.jobs) > 0 }

// TakeCleanup reports, once, that [Inbox.PostCleanup] was called.
func (t *Tasks) TakeCleanup() (due bool) {
	due, t.cleanup = t.cleanup, false
	return due
}

// TakeJob returns the oldest job, or nil.
func (t *Tasks) TakeJob() (job Job) {
	if len(t.jobs) > 0 {
		job, t.jobs[0], t.jobs = t.jobs[0], nil, t.jobs[1:]
	}
	return job
}

// TakeItem returns the reader whose item is to be delivered next, or nil.
func (t *Tasks) TakeItem() *Reader {
	b := t.front()
	if b == nil {
		return nil
	}
	b.count--
	return b.reader
}

// Upcoming yields the readers of the next tasks in turn, each with how many it has in a row.
func (t *Tasks) Upcoming(yield func(*Reader, int) bool) {
	page, index := t.bursts.first, t.bursts.start
	for range t.bursts.length {
		if index == len(page.bursts) {
			page, index = page.next, 0
		}
		b := &page.bursts[index]
		index++
		hasTasks := b.trim()
		if hasTasks && !yield(b.reader, int(b.count)) {
			return
		}
	}
}

// TakeItems takes some of the tasks that [Tasks.Upcoming] would yield first.
func (t *Tasks) TakeItems(count int) { t.front().count -= uint32(count) }
