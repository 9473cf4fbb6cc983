// Package relay lets a Go program carry a group's broadcasts somewhere else, as the command's bridge does between machines.
//
// A [Relay] hears every broadcast of its group, and forwards into the group what it has got elsewhere. Relays do not hear each
// other, so nothing loops. Each broadcast has its [Source] and a number, by which the members drop one that comes twice and
// notice one that is missing. A relay passes both on unchanged.
package relay

import (
	"time"

	"niso/core/internal/group"
	"niso/core/internal/link"
	"niso/core/internal/link/unixsock"
)

type (
	// A Record is a broadcast, or a notice about broadcasts. It has a Kind, a Key that stands for its channel's origin and
	// name, a Source, a Number and Data.
	Record = group.Record
	// A Kind says what a [Record] means.
	Kind = group.Kind
	// A Source is the channels of one name in one process, which number their broadcasts from 1. It has a Member and an Opening.
	Source = group.Source
	// A TopicID is the hash of a record's key. Two keys may share one.
	TopicID = group.TopicID
	// A Tap gets what the members send, on one goroutine. Hear is lent each record, Rest follows the last of those that have
	// come together, and Miss says that records are missing in the topics for which its argument is true.
	Tap = group.Tap
	// A Route leads to the members that have one topic open. Its method Forward sends them a record, and never waits: a
	// member for which more than the given number of bytes is waiting is told of a gap instead.
	Route = group.Route
)

// The kinds of record.
const (
	// Message has a broadcast's bytes.
	Message = group.Message
	// Unreadable stands for a broadcast that could not come. Its data is a sentence that says why.
	Unreadable = group.Unreadable
	// Gap says in a sentence why the source's broadcasts up to its number will not come. With the number 0, any may be missing.
	Gap = group.Gap
	// Mark has the number of the source's latest broadcast. A member that has heard only earlier ones reports a gap.
	Mark = group.Mark
	// Opened says that a member has opened the key's topic.
	Opened = group.Opened
)

// IDOf returns the ID of a key.
func IDOf(key string) TopicID { return group.IDOf(key) }

// A Relay is a member of a group that has no channels. It is safe from any goroutine.
type Relay struct {
	hub    *link.Hub
	member *group.Member
}

// Join returns a relay that hears what is sent in the group from now on. The process's own group is not affected.
func Join(name string, tap Tap) (*Relay, error) {
	hub := link.NewHub(unixsock.Transport{})
	member, err := group.Join(hub, name, tap)
	if err != nil {
		return nil, err
	}
	return &Relay{hub, member}, nil
}

// Topics returns those that the members have open, some perhaps more than once. A record of the kind [Opened] tells of a new one sooner.
func (r *Relay) Topics() ([]TopicID, error) { return r.member.Topics() }

// RouteTo returns the route for records with that key.
func (r *Relay) RouteTo(key string) *Route { return r.member.RouteTo(key) }

// ReportGap tells the channels of a topic, or with 0 of every topic, why they may have missed broadcasts.
func (r *Relay) ReportGap(topic TopicID, why string) error {
	const limit = 1 << 30 // a member for which so much is waiting has been told of a gap already
	return r.member.RouteTo("").Forward(&Record{Kind: Gap, Source: Source{Opening: uint64(topic)}, Data: []byte(why)}, limit)
}

// Rest follows the last of the records that are forwarded together, and has them written without the short wait for more.
func (r *Relay) Rest() { r.hub.WriteDue() }

// Has reports whether the source is in this very group, whose members have then had its broadcasts directly.
func (r *Relay) Has(source Source) bool { return r.member.Has(source) }

// Leave ends the relay, and waits that long at most for what it has forwarded to leave the process.
func (r *Relay) Leave(timeout time.Duration) error {
	r.member.Leave()
	return r.hub.Flush(link.Flush{Timeout: timeout})
}
