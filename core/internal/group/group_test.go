//go:build unix

package group

import (
	bytesInHex "encoding/hex"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"niso/core/internal/attachment"
	"niso/core/internal/link"
	"niso/core/internal/link/unixsock"
	"niso/core/internal/queue"
	"niso/core/internal/sys"
)

func useRoot(t *testing.T) (usualFolder string) {
	root, err := os.MkdirTemp("/tmp", "niso") // the path of a socket has to be short
	require.NoError(t, err)
	Root = root
	t.Cleanup(func() { assert.NoError(t, os.RemoveAll(root)) })
	return fmt.Sprint(root, "/niso-groups-", os.Geteuid())
}

func join(t *testing.T, tap Tap) *Member {
	m, err := Join(link.NewHub(unixsock.Transport{}), "test", tap)
	require.NoError(t, err)
	t.Cleanup(m.Leave)
	return m
}

// heard has a text for each thing that an audience or a tap is told.
type heard chan string

func (heard) IsBusy(uint64) bool                                                 { return false }
func (h heard) Deliver(data []byte, _ bool, _ attachment.List, _ *[]queue.Alarm) { h <- string(data) }
func (h heard) Refuse(why string, _ *[]queue.Alarm)                              { h <- "refused: " + why }
func (h heard) ReportGap(why string, _ *[]queue.Alarm)                           { h <- "gap: " + why }
func (h heard) Hear(r *Record)                                                   { h <- fmt.Sprintf("%d %s %d %s", r.Kind, r.Key, r.Number, r.Data) }
func (h heard) Miss(func(TopicID) bool)                                          { h <- "miss" }
func (heard) Rest()                                                              {}

func (h heard) DeliverAll(run Run, _ *[]queue.Alarm) {
	for data, rest, found := queue.CutRecord(run.Records); found; data, rest, found = queue.CutRecord(rest) {
		h <- string(data)
	}
}

func (h heard) take(count int) (texts []string) {
	for range count {
		texts = append(texts, <-h)
	}
	return texts
}

func open(t *testing.T, m *Member) (*Route, heard) {
	audience := make(heard, 100)
	route, err := m.Open("key", audience)
	require.NoError(t, err)
	return route, audience
}

// inject sends bytes as they are, on the route's connections.
func inject(t *testing.T, r *Route, message []byte) {
	r.member.mu.Lock()
	defer r.member.mu.Unlock()
	r.member.batch.send()
	require.NoError(t, r.findReceivers())
	require.NoError(t, r.admit(&r.member.inbox, len(message), nil, intakeLimit))
	r.emit(&r.member.inbox, new(Record), message, nil)
}

func batchOf(source Source, first uint64, texts ...string) []byte {
	var records []byte
	for _, text := range texts {
		records = queue.AppendRecord(records, queue.Segments{[]byte(text)})
	}
	return (&Record{Kind: batched, Key: "key", Source: source, Number: first}).appendEnding(records)
}

const lost = "gap: broadcasts are missing, since they were lost on their way from another process or machine"

func TestARecordKeepsItsBytes(t *testing.T) {
	const want = "6869" + "6b6579" + "0100000000000000" + "0200000000000000" + "0300000000000000" + "03000000" + "02"
	record := Record{Kind: Gap, Key: "key", Source: Source{1, 2}, Number: 3, Data: []byte("hi")}
	encoded := record.appendEnding([]byte("hi"))
	assert.Equal(t, want, bytesInHex.EncodeToString(encoded))
	var decoded Record
	require.True(t, decoded.read(encoded))
	assert.Equal(t, record, decoded)
	assert.Equal(t, TopicID(0x3dc94a19365b10ec), IDOf("key"))
}

func TestNumbersDropRepeatsAndShowGaps(t *testing.T) {
	useRoot(t)
	_, audience := open(t, join(t, nil))
	route, known, unknown := join(t, make(heard, 100)).RouteTo("key"), Source{1, 1}, Source{2, 2}
	for _, record := range []Record{
		{Source: known, Number: 5, Data: []byte("first")},
		{Source: known, Number: 5, Data: []byte("repeated")},
		{Source: known, Number: 5, Kind: Mark},
		{Source: unknown, Number: 9, Kind: Mark},
		{Source: known, Number: 7, Data: []byte("jumped")},
		{Source: known, Number: 7, Kind: Gap, Data: []byte("old")},
		{Source: known, Number: 8, Kind: Mark},
		{Source: known, Number: 9, Kind: Unreadable, Data: []byte("why")},
		{Source: known, Number: 10, Kind: 99},
		{Kind: Gap, Data: []byte("any")},
	} {
		record.Key = "key"
		require.NoError(t, route.Forward(&record, intakeLimit))
	}
	inject(t, route, batchOf(known, 8, "8", "9", "10", "11"))
	inject(t, route, batchOf(known, 10, "10", "11"))
	inject(t, route, batchOf(known, 13, "13"))
	assert.Equal(t, []string{"first", lost, "jumped", lost, "refused: why", "gap: any", "10", "11", lost, "13"}, audience.take(10))
}

func TestBytesThatAreNoRecordAreAGapAndNoMore(t *testing.T) {
	useRoot(t)
	_, audience := open(t, join(t, nil))
	route, _ := open(t, join(t, nil))
	tooLongAKey := batchOf(Source{1, 1}, 1)
	tooLongAKey[len(tooLongAKey)-2] = 0xff
	cutShort := batchOf(Source{1, 1}, 1, "whole", "cut")
	cutShort[16] = 0xff
	for _, message := range [][]byte{{1, 2, 3}, tooLongAKey, cutShort} {
		inject(t, route, message)
	}
	const notARecord = "gap: broadcasts may be missing, since a member of the group sent something that is not one"
	assert.Equal(t, []string{notARecord, notARecord, "whole"}, audience.take(3))
}

func TestARelayHearsMembersAndNoOtherRelay(t *testing.T) {
	useRoot(t)
	first, second := make(heard, 100), make(heard, 100)
	relay, member := join(t, first), join(t, nil)
	other := join(t, second)
	route, audience := open(t, member)
	topics, err := relay.Topics()
	require.NoError(t, err)
	assert.Equal(t, []TopicID{IDOf("key")}, topics)
	assert.True(t, relay.Has(route.source))

	require.NoError(t, relay.RouteTo("key").Forward(&Record{Key: "key", Source: route.source, Number: 9, Data: []byte("its own")}, intakeLimit))
	require.NoError(t, relay.RouteTo("key").Forward(&Record{Key: "key", Source: Source{1, 1}, Number: 1, Data: []byte("far")}, intakeLimit))
	assert.Equal(t, "far", <-audience)
	require.NoError(t, route.Broadcast(&member.inbox, queue.Segments{[]byte("near")}, nil))
	for _, tap := range []heard{first, second} {
		assert.Equal(t, []string{"4 key 0 ", "0 key 1 near"}, tap.take(2))
	}

	other.Leave()
	relay.Leave()
	assert.Equal(t, "gap: broadcasts from other machines may be missing from now on, since the group's bridge has ended", <-audience)
}

func TestAMemberThatCouldNotBeConnectedToIsToldLater(t *testing.T) {
	useRoot(t)
	member := join(t, nil)
	_, audience := open(t, member)
	require.NoError(t, os.WriteFile(member.fileOf(member.name, missedFile), nil, 0o600))
	sender := join(t, nil)
	route, _ := open(t, sender)
	require.NoError(t, route.Broadcast(&sender.inbox, queue.Segments{[]byte("next")}, nil))
	assert.Equal(t, []string{"gap: " + fellBehind, "next"}, audience.take(2))
}

func TestAllWhoStartAtOnceFindOneFolder(t *testing.T) {
	for name, obstruct := range map[string]func(usual string) error{
		"nothing":          func(string) error { return nil },
		"a file":           func(usual string) error { return os.WriteFile(usual, nil, 0o600) },
		"a link":           func(usual string) error { return os.Symlink(t.TempDir(), usual) },
		"an open folder":   func(usual string) error { return os.Mkdir(usual, 0o755) },
		"a rival's folder": func(usual string) error { return os.Mkdir(usual+"-1", 0o700) },
	} {
		t.Run(name, func(t *testing.T) {
			usual := useRoot(t)
			require.NoError(t, obstruct(usual))
			found := make([]string, 16)
			var all sync.WaitGroup
			for i := range found {
				all.Go(func() {
					var err error
					found[i], err = findFolder()
					assert.NoError(t, err)
				})
			}
			all.Wait()
			news, err := filepath.Glob(Root + "/*/" + newsFile)
			require.NoError(t, err)
			require.Len(t, news, 1)
			if filepath.Dir(news[0]) != usual {
				_ = os.Remove(usual) // the folder that was chosen stays the one, although its usual name is free now
			}
			later, err := findFolder()
			require.NoError(t, err)
			for _, folder := range append(found, later) {
				assert.Equal(t, filepath.Dir(news[0]), folder)
			}
		})
	}
}

func TestAHistoryForgetsOnlyTheLongSilent(t *testing.T) {
	var h history
	steady := Source{Member: 1}
	for i := range uint64(5 * sourcesPerGeneration) {
		h.note(Source{Opening: i}, 1, 0)
		if i%1000 == 0 {
			h.note(steady, 7, 0)
		}
	}
	isNew, _ := h.judge(&Record{Source: steady, Number: 7}, 0)
	assert.False(t, isNew)
	assert.LessOrEqual(t, len(h.recent)+len(h.older), 2*sourcesPerGeneration)
}

func TestARelayThatIsAheadGivesTheOtherTimeToCatchUp(t *testing.T) {
	const lagging, leading = 1, 2
	ahead := &Record{Number: 9}
	for _, each := range []struct {
		connection uint64
		ago        time.Duration
		isGap      bool
	}{{leading, -time.Hour, false}, {leading, longestLag, true}, {lagging, -time.Hour, true}} {
		h := history{recent: map[Source]latest{{}: {5, lagging, sys.Now() - each.ago}}}
		isNew, showsGap := h.judge(ahead, each.connection)
		assert.Equal(t, []bool{each.isGap, each.isGap}, []bool{isNew, showsGap}, each)
	}
}

// A hesitant audience is busy at first. Each time that it is asked, it notes whether a new task would set a second goroutine to work.
type hesitant struct {
	heard
	inbox *queue.Inbox
	asked int
}

type idleJob struct{}

func (idleJob) RunJob() {}

func (h *hesitant) IsBusy(uint64) bool {
	h.asked++
	if h.asked < 3 {
		return true
	}
	h.heard <- fmt.Sprint("alone: ", h.inbox.Post(idleJob{}).IsSilent())
	return false
}

func TestARecordThatWaitsForRoomKeepsTheIntakeToItself(t *testing.T) {
	useRoot(t)
	member, sender := join(t, nil), join(t, nil)
	audience := &hesitant{heard: make(heard, 2), inbox: &member.inbox}
	_, err := member.Open("key", audience)
	require.NoError(t, err)
	route, _ := open(t, sender)
	require.NoError(t, route.Broadcast(&sender.inbox, queue.Segments{[]byte("at last")}, nil))
	assert.Equal(t, []string{"alone: true", "at last"}, audience.take(2))
}

func TestClosingARouteLeavesAnotherWhoseKeyHasTheSameHash(t *testing.T) {
	useRoot(t)
	const closed, kept = "8yn0iYCKYHlIj4-BwPqk", "GReLUrM4wMqfg9yzV3KQ"
	require.Equal(t, hash(closed), hash(kept))
	m := join(t, nil)
	first, err := m.Open(closed, make(heard))
	require.NoError(t, err)
	second, err := m.Open(kept, make(heard))
	require.NoError(t, err)

	first.Close()
	assert.FileExists(t, m.fileOf(m.name, second.file))
	second.Close()
	assert.NoFileExists(t, m.fileOf(m.name, second.file))
}
