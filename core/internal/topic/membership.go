package topic

import (
	"encoding/binary"

	"niso/core/internal/group"
	"niso/core/internal/link"
	"niso/core/internal/queue"
)

// Getenv reads a variable of the process's environment. Package core sets it.
var Getenv = func(string) string { return "" }

// A membership is the process's group. The lock of the topics guards it.
type membership struct {
	hub    *link.Hub // nil until a group, or none, has been chosen
	name   string
	member *group.Member // nil without a group, and while that is out of reach
	// soleDom is the inbox of the dom that has opened every channel since there last was none, or nil.
	soleDom *queue.Inbox
}

func (m *membership) setSoleDom(dom *queue.Inbox) {
	m.soleDom = dom
	if m.member != nil {
		m.member.SetSoleDom(dom)
	}
}

func (m *membership) chooseByDefault(hub *link.Hub) {
	if m.hub == nil {
		m.hub, m.name = hub, Getenv("NISO_GROUP")
	}
}

// JoinGroup moves the process's topics to the group of that name, or to none if that is empty. If it fails, they stay where they are.
func JoinGroup(hub *link.Hub, name string) error {
	topics.Lock()
	defer topics.Unlock()
	if topics.member != nil && topics.name == name {
		return nil
	}
	next, routes := membership{hub: hub, name: name, soleDom: topics.soleDom}, map[*Topic]*group.Route{}
	err := next.join()
	for _, t := range topics.byKey {
		if err == nil {
			routes[t], err = next.open(t)
		}
	}
	if err != nil {
		next.leave()
		return err
	}
	for t, route := range routes {
		t.route.Store(route)
		t.isCutOff.Store(false)
	}
	topics.leave()
	topics.membership = next
	return nil
}

func (m *membership) join() (err error) {
	if m.member == nil && m.name != "" {
		m.member, err = group.Join(m.hub, m.name, nil)
		m.setSoleDom(m.soleDom)
	}
	return err
}

func (m *membership) leave() {
	if m.member != nil {
		m.member.Leave()
	}
}

// open returns nil if the topic stays in the process.
func (m *membership) open(t *Topic) (*group.Route, error) {
	if m.name == "" || t.key.origin.IsUnique() {
		return nil, nil
	}
	err := m.join()
	if err != nil {
		return nil, err
	}
	size := binary.LittleEndian.AppendUint32(nil, uint32(len(t.key.origin)))
	return m.member.Open(string(size)+string(t.key.origin)+t.key.name, t)
}

// connect gives the topic the route that it should have. The topics are locked.
func (t *Topic) connect() error {
	if t.route.Load() != nil {
		return nil
	}
	route, err := topics.open(t)
	t.route.Store(route)
	t.isCutOff.Store(err != nil)
	return err
}

// needRoute tries again if the group has been out of reach. It returns nil if the topic stays in the process.
func (t *Topic) needRoute() (_ *group.Route, err error) {
	if t.isCutOff.Load() {
		topics.Lock()
		defer topics.Unlock()
		err = t.connect()
	}
	return t.route.Load(), err
}
