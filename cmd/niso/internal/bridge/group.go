package bridge

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"

	"niso/cmd/niso/internal/broadcasts"
	"niso/cmd/niso/internal/tunnel"
	"niso/core/relay"
)

// group puts a group's broadcasts on NATS, and is their [broadcasts.Carrier]. It has a connection of its own, on which it
// need not hear itself, and on which a flood cannot have NATS cut the ports off.
type group struct {
	*bridge
	connection *connection
	link       atomic.Pointer[broadcasts.Link]
	// All subscriptions share this, so one sender's order holds among its channels.
	arrivals chan *nats.Msg
}

const maxArrivals = 1 << 15

// startGroup returns what it has started, also with an error.
func (b *bridge) startGroup(ctx context.Context) (g *group, err error) {
	g = &group{bridge: b, arrivals: make(chan *nats.Msg, maxArrivals)}
	g.connection, err = b.connect(ctx, "broadcasts", g.reportOutage, nats.NoEcho())
	if err != nil {
		return g, err
	}
	link, err := broadcasts.Join(broadcasts.Config{ID: b.id, Group: b.Group, Carrier: g, MaxPacket: int(g.connection.MaxPayload()),
		Silence: b.Grace + tunnel.Recovery, MaxMemory: b.MaxMemory, Now: time.Now, Warn: b.warn})
	if err != nil {
		return g, err
	}
	g.link.Store(link)
	b.every(broadcasts.TickInterval, func() { link.Tick(g.connection.isUp.Load()) })
	go func() {
		for {
			select {
			case m := <-g.arrivals:
				link.Receive(m.Data)
			case <-b.stopped:
				return
			}
		}
	}()
	return g, g.connection.Flush()
}

// reportOutage covers the senders that have come and gone meanwhile. After a shorter outage, their marks tell exactly what is missing.
func (g *group) reportOutage(outage time.Duration) {
	if link := g.link.Load(); link != nil && outage > g.Grace {
		link.ReportGap("broadcasts from other machines may be missing, since the bridge was cut off from NATS")
	}
}

func (g *group) Publish(topic relay.TopicID, packet []byte) {
	if err := g.connection.Publish(g.subjects.ofTopic(topic), packet); err != nil {
		g.warn("dropped broadcasts: " + err.Error())
	}
}

func (g *group) Subscribe(topic relay.TopicID) (func(), error) {
	subscription, err := g.connection.ChanSubscribe(g.subjects.ofTopic(topic), g.arrivals)
	return func() { _ = subscription.Unsubscribe() }, err // which fails only once the connection is closed
}

func (g *group) stop() {
	if link := g.link.Load(); link != nil {
		pause(context.Background()) // for what was broadcast just before the signal
		link.Leave(stopPatience)
	}
	g.connection.close()
}
