package group

import (
	"errors"
	"math/rand/v2"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"

	"niso/core/internal/link"
	"niso/core/internal/link/transport"
	"niso/core/internal/link/unixsock"
	"niso/core/internal/queue"
	"niso/core/internal/status"
	"niso/core/internal/sys"
)

// A Member is one process's place in a group.
type Member struct {
	hub     *link.Hub
	id      uint64
	folder  string // the user's
	prefix  string // of the names of the group's members
	name    string // of its socket
	tap     Tap    // nil unless it is a relay
	held    int    // the descriptor that locks the folder
	inbox   queue.Inbox
	hasLeft atomic.Bool

	mu       sync.Mutex
	news     *counters
	relays   *Route // leads to them alone
	outlets  map[string]*outlet
	fileUses map[string]int // by open routes, whose keys can have one hash
	openings uint64
	scratch  []byte
	batch    batch
	batcher  link.Batcher

	routesMu sync.Mutex // is held too to change them
	routes   map[string]*Route
}

// A Tap gets all that the members of a group send, except what other relays do. One goroutine at a time calls it.
type Tap interface {
	// Hear is lent each record.
	Hear(record *Record)
	// Miss says that records are missing, in topics for which affects is true.
	Miss(affects func(TopicID) bool)
	// Rest follows the last of the records that have come together.
	Rest()
}

// A member's name is the hash of its group, one of these marks, and its ID.
const (
	plainMark = "-"
	relayMark = "+"
)

// intakeLimit is how much one sender can make wait for the intake.
const intakeLimit = 8 << 20

// Join returns a new member of the group. With a tap it is a relay, which hears every topic and opens none.
func Join(hub *link.Hub, group string, tap Tap) (*Member, error) {
	if !sys.HasSockets {
		return nil, status.NotSupportedError.Errorf("broadcasts cannot reach other processes on Windows")
	}
	m := &Member{hub: hub, prefix: hex(hash(group)), tap: tap, routes: map[string]*Route{}, outlets: map[string]*outlet{}, fileUses: map[string]int{}}
	in := &intake{member: m, inlets: map[*queue.Reader]*inlet{}}
	if tap == nil {
		m.inbox.InitWithBell((*forwarder)(in))
	} else {
		m.inbox.InitWithBell(in) // a tap may wait
	}
	m.inbox.SetLimit(intakeLimit)
	m.relays, m.batcher = m.newRoute("", "none"), (*batcher)(m)
	var err error
	in.server, err = m.enter()
	if err != nil {
		return nil, explain(err)
	}
	if tap != nil {
		m.news.slots[relaySlot].Add(1)
	}
	in.arrivals.End = in.server.End()
	go in.arrivals.Attach(false).Ring() // the caller may hold a lock
	return m, nil
}

// explain gives a failure of the system's its status and its sentence. It accepts nil.
func explain(err error) error {
	kind := status.InvalidStateError
	switch {
	case err == nil:
		return nil
	case sys.IsShortage(err), errors.Is(err, status.QuotaExceededError):
		kind = status.QuotaExceededError
	case sys.IsDenied(err), errors.Is(err, sys.ErrReadOnly):
		kind = status.NotAllowedError
	}
	return kind.Errorf("cannot reach the broadcast group, whose files are in %s: %v", Root, err)
}

// enter makes the member's files. If it fails, it keeps nothing.
func (m *Member) enter() (server *link.Server, err error) {
	m.folder, err = findFolder()
	if err == nil {
		sweep(m.folder)
		m.held, err = sys.HoldFolder(m.folder)
	}
	if err != nil {
		return nil, err
	}
	m.news, err = mapCounters(m.path(newsFile))
	if err == nil {
		server, err = m.hub.Serve(&m.inbox, link.ServerOptions{}, m.listen)
	}
	if err != nil {
		m.news.unmap()
		sys.Close(m.held)
	}
	return server, err
}

// listen gives the socket its name only once it listens, or another member could sweep it away unnoticed.
func (m *Member) listen() (_ transport.Listener, err error) {
	const attempts = 8
	mark := plainMark
	if m.tap != nil {
		mark = relayMark
	}
	for range attempts {
		m.id = rand.Uint64()
		m.name = m.prefix + mark + hex(m.id)
		socket := m.path(m.name)
		listener, failure := unixsock.Listen(socket+".new", false)
		if failure != nil {
			return nil, failure
		}
		err = sys.Rename(socket+".new", socket)
		if err == nil {
			err = sys.MakeFolder(socket + folderSuffix)
		}
		if err == nil {
			return listener, nil
		}
		listener.Close()
		sys.Remove(socket)
	}
	return nil, err
}

func (m *Member) path(name string) string { return m.folder + "/" + name }

// fileOf returns the path of a file in a member's own folder.
func (m *Member) fileOf(member, name string) string {
	return m.folder + "/" + member + folderSuffix + "/" + name
}

// SetSoleDom names the inbox of the one dom that has channels, which may then read the member's rings while it waits. It accepts nil.
func (m *Member) SetSoleDom(dom *queue.Inbox) { m.inbox.ForwardOnlyTo(dom) }

// Leave closes the member's routes. What it has sent is still written.
func (m *Member) Leave() {
	m.mu.Lock()
	defer m.mu.Unlock()
	hadLeft := m.hasLeft.Swap(true)
	if hadLeft {
		return
	}
	m.batch.send()
	removeMember(m.path(m.name))
	for _, route := range m.routes {
		route.closeLocked()
	}
	for _, o := range m.outlets {
		o.disconnect()
	}
	m.news.unmap()
	sys.Close(m.held)
	go m.inbox.PostCleanup().Ring()
}

// others returns the names of the group's other members, which may have ended.
func (m *Member) others() (members []string, _ error) {
	names, err := sys.List(m.folder)
	for _, name := range names {
		member, isFolder := strings.CutSuffix(name, folderSuffix)
		if isFolder && member != m.name && (strings.HasPrefix(member, m.prefix+plainMark) || m.isRelay(member)) {
			members = append(members, member)
		}
	}
	return members, err
}

func (m *Member) isRelay(member string) bool { return strings.HasPrefix(member, m.prefix+relayMark) }

// Has reports whether a source is in this group, or was a moment ago.
func (m *Member) Has(source Source) bool {
	return sys.Exists(m.path(m.prefix + plainMark + hex(source.Member)))
}

// Topics returns those that the other members have open, some perhaps more than once.
func (m *Member) Topics() (topics []TopicID, _ error) {
	members, err := m.others()
	if err != nil {
		return nil, explain(err)
	}
	for _, member := range members {
		if isGone(m.path(member)) {
			continue
		}
		names, err := sys.List(m.fileOf(member, ""))
		if sys.IsShortage(err) {
			return nil, explain(err)
		}
		for _, name := range names {
			if id, err := strconv.ParseUint(name, 16, 64); err == nil {
				topics = append(topics, TopicID(id))
			}
		}
	}
	return topics, nil
}
