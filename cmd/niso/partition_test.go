//go:build linux

package main

import (
	"fmt"
	"os"
	"os/exec"
	"testing"

	"github.com/stretchr/testify/assert"

	"niso/internal/testkit"
)

// A machine is a network namespace. Two are joined by a cable, and reach nothing else.
type machine struct {
	*site
	name string
}

func (s *site) twoMachines() (a, b machine) {
	a, b = machine{s, fmt.Sprint("niso-a", os.Getpid())}, machine{s, fmt.Sprint("niso-b", os.Getpid())}
	for _, m := range []machine{a, b} {
		if exec.Command("ip", "netns", "add", m.name).Run() != nil {
			testkit.Missing(s, "iproute2, or the right to make network namespaces,")
		}
		s.Cleanup(func() { testkit.Run(s, "", "ip", "netns", "delete", m.name) })
	}
	a.ip("link", "add", "cable", "type", "veth", "peer", "cable", "netns", b.name)
	for i, m := range []machine{a, b} {
		m.ip("address", "add", fmt.Sprintf("192.0.2.%d/24", i+1), "dev", "cable")
		m.ip("link", "set", "cable", "up")
		m.ip("link", "set", "lo", "up")
	}
	return a, b
}

func (m machine) ip(words ...string) {
	testkit.Run(m, "", "ip", append([]string{"-n", m.name}, words...)...)
}

func (m machine) startBridge(flags ...string) *process {
	p := m.launch(append([]string{"ip", "netns", "exec", m.name, command(), "bridge", "--token", "secret", "--grace", "6s"}, flags...)...)
	p.await("ready")
	return p
}

func TestTwoMachinesOutlastAShortPartitionAndReportALongOne_Matrix(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	a, b := s.twoMachines()
	listener, exported := s.listen()
	imported, here, there := s.path(), s.path(), s.path()
	a.startBridge("--serve", "192.0.2.1:4222", "--export", "s="+exported, "--group", here)
	far := b.startBridge("--nats", "192.0.2.1:4222", "--import", "s="+imported, "--group", there)
	client, server := s.connect(imported, listener)
	sender, receiver := s.talk(here, "news"), s.talk(there, "news")
	sender.reach(receiver)

	// This one lasts until the bridge has given its connection up, which is within the grace.
	a.ip("link", "set", "cable", "down")
	s.send(client, 0, 1000)
	s.send(server, 0, 1000)
	far.await("lost the connection for ports")
	a.ip("link", "set", "cable", "up")
	s.expect(server, 0, 1000)
	s.expect(client, 0, 1000)

	a.ip("link", "set", "cable", "down")
	sender.poster.say(`"lost"`)
	assert.Contains(t, s.ending(client), "no contact")
	assert.Contains(t, s.ending(server), "no contact")
	a.ip("link", "set", "cable", "up")
	receiver.printer.await("messageerror: broadcasts")
	s.connect(imported, listener)
}
