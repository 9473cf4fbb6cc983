//go:build linux

package processtest

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

const tornMessage = "the other process ended in the middle of a message"

func TestAChannelOutlivesItsIntroducer(t *testing.T) {
	t.Parallel()
	for name, depart := range map[string]func(*process){
		"exit":    (*process).exit,
		"SIGKILL": func(p *process) { p.flush(); p.kill() },
	} {
		for _, inFlight := range []bool{false, true} {
			t.Run(fmt.Sprintf("%s, ends in flight %t", name, inFlight), func(t *testing.T) {
				c := newCast(t)
				introducer, a, b := c.start(), c.start(), c.start()
				toA, _ := introducer.join(a)
				toB, _ := introducer.join(b)
				x, y := introducer.newChannel()
				x.send(5, 100)
				y.send(5, 100)
				if inFlight {
					a.stop()
					b.stop()
					toA.carry(x)
				} else {
					toA.deliver(x)
					x.send(3, large)
				}
				y.send(5, 100)
				toB.carry(y)
				depart(introducer)
				c.resumeAll()
				toA.peer.expectClose()
				toB.peer.expectClose()
				finish(x)
			})
		}
	}
}

func TestAKilledSenderLeavesWholeMessagesAndOneClose(t *testing.T) {
	t.Parallel()
	c := newCast(t)
	receiver := c.start()
	for seed := range 24 {
		c.scene(fmt.Sprint("seed ", seed), func() {
			sender := c.start()
			x, y := sender.join(receiver)
			taken := 1 + rand.New(rand.NewPCG(uint64(seed), 1)).IntN(150)
			sender.begin("Flood", x.id, seed)
			receiver.do("Take", y.id, 0, taken)
			if seed%2 == 0 {
				receiver.stop()
			}
			sender.kill()
			receiver.resume()
			receiver.do("Drain", y.id, taken)
			require.Contains(c.t, []any{"", tornMessage}, receiver.ask("Failure", y.id))
			receiver.do("DrainFlooded")
			receiver.do("AwaitSockets", 0)
		})
	}
}

func TestAKillInTheMiddleOfAMessageLosesOnlyThatAndItsPorts(t *testing.T) {
	t.Parallel()
	c := newCast(t)
	sender, receiver, third := c.start(), c.start(), c.start()
	x, y := sender.join(receiver)
	lost, bereft := sender.join(third)
	bereft.send(1, large)
	third.flush()
	sender.do("AwaitReading")
	receiver.stop()
	x.send(100, 50)
	x.carry(lost)
	sender.do("AwaitFullSocket") // a flush would time out also before the message's first byte is written
	sender.kill()
	receiver.resume()
	require.Equal(t, 100, receiver.ask("Drain", y.id, 0))
	require.Equal(t, tornMessage, receiver.ask("Failure", y.id))
	bereft.expectClose()
}

func TestAKilledReceiverClosesThePortsOnTheirWayToIt(t *testing.T) {
	t.Parallel()
	c := newCast(t)
	sender, receiver := c.start(), c.start()
	x, y := sender.join(receiver)
	kept, sent := sender.newChannels(4)
	x.deliver(sent[0])
	y.send(10, 100)
	receiver.flush()
	receiver.stop()
	x.carry(sent[1])
	x.send(2, large)
	x.carry(sent[2])
	sender.requireStuck()
	receiver.kill()
	x.send(2, large)
	x.carry(sent[3])
	sender.flush()
	for _, e := range append(kept, x) {
		e.expectClose()
	}
	sender.do("AwaitSockets", 0)
}

func TestAnEndWhosePeerWasKilledTravelsWithItsBacklogAndClose(t *testing.T) {
	t.Parallel()
	c := newCast(t)
	victim, a, b := c.start(), c.start(), c.start()
	x, y := victim.join(a)
	road, _ := a.join(b)
	x.send(20, 1000)
	victim.flush()
	victim.kill()
	road.deliver(y)
	y.expectClose()
}

// Ports that are yet to be written stay behind when their channel's end moves on.
func TestAKillBeforeUnsentPortsAreWrittenClosesBothEnds(t *testing.T) {
	t.Parallel()
	c := newCast(t)
	victim, slow, heir := c.start(), c.start(), c.start()
	x, y := victim.join(slow)
	road, _ := victim.join(heir)
	_, sent := victim.newChannel()
	slow.stop()
	x.send(1, 10)
	x.send(1, large)
	x.carry(sent)
	road.deliver(x)
	x.send(1, 10)
	victim.kill()
	slow.resume()
	require.Equal(t, 1, slow.ask("Drain", y.id, 0), "nothing arrives behind a gap")
	require.Equal(t, 0, heir.ask("Drain", x.id, 0))
}

func TestSendNeverWaitsForAStoppedReceiver(t *testing.T) {
	t.Parallel()
	c := newCast(t)
	sender, receiver := c.start(), c.start()
	x, y := sender.join(receiver)
	kept, sent := sender.newChannel()
	receiver.stop()
	x.send(100_000, 64)
	x.carry(sent)
	x.send(16, large)
	sender.requireStuck()
	receiver.resume()
	y.takeAll()
	finish(x, kept)
}

func TestSendThenExitLosesNothing(t *testing.T) {
	t.Parallel()
	for _, load := range []struct{ count, size int }{{1, 0}, {3, 64}, {50_000, 64}, {4, large}} {
		t.Run(fmt.Sprint(load.count, " of ", load.size), func(t *testing.T) {
			c := newCast(t)
			sender, receiver := c.start(), c.start()
			x, y := sender.join(receiver)
			kept, sent := sender.newChannel()
			receiver.stop()
			c.racing = true
			x.send(load.count, load.size)
			x.carry(sent)
			kept.send(load.count, load.size)
			sender.ask("Nothing")
			x.send(2, 10)
			sender.begin("Exit")
			receiver.resume()
			sender.awaitExit()
			y.expectClose()
			sent.expectClose()
		})
	}
}

func TestFreeGivesUpOnAStoppedReceiver(t *testing.T) {
	t.Parallel()
	c := newCast(t)
	stopped, running := c.start(), c.start()
	c.flushTimeout = 20 * time.Millisecond
	sender := c.start()
	x, y := sender.join(stopped)
	other, _ := sender.join(running)
	stopped.stop()
	x.send(10, 100)
	x.send(1, large)
	other.send(10, 100)
	require.Equal(t, "TimeoutError: after 20 ms, 1 of the channels to other processes still have messages to write", sender.ask("Flush", -1))
	sender.exit()
	other.peer.expectClose()
	stopped.resume()
	require.Equal(t, 10, stopped.ask("Drain", y.id, 0))
	require.Equal(t, tornMessage, stopped.ask("Failure", y.id))
}
