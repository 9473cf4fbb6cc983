//go:build linux

package main

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"os"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/nats-io/nats.go"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	niso "niso/bindings/go"
)

// A pair is two bridges with a service between them, and a connection to that.
type pair struct {
	*site
	importer, exporter *process
	imported           string
	listener           *niso.Listener
	client, server     *niso.Port
}

func (s *site) startPair(importerAt, exporterAt string, flags ...string) *pair {
	listener, exported := s.listen()
	p := &pair{site: s, imported: s.path(), listener: listener}
	p.exporter = s.startBridge(exporterAt, append(flags, "--export", "a service.*="+exported)...)
	p.importer = s.startBridge(importerAt, append(flags, "--import", "a service.*="+p.imported)...)
	p.client, p.server = s.connect(p.imported, listener)
	return p
}

func TestPortsAndLargeMessagesCrossAndMemoryDoesNot(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	hub := s.startNATS()
	p := s.startPair(hub.address, hub.address)
	s.exchange(p.client, p.server, 0, 2000)

	large := bytes.Repeat([]byte("0123456789abcdefg"), 2<<20)
	require.NoError(t, p.client.SendBytes(s.ctx, large))
	got, err := p.server.ReceiveBytes(s.ctx)
	require.NoError(t, err)
	assert.True(t, bytes.Equal(large, got))

	buffer, err := niso.NewSharedBuffer(8)
	require.NoError(t, err)
	defer buffer.Release()
	for _, local := range []any{buffer, os.Stdin} {
		near, far := niso.Pipe()
		require.NoError(t, p.client.Send(s.ctx, []any{local, far}))
		assert.ErrorContains(t, p.server.Receive(s.ctx, new(any)), "the message held an object that cannot leave")
		assert.Empty(t, s.ending(near))
	}

	near, far := niso.Pipe()
	s.send(near, 0, 100)
	require.NoError(t, p.server.Send(s.ctx, far))
	require.NoError(t, p.client.Receive(s.ctx, &far))
	s.expect(far, 0, 100)
	s.send(far, 0, 100)
	require.NoError(t, far.Close())
	s.expect(near, 0, 100)
	assert.Empty(t, s.ending(near))
}

func TestAServiceThatNobodyOffersIsAFailure(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	path := s.path()
	s.startBridge(s.startNATS().address, "--import", "nothing="+path)
	assert.Equal(t, result{log: "niso connect: the channel is closed: no bridge offers the service \"nothing\"\n", code: exitFailure}, s.run("1\n", "connect", path))
}

func TestExportersShareTheConnections(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	hub, imported := s.startNATS(), s.path()
	for name := range 2 {
		listener, path := s.listen()
		s.startBridge(hub.address, "--export", "s="+path)
		go func() {
			for port, err := listener.Accept(s.ctx); err == nil; port, err = listener.Accept(s.ctx) {
				assert.NoError(t, port.Send(s.ctx, name))
				assert.NoError(t, port.Close())
			}
		}()
	}
	s.startBridge(hub.address, "--import", "s="+imported)
	for seen := map[int]bool{}; len(seen) < 2; {
		var name int
		require.NoError(t, s.own(niso.Dial(imported)).Receive(s.ctx, &name))
		seen[name] = true
	}
}

func TestARestartOfTheServerLosesNothing(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	hub := s.startNATS()
	p := s.startPair(hub.address, hub.address, "--grace", "1m")
	require.NoError(t, hub.command.Process.Signal(syscall.SIGSTOP)) // so these are written, and lost with it
	s.send(p.client, 0, 300)
	s.send(p.server, 0, 300)
	require.NoError(t, p.client.Drain(s.ctx))
	hub.kill()
	p.importer.await("lost the connection")
	s.send(p.client, 300, 3000)
	s.startNATSAt(hub.address)
	s.expect(p.server, 0, 3000)
	s.expect(p.client, 0, 300)
	s.connect(p.imported, p.listener)
}

func TestAClusterOfThreeOutlivesOneOfItsServers(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	var servers []*natsServer
	flags := []string{"--cluster_name", "test", "--cluster", "nats://127.0.0.1:-1"}
	for range 3 {
		server := s.startNATS(flags...)
		if route := server.await(`route connections on (\S+)`); servers == nil {
			flags = append(flags, "--routes", "nats://"+route)
		}
		servers = append(servers, server)
	}
	// Each bridge learns of the other servers from its own.
	for _, server := range servers {
		probe, err := nats.Connect(server.address)
		require.NoError(t, err)
		for len(probe.Servers()) < 3 {
			require.NoError(t, probe.FlushWithContext(s.ctx))
		}
		probe.Close()
	}
	p := s.startPair(servers[0].address, servers[1].address, "--grace", "1m")
	s.send(p.client, 0, 3000)
	s.send(p.server, 0, 3000)
	s.expect(p.server, 0, 100)
	servers[0].kill()
	s.send(p.client, 3000, 4000)
	s.expect(p.server, 100, 4000)
	s.expect(p.client, 0, 3000)
	p.importer.await("has the connection for ports again")
	s.connect(p.imported, p.listener)
}

func TestADeadBridgeClosesThePortsOnBothSidesWithAReason(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	hub := s.startNATS()
	p := s.startPair(hub.address, hub.address, "--grace", "2s")
	near, far := niso.Pipe()
	require.NoError(t, p.client.Send(s.ctx, far))
	require.NoError(t, p.server.Receive(s.ctx, &far))
	s.exchange(near, far, 0, 1)
	p.exporter.kill()
	for _, port := range []*niso.Port{p.server, far} {
		assert.Contains(t, s.ending(port), "the bridge that carried the channel has ended")
	}
	for _, port := range []*niso.Port{p.client, near} {
		assert.Contains(t, s.ending(port), "no contact with the bridge at the other side for more than 2s")
	}
}

func TestASignalStopsABridgeCleanly(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	hub := s.startNATS()
	p := s.startPair(hub.address, hub.address, "--group", s.path())
	s.send(p.client, 0, 10)
	require.NoError(t, p.client.Drain(s.ctx))
	assert.Equal(t, result{}, p.importer.signal(syscall.SIGTERM))
	assert.NoFileExists(t, p.imported)
	s.expect(p.server, 0, 10)
	assert.Contains(t, s.ending(p.server), "since it was stopped")
	assert.Contains(t, s.ending(p.client), "the bridge that carried the channel was stopped")
}

func TestGarbageOnItsSubjectsDoesABridgeNoHarm(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	hub := s.startNATS()
	vandal, err := nats.Connect(hub.address, nats.NoEcho())
	require.NoError(t, err)
	defer vandal.Close()
	_, err = vandal.Subscribe("niso.>", func(m *nats.Msg) {
		for _, data := range [][]byte{nil, m.Data, m.Data[:len(m.Data)/2], bytes.ToUpper(m.Data)} {
			_ = vandal.Publish(m.Subject, data) // it fails once the test is over
		}
	})
	require.NoError(t, err)
	p := s.startPair(hub.address, hub.address)
	s.exchange(p.client, p.server, 0, 500)
	p.exporter.await("dropped a packet, since it is not from a bridge")
}

// awaitSubscriptions returns once the server has so many to broadcasts under the usual prefix.
func (s *site) awaitSubscriptions(monitor string, count int) {
	for found := 0; found < count; {
		require.NoError(s, s.ctx.Err())
		response := must(http.Get("http://" + monitor + "/subsz?subs=1"))
		found = bytes.Count(must(io.ReadAll(response.Body)), []byte(`"niso.broadcast.`))
		require.NoError(s, response.Body.Close())
	}
}

func TestBroadcastsCrossOnceWhateverTheBridgesAndNames(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"news", "", "> *.\r\nPUB x 0" + strings.Repeat("é", 5000)} {
		s, host := newSite(t), ownLoopback()
		hub := s.startNATSAt(host+":-1", "-m", "18222")
		here, there, apart := s.path(), s.path(), s.path()
		for _, group := range []string{here, here, there, there} {
			s.startBridge(hub.address, "--group", group)
		}
		s.startBridge(hub.address, "--group", apart, "--prefix", "other.app")
		a, b, stranger := s.talk(here, name), s.talk(there, name), s.talk(apart, name)
		s.awaitSubscriptions(host+":18222", 4)
		large := `"` + strings.Repeat("x", 3<<20) + `"`
		a.poster.say(large)
		for number := range 1000 {
			a.poster.say(strconv.Itoa(number))
		}
		for _, side := range []talker{a, b} {
			require.True(t, large == side.heard())
			for number := range 1000 {
				require.Equal(t, strconv.Itoa(number), side.heard())
			}
		}
		b.poster.say(`"answer"`)
		stranger.poster.say(`"answer"`)
		for _, side := range []talker{a, b, stranger} {
			require.Equal(t, `"answer"`, side.heard())
			assert.Equal(t, result{}, side.printer.signal(syscall.SIGTERM))
		}
	}
}

func TestBroadcastsThatAreLostWithTheServerAreReported(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	hub := s.startNATS()
	here, there := s.path(), s.path()
	s.startBridge(hub.address, "--group", here)
	far := s.startBridge(hub.address, "--group", there)
	a, b := s.talk(here, "news"), s.talk(there, "news")
	a.reach(b)
	witness, err := nats.Connect(hub.address, nats.MaxReconnects(-1), nats.ReconnectWait(0))
	require.NoError(t, err)
	defer witness.Close()

	require.NoError(t, far.command.Process.Signal(syscall.SIGSTOP)) // so it is the last to come back
	hub.kill()
	s.startNATSAt(hub.address)
	published, err := witness.SubscribeSync("niso.broadcast.*")
	require.NoError(t, err)
	a.poster.say(`"lost"`)
	_, err = published.NextMsgWithContext(s.ctx) // the broadcast, or a mark that follows it
	require.NoError(t, err)
	a.poster.say(`"lost too"`)
	for isOut := false; !isOut; {
		m, err := published.NextMsgWithContext(s.ctx)
		require.NoError(t, err)
		isOut = bytes.Contains(m.Data, []byte("lost too"))
	}
	require.NoError(t, far.command.Process.Signal(syscall.SIGCONT))
	b.printer.await("messageerror: broadcasts (are|may be) missing")
	a.poster.say(`"again"`)
	assert.Equal(t, `"again"`, b.heard())
}

func TestAServerThatIsNotThereIsAnErrorThatKeepsThePassword(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	hub := s.startNATS()
	hub.kill()
	for _, url := range []string{"nats://me:secret@" + hub.address, "nats://me:secret@[bad"} {
		got := s.run("", "bridge", "--nats", url, "--group", s.path())
		assert.Equal(t, exitFailure, got.code)
		assert.Contains(t, got.log, "niso bridge: cannot connect to NATS at nats://")
		assert.NotContains(t, got.log, "secret")
	}
}

func TestASmallMaxPayloadIsEnough(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	file := s.path()
	require.NoError(t, os.WriteFile(file, fmt.Append(nil, "max_payload: ", 1024), 0o600))
	hub := s.startNATS("-c", file)
	p := s.startPair(hub.address, hub.address)
	s.exchange(p.client, p.server, 0, 100)
}
