//go:build linux

package processtest

import (
	"fmt"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"

	"niso/core"
	"niso/core/internal/sys"
)

// stranger is a user that owns nothing, and that no other run of these tests counts descriptors for.
var stranger = 40000 + os.Getpid()%20000

func TestASenderOutOfDescriptorsGetsAnErrorAndKeepsItsPorts(t *testing.T) {
	t.Parallel()
	for _, spare := range []int{0, 1, 2, 5} { // three ports need six
		t.Run(fmt.Sprint(spare, " to spare"), func(t *testing.T) {
			c := newCast(t)
			a, b := c.start(), c.start()
			road, _ := a.join(b)
			kept, sent := a.newChannels(3)
			kept[0].send(2, 10)
			kept[1].carry(sent[2])
			a.do("Hoard", spare)
			require.Regexp(t, "^QuotaExceededError: .*descriptor", a.ask("TryCarry", road.id, road.sent, ids(sent[:2])))
			sent[0].take(1)
			sent[0].send(1, 10)
			kept[0].takeAll()
			road.send(1, 10)
			road.peer.takeAll()
			a.do("Unhoard")
			a.do("AwaitSockets", 1)
			road.deliver(sent[:2]...)
			finish(append(kept, road)...)
		})
	}
}

// A port that was sent before its carrier left by ToFD has no caller to give an error to.
func TestAQueuedPortWaitsForItsSenderToHaveDescriptors(t *testing.T) {
	t.Parallel()
	c := newCast(t)
	for _, fd := range must(syscall.Socketpair(syscall.AF_UNIX, syscall.SOCK_STREAM|syscall.SOCK_CLOEXEC, 0)) {
		socket := os.NewFile(uintptr(fd), "socket")
		c.start(socket)
		require.NoError(t, socket.Close())
	}
	a, b := c.processes[0], c.processes[1]
	a.do("Listen", newName(), false) // so that niso has its own descriptors already
	x, y := a.newChannel()
	kept, sent := a.newChannel()
	x.send(3, 10)
	x.carry(sent)
	x.send(3, 10)
	a.do("Hoard", 2)
	a.do("PassFD", y.id, 3)
	b.do("FromPassedFD", y.id, 3)
	y.holder = b
	y.take(3)
	require.Equal(t, true, b.ask("IsQuiet", y.id))
	a.do("Unhoard")
	finish(x, kept)
}

func TestAReceiverOutOfDescriptorsWaitsAndLosesNothing(t *testing.T) {
	t.Parallel()
	for _, load := range []struct{ ports, spare int }{{1, 0}, {3, 2}, {300, 0}, {300, 260}} {
		for _, senderExits := range []bool{false, true} {
			t.Run(fmt.Sprintf("%d ports, %d to spare, sender exits %t", load.ports, load.spare, senderExits), func(t *testing.T) {
				c := newCast(t)
				a, b := c.start(), c.start()
				x, y := a.join(b)
				other, _ := c.start().join(b) // its close would free a descriptor, so it is not the sender's
				kept, sent := a.newChannels(load.ports)
				kept[0].send(2, 10)
				b.do("Hoard", load.spare)
				b.stop()
				x.send(5, 10)
				x.carry(sent...)
				x.send(5, 10)
				a.flush()
				b.resume()
				y.take(5)
				for _, e := range []*end{other, other.peer, y} {
					e.send(1, 10)
					e.peer.takeAll()
				}
				if senderExits {
					a.exit()
				}
				require.Equal(t, true, b.ask("IsQuiet", y.id))
				b.do("Unhoard")
				c.racing = true
				if !senderExits {
					finish(append(kept, x)...)
					return
				}
				for _, e := range append([]*end{y}, sent...) {
					e.expectClose()
				}
			})
		}
	}
}

func TestAServerOutOfDescriptorsAcceptsLater(t *testing.T) {
	t.Parallel()
	c := newCast(t)
	client, server := c.start(), c.start()
	x, y := c.newEnds(client, server)
	path := newName()
	server.do("Listen", path, false)
	server.do("Hoard", 0)
	require.Empty(t, client.ask("TryConnect", x.id, path))
	x.send(3, 10)
	require.Equal(t, false, server.ask("TryAccept", y.id))
	server.do("Unhoard")
	server.do("Accept", y.id)
	finish(x)
}

// Linux lets a user other than root have only as many descriptors in flight as the sender may have open.
// It is not parallel, because the user's other processes count too.
func TestPortsBeyondTheLimitInFlightWait(t *testing.T) {
	const limit = 128
	c := newCast(t)
	a, b := c.start(), c.start()
	road, _ := a.join(b)
	if os.Geteuid() == 0 {
		a.do("BecomeUser", stranger)
	}
	a.do("LimitDescriptors", limit)
	b.stop()
	kept, sent := a.newChannels(limit + 20)
	for i, e := range kept {
		road.carry(sent[i])
		e.send(1, 10)
		a.do("Close", e.id)
		a.do("Flush", 0)
	}
	a.requireStuck()
	b.resume()
	road.peer.takeAll()
	for _, e := range sent {
		e.expectClose()
	}
	finish(road)
}

func TestAnotherUserIsRefusedUnlessAnyIsAdmitted(t *testing.T) {
	t.Parallel()
	if os.Geteuid() != 0 {
		t.Skip("needs root, to become another user")
	}
	folder := must(os.MkdirTemp("", "niso")) // t.TempDir is closed to other users
	t.Cleanup(func() { check(os.RemoveAll(folder)) })
	require.NoError(t, os.Chmod(folder, 0o755))
	c := newCast(t)
	client, server := c.start(), c.start()
	client.do("BecomeUser", stranger)
	connect := func(path string, anyUser bool) (x *end, failure any) {
		x, _ = c.newEnds(client, server)
		server.do("Listen", path, anyUser)
		return x, client.ask("TryConnect", x.id, path)
	}

	c.scene("refused by the file's mode", func() {
		_, failure := connect(filepath.Join(folder, "private"), false)
		require.Regexp(c.t, "^NotAllowedError: .*private", failure)
	})
	c.scene("refused by the server", func() {
		if !sys.HasAbstractNames {
			return // a file's mode refuses first
		}
		x, failure := connect(newName(), false)
		require.Empty(c.t, failure)
		x.send(1, 10)
		require.Equal(c.t, 0, client.ask("Drain", x.id, 0))
		require.Equal(c.t, "the server admits only its own user", client.ask("Failure", x.id))
		require.Equal(c.t, false, server.ask("TryAccept", x.peer.id))
	})
	for name, path := range map[string]string{"a file": filepath.Join(folder, "public"), "an abstract name": newName()} {
		c.scene("admitted at "+name, func() {
			x, failure := connect(path, true)
			require.Empty(c.t, failure)
			server.do("Accept", x.peer.id)
			kept, sent := client.newChannel()
			x.carry(sent)
			finish(x, kept)
		})
	}
}

func TestAStartedProgramInheritsNoDescriptor(t *testing.T) {
	t.Parallel()
	dom := core.NewDom(core.Options{})
	defer func() { require.NoError(t, dom.Free()) }()
	inherited := os.NewFile(uintptr(must(dom.NewMessageChannel().Port1().ToFD())), "port")
	c := newCast(t)
	a, b := c.start(inherited), c.start()
	require.NoError(t, inherited.Close())

	// Between them they get a socket in every way there is.
	a.do("FromFD", 0, 3)
	road, _ := a.join(b)
	kept, sent := a.newChannel()
	road.deliver(sent)
	b.do("Listen", newName(), false)
	for _, p := range c.processes {
		p.do("AwaitSockets", 3)
		listing := p.ask("Bequest")
		require.Contains(t, listing, "pipe:")
		require.NotRegexp(t, "socket:|anon_inode:", listing)
	}
	finish(road, kept)
}
