package group

import (
	"time"

	"niso/core/internal/each"
	"niso/core/internal/link"
	"niso/core/internal/queue"
	"niso/core/internal/sys"
)

// An intake accepts a member's connections and passes their records on. It has no goroutine: whoever has read from a connection
// rings its bell, and so does the work. Handing that over to another thread would take longer than the work does.
type intake struct {
	member   *Member
	server   *link.Server
	tasks    queue.Tasks
	arrivals queue.Reader // of connections
	inlets   map[*queue.Reader]*inlet
	owed     []queue.Alarm

	// The message that is being passed on, and where it is from. It stays here while a channel has no room for it.
	message queue.Message
	from    *inlet
}

// retryPause is how long a record waits for a channel to make room. Meanwhile later ones wait too, and in the end their senders.
const retryPause = 200 * time.Microsecond

// A forwarder is the intake of a member that is no relay, and so never waits.
type forwarder intake

func (f *forwarder) Ring()                                    { (*intake)(f).Ring() }
func (f *forwarder) Forward(owed []queue.Alarm) []queue.Alarm { return (*intake)(f).work(owed) }

func (in *intake) Ring() { each.Finish(in.work(nil), queue.Alarm.Ring) }

// work runs the tasks that are there, and leaves later ones to another goroutine. It appends the alarms that they call for.
func (in *intake) work(owed []queue.Alarm) []queue.Alarm {
	inbox := &in.member.inbox
	if in.member.hasLeft.Load() {
		in.close()
		return owed
	}
	// Once the inbox has been found empty, the intake is the next ringer's. So it is not asked while a record is waiting for room.
	hasWork := in.message.Block != nil || inbox.EmptyInto(&in.tasks)
	if !hasWork {
		return owed
	}
	in.owed = owed
	isStuck := in.runTasks()
	owed, in.owed = in.owed, nil
	if isStuck {
		time.AfterFunc(retryPause, in.Ring)
		return owed
	}
	hasMore := inbox.EmptyInto(&in.tasks)
	if hasMore {
		go in.Ring()
	}
	return owed
}

func (in *intake) close() {
	in.releaseMessage()
	in.server.Close()
	in.drop(&in.arrivals)
	for reader := range in.inlets {
		in.drop(reader)
	}
}

func (in *intake) drop(reader *queue.Reader) {
	delete(in.inlets, reader)
	reader.Detach(&in.tasks)
	reader.End.Shut()
}

func (in *intake) runTasks() (isStuck bool) {
	defer in.confineFault()
	for job := in.tasks.TakeJob(); job != nil; job = in.tasks.TakeJob() {
		job.RunJob()
	}
	for in.message.Block != nil || in.takeMessage() {
		isPassedOn := in.passOn()
		if !isPassedOn {
			return true
		}
		in.releaseMessage()
		in.from.reader.End.CheckWatermark().Ring()
	}
	if tap := in.member.tap; tap != nil {
		tap.Rest()
	}
	return false
}

// takeMessage goes through the items up to the next record, and reports whether there is one.
func (in *intake) takeMessage() bool {
	for reader := in.tasks.TakeItem(); reader != nil; reader = in.tasks.TakeItem() {
		in.from = in.inlets[reader]
		switch isMessage := reader.End.Take(&in.message); {
		case in.from == nil:
			in.accept(in.message.Cargo.Ends[0])
			in.message.Cargo = nil
			in.releaseMessage()
			reader.End.CheckWatermark().Ring()
		case isMessage:
			return true
		default:
			in.end(in.from)
		}
	}
	return false
}

func (in *intake) releaseMessage() {
	in.message.Cargo.Discard()
	in.message.Block.Release()
	in.message = queue.Message{}
}

// confineFault keeps a fault of niso's own from ending the process.
func (in *intake) confineFault() {
	if recover() != nil {
		in.message = queue.Message{}
		in.miss(everyTopic, "broadcasts are missing, since niso caught a fault of its own")
	}
}

func (in *intake) accept(e *queue.End) {
	e.Unload()
	from := &inlet{slot: IDOf("").slot()}
	from.reader.End, in.inlets[&from.reader] = e, from
	from.reader.Attach(false) // which owes no alarm, as the bell has been rung
	if l := link.Of(e); l != nil {
		l.SpareReceipts()
		l.Received()
	}
	m := in.member
	wasTurnedAway := sys.Remove(m.fileOf(m.name, missedFile))
	if wasTurnedAway {
		in.miss(everyTopic, fellBehind)
	}
}
