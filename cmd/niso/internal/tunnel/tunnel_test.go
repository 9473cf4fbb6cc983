//go:build unix

package tunnel

import (
	"encoding/hex"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	niso "niso/bindings/go"
	"niso/cmd/niso/internal/wire"
)

var sizes = []int{0, 1, 64, 900, 5000, 70_000, 300_000}

// stream sends numbered messages from one port, closes it, and checks them and the close at the other.
func (n *network) stream(from, to *niso.Port, count int) {
	go func() {
		for i := range count {
			assert.NoError(n.t, from.SendBytes(n.ctx, patterned(i, sizes[i%len(sizes)])))
		}
		assert.NoError(n.t, from.Close())
	}()
	for i := range count {
		require.Equal(n.t, patterned(i, sizes[i%len(sizes)]), append([]byte{}, n.receive(to)...), "message %d", i)
	}
	assert.Empty(n.t, n.ending(to))
}

func TestAPacketKeepsItsBytes(t *testing.T) {
	packet := wire.AppendBytes(wire.AppendNumbers(append(make([]byte, headerSize), byte(messageFrame)), 300), []byte("hi"))
	header{fromInitiator | hasFrames, 1, 2, 3, 4, 5}.put(packet, 0x0807060504030201)
	assert.Equal(t, "01"+"413bc05b"+"0102030405060708"+"03"+"0100000000000000"+"0200000000000000"+"0300000000000000"+"0400000000000000"+
		"0500000000000000"+"02"+"ac02"+"026869", hex.EncodeToString(packet))
}

func TestMessagesOfAnySizeArriveInOrderBeforeTheClose(t *testing.T) {
	for _, packetSize := range []int{MinPacketSize, 1 << 18} {
		n := newNetwork(t, usualLimits, packetSize)
		client, server := n.connect()
		n.stream(client, server, 300)
		client, server = n.connect()
		n.stream(server, client, 300)
	}
}

func TestLostAndRepeatedPacketsChangeNothing(t *testing.T) {
	n := newNetwork(t, Limits{1 << 62, 100, 1 << 30}, 1<<16)
	random := rand.New(rand.NewPCG(1, 2))
	n.setCopies(func(wire.ID, []byte) int { return []int{0, 2, 1, 1, 1, 1, 1, 1, 1, 1}[random.IntN(10)] })
	n.keepTicking()
	client, server := n.connect()
	n.stream(client, server, 100)
}

func TestPortsTravelNestedAndWithTheirBacklog(t *testing.T) {
	n := newNetwork(t, usualLimits, 1<<16)
	client, server := n.connect()
	outerNear, outerFar := niso.Pipe()
	innerNear, innerFar := niso.Pipe()
	closedNear, closedFar := niso.Pipe()
	require.NoError(t, innerNear.Send(n.ctx, "inner backlog"))
	require.NoError(t, outerNear.Send(n.ctx, innerFar))
	require.NoError(t, closedNear.Send(n.ctx, "last word"))
	require.NoError(t, closedNear.Close())
	require.NoError(t, client.Send(n.ctx, []*niso.Port{outerFar, closedFar}))
	require.NoError(t, client.Close()) // the ports that it has carried go on without it

	var ports []*niso.Port
	var inner *niso.Port
	var texts [2]string
	require.NoError(t, server.Receive(n.ctx, &ports))
	require.NoError(t, ports[0].Receive(n.ctx, &inner))
	require.NoError(t, inner.Receive(n.ctx, &texts[0]))
	require.NoError(t, ports[1].Receive(n.ctx, &texts[1]))
	assert.Equal(t, [2]string{"inner backlog", "last word"}, texts)
	assert.Empty(t, n.ending(ports[1]))

	var returned *niso.Port
	require.NoError(t, ports[0].Send(n.ctx, inner))
	require.NoError(t, outerNear.Receive(n.ctx, &returned))
	n.exchange(innerNear, returned)
	n.stream(returned, innerNear, 20)
}

func TestAPortThatHasFiredCloseArrivesClosed(t *testing.T) {
	n := newNetwork(t, usualLimits, 1<<16)
	client, server := n.connect()
	near, far := niso.Pipe()
	require.NoError(t, near.Close())
	assert.Empty(t, n.ending(far))
	require.NoError(t, client.Send(n.ctx, far))
	require.NoError(t, server.Receive(n.ctx, &far))
	assert.Empty(t, n.ending(far))
}

func TestAStalledReceiverHoldsUpItsSenderAndNoOtherChannel(t *testing.T) {
	const size, count = 1 << 16, 1000
	n := newNetwork(t, usualLimits, 1<<18)
	client, server := n.connect()
	otherClient, otherServer := n.connect()
	for i := range count {
		require.NoError(t, client.SendBytes(n.ctx, patterned(i, size)))
	}
	n.await(importer, func(tunnel *Tunnel) bool {
		return tunnel.sessions[sessionKey{exporter, true}].channels[1].outstanding >= channelWindow
	})
	n.exchange(otherClient, otherServer)
	n.await(exporter, func(tunnel *Tunnel) bool {
		assert.LessOrEqual(t, tunnel.accounts[importer].memory, uint64(channelWindow+2*size))
		return true
	})
	for i := range count {
		require.Equal(t, patterned(i, size), n.receive(server))
	}
}

func TestAPartitionWithinTheGraceLosesNothing(t *testing.T) {
	n := newNetwork(t, Limits{15 * time.Second, 100, 1 << 30}, 1<<16)
	client, server := n.connect()
	n.setCopies(never)
	require.NoError(t, client.SendBytes(n.ctx, []byte("there")))
	require.NoError(t, server.SendBytes(n.ctx, []byte("back")))
	require.NoError(t, client.Drain(n.ctx))
	require.NoError(t, server.Drain(n.ctx))
	n.pass(15 * time.Second)
	n.setCopies(nil)
	n.pass(TickInterval)
	assert.Equal(t, []string{"there", "back"}, []string{string(n.receive(server)), string(n.receive(client))})
}

func TestALongerPartitionClosesBothSidesBehindWhatHadArrived(t *testing.T) {
	n := newNetwork(t, Limits{15 * time.Second, 100, 1 << 30}, 1<<16)
	client, server := n.connect()
	require.NoError(t, client.SendBytes(n.ctx, patterned(1, 1<<20)))
	n.await(exporter, func(tunnel *Tunnel) bool {
		return tunnel.sessions[sessionKey{importer, false}].channels[1].delivered > 1<<20
	})
	n.setCopies(never)
	n.pass(15*time.Second + Recovery + TickInterval)
	assert.Equal(t, patterned(1, 1<<20), n.receive(server))
	for _, port := range []*niso.Port{client, server} {
		assert.Contains(t, n.ending(port), "there has been no contact with the bridge at the other side for more than 15s")
	}
	n.setCopies(nil)
	n.connect()
}

func TestASideThatHasGivenUpTellsTheOtherWhenContactIsBack(t *testing.T) {
	n := newNetwork(t, usualLimits, 1<<16)
	client, server := n.connect()
	n.setCopies(never)
	n.tunnels[exporter].Tick(n.now.Add(2 * time.Hour))
	assert.Contains(t, n.ending(server), "no contact")
	n.setCopies(nil)
	require.NoError(t, client.SendBytes(n.ctx, nil))
	assert.Contains(t, n.ending(client), "has ended the channel, since it")
}

func TestABridgeThatStopsSaysSoAtBothSides(t *testing.T) {
	n := newNetwork(t, usualLimits, 1<<16)
	client, server := n.connect()
	n.tunnels[exporter].Close()
	assert.Contains(t, n.ending(server), "the bridge that carried the channel was stopped")
	assert.Contains(t, n.ending(client), "the bridge at the other side has ended the channel, since it was stopped")
}

func TestARefusalNamesTheServiceAndNoPath(t *testing.T) {
	n := newNetwork(t, Limits{1 << 62, 100, 1 << 30}, 1<<16)
	n.keepTicking()
	assert.Equal(t, `the channel is closed: the bridge does not export the service "unknown"`, n.ending(n.dial("unknown")))
	assert.Equal(t, `the channel is closed: the bridge that exports the service "absent" cannot reach its server (NotFoundError)`, n.ending(n.dial("absent")))
}

func TestAServerThatAppearsInTimeIsReached(t *testing.T) {
	n := newNetwork(t, usualLimits, 1<<16)
	client := n.dial("absent")
	require.NoError(t, client.SendBytes(n.ctx, []byte("kept")))
	n.await(importer, func(tunnel *Tunnel) bool { return len(tunnel.refused) == 1 })
	late, err := niso.Listen(n.folder + "/nothing")
	require.NoError(t, err)
	n.pass(TickInterval)
	server, err := late.Accept(n.ctx)
	require.NoError(t, err)
	assert.Equal(t, "kept", string(n.receive(server)))
	assert.NoError(t, late.Close())
}

func TestAMalformedMessageEndsOnlyItsChannel(t *testing.T) {
	numbers := func(each ...uint64) []byte { return wire.AppendNumbers(nil, each...) }
	for complaint, forge := range map[string]func(n *network){
		"unexpected kind 77":           func(n *network) { n.forge(77, 1, nil) },
		"unexpected kind 0":            func(n *network) { n.forge(openFrame, 1, []byte("service")) },
		"out of turn":                  func(n *network) { n.forge(acceptFrame, 1, nil) },
		"more than was sent":           func(n *network) { n.forge(creditFrame, 1, numbers(1<<40)) },
		"a part of it is too small":    func(n *network) { n.forge(partFrame, 1, []byte("x")) },
		"numbers that are not free":    func(n *network) { n.forge(portsFrame, 1, numbers(1, 3)) },
		"more channels than the limit": func(n *network) { n.forge(portsFrame, 1, numbers(1<<60, 5)) },
	} {
		t.Run(complaint, func(t *testing.T) {
			n := newNetwork(t, usualLimits, 1<<16)
			client, server := n.connect()
			otherClient, otherServer := n.connect()
			forge(n)
			assert.Contains(t, n.ending(server), complaint)
			assert.Contains(t, n.ending(client), complaint)
			n.exchange(otherClient, otherServer)
		})
	}
}

func TestASenderThatIgnoresTheWindowLosesItsChannel(t *testing.T) {
	n := newNetwork(t, usualLimits, 1<<17)
	client, _ := n.connect()
	for range channelWindow>>16 + 1 {
		n.forge(messageFrame, 1, make([]byte, 1<<16))
	}
	assert.Contains(t, n.ending(client), "beyond the channel's window")
}

func TestDamagedPacketsAreLikeLostOnes(t *testing.T) {
	n := newNetwork(t, usualLimits, 1<<16)
	random := rand.New(rand.NewPCG(3, 4))
	n.setCopies(func(to wire.ID, packet []byte) int {
		damaged := append([]byte{}, packet[:1+random.IntN(len(packet))]...)
		damaged[random.IntN(len(damaged))] ^= 0x10
		n.queues[to] <- damaged
		return 1
	})
	client, server := n.connect()
	n.stream(client, server, 50)
}

func TestRandomFramesHarmNoOtherSession(t *testing.T) {
	n := newNetwork(t, usualLimits, 1<<16)
	client, server := n.connect()
	random := rand.New(rand.NewPCG(5, 6))
	for stranger := range wire.ID(200) {
		packet := make([]byte, headerSize)
		for range 30 {
			body := wire.AppendNumbers(nil, random.Uint64N(5), random.Uint64N(30))[:random.IntN(3)]
			kind := frameKind(random.IntN(9))
			if kind == openFrame {
				body = []byte("service")
			}
			packet = wire.AppendBytes(wire.AppendNumbers(append(packet, byte(kind)), random.Uint64N(12)), body)
		}
		packet = packet[:len(packet)-random.IntN(3)]
		header{flags: fromInitiator | hasFrames, session: 1, round: 1}.put(packet, 100+stranger)
		n.tunnels[exporter].Receive(packet)
		ending := make([]byte, headerSize)
		header{flags: fromInitiator | endsSession, session: 1}.put(ending, 100+stranger)
		n.tunnels[exporter].Receive(ending)
	}
	n.exchange(client, server)
	n.await(exporter, func(tunnel *Tunnel) bool { return len(tunnel.channels) == 1 && len(tunnel.accounts) == 1 })
}

func TestLimitsCloseTheChannelThatPassesThem(t *testing.T) {
	n := newNetwork(t, Limits{time.Hour, 2, 1 << 20}, 1<<16)
	first, firstServer := n.connect()
	second, secondServer := n.connect()
	assert.Contains(t, n.ending(n.dial("service")), "more channels than the limit of 2 (--max-channels)")

	for range 100 { // what has been taken does not add up
		require.NoError(t, first.SendBytes(n.ctx, make([]byte, 400_000)))
		n.receive(firstServer)
	}
	require.NoError(t, second.SendBytes(n.ctx, make([]byte, 2<<20)))
	for _, port := range []*niso.Port{second, secondServer} {
		assert.Contains(t, n.ending(port), "than its limit of 1048576 bytes (--max-memory)")
	}
	n.exchange(first, firstServer)
	n.connect()
}

func TestAnIdleSessionIsKeptOnlyWhileItHasChannels(t *testing.T) {
	n := newNetwork(t, Limits{time.Second, 100, 1 << 30}, 1<<16)
	client, server := n.connect()
	passHeartbeat := func() {
		n.pass(heartbeat)
		for id := range n.tunnels {
			n.await(id, func(tunnel *Tunnel) bool {
				for _, s := range tunnel.sessions {
					return s.heardAt.After(n.now.Add(-2 * heartbeat))
				}
				return true
			})
		}
	}
	for range 2 * idleLife / heartbeat {
		passHeartbeat()
	}
	n.stream(client, server, 1)
	for range idleLife/heartbeat + 5 {
		passHeartbeat()
	}
	for id := range n.tunnels {
		n.await(id, func(tunnel *Tunnel) bool { return len(tunnel.sessions) == 0 })
	}
}
