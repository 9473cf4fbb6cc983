//go:build linux

package processtest

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"syscall"
	"testing"
)

// A transfer is the end x on its way from a to b, through the channel of out and in.
type transfer struct {
	a, b, c *process
	x       *end
	out, in *end
}

// points are the states that a transfer goes through, each staged from the start.
var points = []struct {
	name  string
	reach func(transfer)
}{
	{"unwritten", func(f transfer) {
		f.b.stop()
		f.out.send(4, large/4)
		f.out.carry(f.x)
		f.a.requireStuck()
	}},
	{"in the socket", func(f transfer) {
		f.b.stop()
		f.out.carry(f.x)
	}},
	{"half written", transfer.writeHalf},
	{"half read", func(f transfer) {
		f.writeHalf()
		f.a.stop()
		f.b.resume()
		f.b.do("AwaitReading")
	}},
	{"queued", func(f transfer) {
		f.out.carry(f.x)
		f.a.flush()
		f.b.do("AwaitReading")
	}},
	{"taken", func(f transfer) { f.out.deliver(f.x) }},
	{"in use", func(f transfer) {
		f.out.deliver(f.x)
		f.x.take(1)
		f.x.send(3, large/3)
	}},
}

func (f transfer) writeHalf() {
	f.x.peer.send(1, large)
	f.x.peer.holder.flush()
	f.a.do("AwaitReading")
	f.b.stop()
	f.out.carry(f.x)
	f.a.requireStuck()
}

// wake lets a process act, and keeps the transfer from going on by stopping the other one instead.
func (f transfer) wake(p *process) {
	if p.stopped {
		map[*process]*process{f.a: f.b, f.b: f.a}[p].stop()
		p.resume()
	}
}

func TestASecondTransferAtEveryPointOfTheFirst(t *testing.T) {
	t.Parallel()
	movers := map[string]func(transfer) *end{
		"the peer":                    func(f transfer) *end { return f.x.peer },
		"the carrier's sending end":   func(f transfer) *end { return f.out },
		"the carrier's receiving end": func(f transfer) *end { return f.in },
		"the same end":                func(f transfer) *end { return f.x },
	}
	for name, mover := range movers {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c := newCast(t)
			f := transfer{a: c.start(), b: c.start(), c: c.start()}
			for _, point := range points {
				for variant := range 12 {
					peerAt, to, nested := variant%2*2, variant/2%3, variant >= 6
					c.scene(fmt.Sprintf("%s, peer in %c, to %c, nested %t", point.name, 'A'+peerAt, 'A'+to, nested), func() {
						f.play(point.reach, mover, c.processes[peerAt], c.processes[to], nested)
					})
				}
			}
			for _, p := range c.processes {
				p.do("AwaitSockets", 0)
			}
		})
	}
}

func (f transfer) play(reach func(transfer), mover func(transfer) *end, peerAt, to *process, nested bool) {
	f.out, f.in = f.a.join(f.b)
	f.x, _ = f.a.channelTo(peerAt)
	y, all := f.x.peer, []*end{f.x, f.out}
	roads := map[*process]*end{}
	for _, p := range f.a.processes {
		roads[p], _ = p.channelTo(to)
		all = append(all, roads[p])
	}
	chat := func(e *end) {
		if e.holder == nil || e.holder.stopped {
			return
		}
		e.send(3, 100)
		if nested {
			kept, sent := e.holder.newChannel()
			kept.send(2, 10)
			e.carry(sent)
			all = append(all, kept)
		}
	}
	chat(f.x)
	chat(y)

	reach(f)
	chat(y)
	moved := mover(f)
	if moved.holder == nil {
		f.a.resumeAll()
		moved.unpack()
	}
	f.wake(moved.holder)
	chat(moved)
	roads[moved.holder].carry(moved)
	chat(moved.peer)

	f.a.resumeAll()
	finish(all...)
}

func (p *process) channelTo(other *process) (*end, *end) {
	if p == other {
		return p.newChannel()
	}
	return p.join(other)
}

func TestBothEndsMoveWithFramesHalfWrittenBothWays(t *testing.T) {
	t.Parallel()
	for _, ports := range []int{0, 1, 300} { // 300 take more than one sendmsg
		for _, together := range []bool{false, true} {
			t.Run(fmt.Sprintf("%d unsent ports, to one process %t", ports, together), func(t *testing.T) {
				c := newCast(t)
				a, b, first := c.start(), c.start(), c.start()
				second := first
				if !together {
					second = c.start()
				}
				x, y := a.join(b)
				fromA, _ := a.join(first)
				fromB, _ := b.join(second)
				all := []*end{x}
				clogAndMove := func(e, road *end) {
					p := e.holder
					e.send(3, large/2)
					kept, sent := p.newChannels(ports)
					e.carry(sent...)
					e.send(3, 10)
					p.requireStuck()
					road.carry(e)
					all = append(all, kept...)
				}
				first.stop()
				b.stop()
				clogAndMove(x, fromA)
				a.stop()
				b.resume()
				clogAndMove(y, fromB)
				c.resumeAll()
				c.racing = true
				finish(all...)
			})
		}
	}
}

func TestThreeProcessesPassEndsRoundUnderTraffic(t *testing.T) {
	t.Parallel()
	for seed := range 12 {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			c := newCast(t)
			random := rand.New(rand.NewPCG(uint64(seed), 0))
			ring := []*process{c.start(), c.start(), c.start()}
			var roads, travellers, channels []*end
			for i, p := range ring {
				x, y := p.join(ring[(i+1)%len(ring)])
				xs, ys := p.newChannels(1 + seed%3)
				roads, travellers, channels = append(roads, x, y), slices.Concat(travellers, xs, ys), append(append(channels, x), xs...)
			}
			everyEnd := slices.Concat(roads, travellers)
			c.racing = true
			for step := range 3000 {
				if seed%2 == 1 && step%100 == 0 {
					c.catchUp() // or commands could fill a pipe while its reader waits for the stopped one
					ring[random.IntN(len(ring))].stop()
				}
				if e := everyEnd[random.IntN(len(everyEnd))]; e.holder != nil {
					e.actAtRandom(random, travellers)
				}
			}
			c.resumeAll()
			finish(channels...)
			for _, p := range ring {
				p.do("AwaitSockets", 0)
			}
		})
	}
}

func (e *end) actAtRandom(random *rand.Rand, travellers []*end) {
	switch choice := random.IntN(100); {
	case choice < 1:
		e.send(1, random.IntN(large))
	case choice < 30:
		e.send(1+random.IntN(20), random.IntN(300))
	case choice < 45:
		e.take(random.IntN(len(e.due) + 1))
	case choice < 65:
		e.takeAll()
	default:
		// An end that was sent to one inside itself could never be received.
		e.carry(slices.DeleteFunc(slices.Clone(travellers), func(other *end) bool {
			return other.holder != e.holder || other == e || e.peer.isWithin(other) || random.IntN(2) == 0
		})...)
	}
}

func TestFiveThousandChannels(t *testing.T) {
	const channels, descriptors = 5000, 10100
	var limit syscall.Rlimit
	check(syscall.Getrlimit(syscall.RLIMIT_NOFILE, &limit))
	if limit.Max < descriptors {
		t.Skipf("needs a limit of %d descriptors, not %d", descriptors, limit.Max)
	}
	// Not parallel: so many descriptors in flight would hold up the user's other processes.
	for _, perMessage := range []int{channels, 1} {
		t.Run(fmt.Sprint(perMessage, " in a message"), func(t *testing.T) {
			c := newCast(t)
			a, b := c.start(), c.start()
			road, _ := a.join(b)
			c.racing = true
			kept, sent := a.newChannels(channels)
			for _, e := range kept {
				e.send(1, 16)
			}
			for some := range slices.Chunk(sent, perMessage) {
				road.carry(some...)
			}
			road.peer.takeAll()
			b.ask("AwaitSockets", channels+1)
			finish(kept...)
			a.do("AwaitSockets", 1)
			b.do("AwaitSockets", 1)
			finish(road)
		})
	}
}
