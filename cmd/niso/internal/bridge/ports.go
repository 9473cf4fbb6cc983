package bridge

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/nats-io/nats.go"

	"niso/cmd/niso/internal/tunnel"
	"niso/cmd/niso/internal/wire"
)

// ports puts a tunnel on NATS, and is its [tunnel.Carrier].
type ports struct {
	*bridge
	connection *connection
	tunnel     *tunnel.Tunnel
	exports    []*nats.Subscription
}

// bestPacket is large enough to cost little per byte, and small enough not to hold up other channels.
const bestPacket = 257 << 10

// startPorts returns what it has started, also with an error.
func (b *bridge) startPorts(ctx context.Context) (p *ports, err error) {
	p = &ports{bridge: b}
	// The tunnel sends again whatever is lost, so the client need not keep anything while it is cut off.
	p.connection, err = b.connect(ctx, "ports", nil, nats.ReconnectBufSize(-1))
	if err != nil {
		return p, err
	}
	size := min(int(p.connection.MaxPayload()), bestPacket)
	if size < tunnel.MinPacketSize {
		return p, fmt.Errorf("the NATS server's max_payload is %d bytes, and a bridge needs %d", size, tunnel.MinPacketSize)
	}
	p.tunnel = tunnel.New(tunnel.Config{Limits: b.Limits, ID: b.id, Carrier: p, PacketSize: size, Exports: b.Exports, Warn: b.warn}, time.Now())
	// A tick that waits for NATS must not hold up the next, which may have to end the channels.
	b.every(tunnel.TickInterval, func() { go p.tunnel.Tick(time.Now()) })
	_, err = p.connection.Subscribe(b.subjects.ofBridge(b.id), func(m *nats.Msg) { p.tunnel.Receive(m.Data) })
	for service := range b.Exports {
		if err == nil {
			err = p.export(service)
		}
	}
	if err == nil {
		err = p.connection.Flush()
	}
	for path, service := range b.Imports {
		if err == nil {
			err = p.tunnel.Import(service, path)
		}
	}
	return p, err
}

// export answers each question with this bridge's ID. NATS puts a question to one of the bridges that export the service.
func (p *ports) export(service string) error {
	answer := make([]byte, wire.EnvelopeSize)
	wire.Seal(answer, p.id)
	subscription, err := p.connection.QueueSubscribe(p.subjects.ofService(service), "exporters", func(m *nats.Msg) {
		_ = m.Respond(answer) // if it is lost, the question comes again
	})
	p.exports = append(p.exports, subscription)
	return err
}

func (p *ports) Send(to wire.ID, packet []byte) {
	err := p.connection.Publish(p.subjects.ofBridge(to), packet)
	if errors.Is(err, nats.ErrMaxPayload) {
		p.warn("the NATS server's max_payload has been lowered; start the bridge again")
	}
}

// Find believes that nobody exports the service only if NATS has been saying so for a while. After an outage the exporters need time to come back.
func (p *ports) Find(ctx context.Context, service string) (wire.ID, error) {
	for start := time.Now(); ; {
		question, cancel := context.WithTimeout(ctx, time.Second)
		answer, err := p.connection.RequestWithContext(question, p.subjects.ofService(service), nil)
		cancel()
		var id wire.ID
		if err == nil {
			id, _, err = wire.Open(answer.Data)
		}
		waited, isUnknown := time.Since(start), errors.Is(err, nats.ErrNoResponders)
		isOverdue := waited > p.Grace+tunnel.Recovery
		switch {
		case err == nil:
			return id, nil
		case isUnknown && (isOverdue || waited > tunnel.Patience && p.connection.isSettled(tunnel.Recovery)):
			return 0, fmt.Errorf("no bridge offers the service %q", service)
		case isOverdue && !p.connection.isUp.Load():
			return 0, fmt.Errorf("the bridge has had no connection to NATS for more than %v", p.Grace)
		case isOverdue || !pause(ctx):
			return 0, fmt.Errorf("no bridge offers the service %q, or none has answered: %w", service, err)
		}
	}
}

// stop gives what has been sent a moment to arrive.
func (p *ports) stop() {
	if p.tunnel != nil {
		for _, export := range p.exports {
			_ = export.Unsubscribe() // closing the connection does it too
		}
		p.tunnel.StopListening()
		ctx, cancel := context.WithTimeout(context.Background(), stopPatience)
		defer cancel()
		for isWaiting := true; isWaiting; {
			isWaiting = pause(ctx) && !p.tunnel.IsIdle()
		}
		p.tunnel.Close()
	}
	p.connection.close()
}
