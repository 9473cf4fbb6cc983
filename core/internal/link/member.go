package link

import (
	"sync"
	"sync/atomic"

	"niso/core/internal/queue"
	"niso/core/internal/sys"
)

// A member is what a [Link] and a [Server] have in common: a lock, sockets to be served, and an end that they
// fill only as far as its dom allows.
type member struct {
	hub   *Hub
	self  service
	local *queue.End

	mu   sync.Mutex
	turn atomic.Pointer[turn] // that holds mu

	pause       atomic.Uint32 // why it has stopped reading; changed under mu
	pulling     bool          // the local end's owner is asking for its next message
	prompted    atomic.Bool   // a job is on its way to the local end's dom
	isLeftToDom atomic.Bool   // its ring needs no wake until its turn is due; see [RingWatch.Suspend]
	removals    queue.Watermark
	drops       dropQueue
}

// A service is the outermost value that embeds a member. Its methods are called with the member locked.
type service interface {
	// serve deals with a socket that is ready, and reports whether that has left nothing for advance to do.
	serve(t *turn, s *socket, what sys.Interest) (settled bool)
	// advance does what can be done without waiting, and says what the sockets are to be watched for.
	advance(t *turn)
	// fail ends the member. No reason means a plain close.
	fail(t *turn, reason string)
}

// A pause is why a member has stopped reading. What it has not read waits in the kernel, and then in the sender.
type pause = uint32

const (
	flowing pause = iota
	// forRoom means that the local end's queue is at its dom's limit.
	forRoom
	// forReader means that the next message has more descriptors than may be held unread. It is read when the
	// local end's owner asks for it, or when other messages have been read.
	forReader
	// forSystem means that the system has refused descriptors, and will be asked again in a moment.
	forSystem
	// forUnpacking means that another goroutine is putting a large frame together.
	forUnpacking
)

// limit returns the queue limit of the dom that receives from the local end.
func (m *member) limit() uint64 { return m.local.Home().Limit() }

// IsPaused reports whether the member has stopped reading for now.
func (m *member) IsPaused() bool { return m.pause.Load() != flowing }

// isPulled reports whether the next message would be read as soon as it is queued.
func (m *member) isPulled() bool { return m.pulling && m.local.Amount() == 0 }

// Pull is for the local end's owner, when it wants a message and the queue has none. If the member has stopped
// reading, it goes on now, and may take descriptors that an unread message may not. Pull may run the host's code.
func (m *member) Pull() {
	if p := m.pause.Load(); p == flowing || p == forUnpacking {
		return
	}
	t := newTurn()
	defer t.finish()
	t.step(m, func() { m.pulling = true })
}

// Resume has a member that has stopped reading look again. It is for when the local end has a new dom, a new
// limit or a new reader.
func (m *member) Resume() {
	m.prompted.Store(false)
	if m.IsPaused() || m.isLeftToDom.Load() {
		m.hub.schedule(m, soon)
	}
}

// awaitReader is for a member that needs so many descriptors to go on. If a dom would read the message now, and the
// process has room for them, that dom is prompted to pull. Otherwise the watermark, a pull or [member.Resume] ends the pause.
func (m *member) awaitReader(t *turn, descriptors int) {
	switch {
	case m.local.Amount() > 0 || !m.local.IsAwaited():
	case !m.hub.budget.canSettle(descriptors):
		m.hub.schedule(m, eventually)
	default:
		m.prompt(t)
	}
}

func (m *member) prompt(t *turn) {
	already := m.prompted.Swap(true)
	if already {
		return
	}
	a, posted := m.local.Prompt((*pullJob)(m))
	if !posted {
		m.prompted.Store(false)
	}
	t.owe(a)
}

// A pullJob is the task in which a dom pulls for a started port. So a dom that does not run takes no descriptors.
type pullJob member

func (j *pullJob) RunJob() {
	m := (*member)(j)
	m.prompted.Store(false)
	if m.local.IsAwaited() {
		m.Pull()
	}
}

// watchRemovals has the watermark reached once the local end's owner has removed more than that weight in all.
func (m *member) watchRemovals(t *turn, seen uint64) {
	m.local.WatchRemoved(&m.removals, seen+1)
	t.owe(m.local.CheckWatermark())
}
