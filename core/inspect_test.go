package core

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAReportSaysWhatIsQueuedAndWhyEachPortLives(t *testing.T) {
	s := socketScope(t)
	other := s.another()
	listening, far := s.channelTo(other)
	record(listening)
	other.send(far, "one", "three")
	s.send(listening, "out")
	s.release(listening)
	sender, carried := s.channel()
	require.NoError(t, sender.Send(nil))
	carrier, _ := s.channel()
	require.NoError(t, carrier.Send(nil, carried))
	sender.WatchDrain(0)

	report := s.Report()
	require.Len(t, report.Ports, 4)
	assert.Equal(t, PortReport{
		Type: "MessagePort", Handle: report.Ports[0].Handle, State: "started", Peer: "not started", Queued: 2, QueuedBytes: 24,
		BufferedAmount: 11, Listeners: 3, KeptAliveBy: []string{"listening", "tasks"},
	}, report.Ports[0])
	assert.Equal(t, PortReport{
		Type: "MessagePort", Handle: s.owned[sender], State: "unstarted", Peer: "in a message", BufferedAmount: 8,
		References: 1, KeptAliveBy: []string{"handle", "drain"},
	}, report.Ports[1])
	assert.Equal(t, len(s.owned), report.Handles)

	assert.Equal(t, 2, s.drain())
	report = s.Report()
	assert.Equal(t, Counters{Runs: 1, Tasks: 2}, report.Counters)
	var decoded Report
	require.NoError(t, json.Unmarshal([]byte(report.JSON()), &decoded))
	assert.Equal(t, report, decoded)
}
