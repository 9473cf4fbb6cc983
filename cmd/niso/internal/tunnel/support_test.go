//go:build unix

package tunnel

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"runtime"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	niso "niso/bindings/go"
	"niso/cmd/niso/internal/wire"
)

const importer, exporter wire.ID = 1, 2

var usualLimits = Limits{Grace: time.Hour, MaxChannels: 100, MaxMemory: 1 << 30}

// A network joins two tunnels, and has a clock that only the test moves. The importer's path leads to the test's listener.
type network struct {
	t        *testing.T
	ctx      context.Context
	folder   string
	listener *niso.Listener
	tunnels  map[wire.ID]*Tunnel
	queues   map[wire.ID]chan []byte

	mu     sync.Mutex
	now    time.Time
	copies func(to wire.ID, packet []byte) int // how many times a packet arrives; nil for once
}

func newNetwork(t *testing.T, limits Limits, packetSize int) *network {
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute) // which only ends a test that hangs
	t.Cleanup(cancel)
	folder, err := os.MkdirTemp("/tmp", "niso") // the path of a socket has to be short
	require.NoError(t, err)
	n := &network{t: t, ctx: ctx, folder: folder, tunnels: map[wire.ID]*Tunnel{}, queues: map[wire.ID]chan []byte{}, now: time.Unix(0, 0)}
	n.listener, err = niso.Listen(folder + "/server")
	require.NoError(t, err)
	for _, id := range []wire.ID{importer, exporter} {
		n.queues[id] = make(chan []byte, 1<<16)
		n.tunnels[id] = New(Config{Limits: limits, ID: id, Carrier: n, PacketSize: packetSize, Warn: func(string) {},
			Exports: map[string]string{"service": folder + "/server", "absent": folder + "/nothing"}}, n.now)
	}
	for id, tunnel := range n.tunnels {
		go func() {
			for {
				select {
				case packet := <-n.queues[id]:
					tunnel.Receive(packet)
				case <-ctx.Done():
					return
				}
			}
		}()
	}
	for _, service := range []string{"service", "absent", "unknown"} {
		require.NoError(t, n.tunnels[importer].Import(service, folder+"/"+service))
	}
	t.Cleanup(func() {
		for _, tunnel := range n.tunnels {
			tunnel.Close()
			require.Empty(t, tunnel.channels)
			require.Empty(t, tunnel.accounts)
		}
		require.NoError(t, errors.Join(n.listener.Close(), os.RemoveAll(folder)))
	})
	return n
}

func (n *network) Send(to wire.ID, packet []byte) {
	n.mu.Lock()
	defer n.mu.Unlock()
	copies := 1
	if n.copies != nil {
		copies = n.copies(to, packet)
	}
	for range copies {
		select {
		case n.queues[to] <- bytes.Clone(packet):
		default:
		}
	}
}

func (n *network) Find(context.Context, string) (wire.ID, error) { return exporter, nil }

func (n *network) setCopies(copies func(to wire.ID, packet []byte) int) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.copies = copies
}

func never(wire.ID, []byte) int { return 0 }

// pass moves the clock, in one step.
func (n *network) pass(length time.Duration) {
	n.mu.Lock()
	n.now = n.now.Add(length)
	now := n.now
	n.mu.Unlock()
	for _, tunnel := range n.tunnels {
		tunnel.Tick(now)
	}
}

// keepTicking moves the clock by a tick whenever no packet is on its way, until the test ends.
func (n *network) keepTicking() {
	go func() {
		for ; n.ctx.Err() == nil; runtime.Gosched() {
			if len(n.queues[importer])+len(n.queues[exporter]) == 0 {
				n.pass(TickInterval)
			}
		}
	}()
}

func (n *network) dial(service string) *niso.Port {
	client, err := niso.Dial(n.folder + "/" + service)
	require.NoError(n.t, err)
	return n.own(client)
}

func (n *network) own(port *niso.Port) *niso.Port {
	n.t.Cleanup(func() { _ = port.Close() })
	return port
}

// connect returns once a message has gone each way.
func (n *network) connect() (client, server *niso.Port) {
	client = n.dial("service")
	server, err := n.listener.Accept(n.ctx)
	require.NoError(n.t, err)
	n.exchange(client, n.own(server))
	return client, server
}

func (n *network) exchange(a, b *niso.Port) {
	for _, pair := range [][2]*niso.Port{{a, b}, {b, a}} {
		require.NoError(n.t, pair[0].SendBytes(n.ctx, []byte("ping")))
		require.Equal(n.t, "ping", string(n.receive(pair[1])))
	}
}

func (n *network) receive(port *niso.Port) []byte {
	data, err := port.ReceiveBytes(n.ctx)
	require.NoError(n.t, err)
	return data
}

// ending returns why the port has closed, or "" if all is well. No message may come first.
func (n *network) ending(port *niso.Port) string {
	_, err := port.ReceiveBytes(n.ctx)
	if errors.Is(err, io.EOF) {
		return ""
	}
	require.ErrorIs(n.t, err, niso.ErrClosed)
	return err.Error()
}

// await returns once the condition holds for a tunnel, which is locked for each look.
func (n *network) await(id wire.ID, condition func(*Tunnel) bool) {
	for holds := false; !holds; runtime.Gosched() {
		require.NoError(n.t, n.ctx.Err())
		n.tunnels[id].do(func() { holds = condition(n.tunnels[id]) })
	}
}

// forge has the importer's session send a frame that no bridge would.
func (n *network) forge(kind frameKind, channel uint64, body []byte) {
	tunnel := n.tunnels[importer]
	tunnel.do(func() { tunnel.sessions[sessionKey{exporter, true}].write(kind, channel, body) })
}

func patterned(number, size int) []byte {
	return bytes.Repeat([]byte{byte(number), byte(number >> 8), 7}, size/3+1)[:size]
}
