package bridge

import (
	"context"
	"errors"
	"fmt"
	"net"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"
)

// A connection is one to NATS, which comes back by itself after any outage.
type connection struct {
	*nats.Conn
	// These are read without the client's lock, which a write to a dead server holds.
	isUp      atomic.Bool
	changedAt atomic.Pointer[time.Time] // when it last went down or came back, or nil
}

// startPatience is how long a bridge waits at its start for a server that is not there, as both may be starting at this very moment.
const startPatience = 3 * time.Second

// connect calls onReturn, unless that is nil, with the length of each outage.
func (b *bridge) connect(ctx context.Context, purpose string, onReturn func(outage time.Duration), more ...nats.Option) (*connection, error) {
	c := new(connection)
	// An outage has to be noticed in half of the grace. TCP alone could take twice its length to recover.
	ping := max(b.Grace/6, 500*time.Millisecond)
	options := append([]nats.Option{
		nats.Name("niso bridge " + b.id.String() + " " + purpose), nats.CustomInboxPrefix(b.subjects.ofAnswers()),
		nats.MaxReconnects(-1), nats.ReconnectWait(100 * time.Millisecond), nats.ReconnectJitter(100*time.Millisecond, 100*time.Millisecond),
		nats.PingInterval(ping), nats.MaxPingsOutstanding(2), nats.FlusherTimeout(2 * ping), nats.ReconnectOnFlusherError(),
		nats.WriteBufferSize(1), // packets are batches already, so each is written at once and not left to another goroutine
		nats.IgnoreAuthErrorAbort(), nats.NoCallbacksAfterClientClose(),
		nats.DisconnectErrHandler(func(_ *nats.Conn, cause error) {
			c.note(false)
			b.Log(fmt.Sprintf("lost the connection for %s to NATS (%v), and is trying again", purpose, cause))
		}),
		nats.ReconnectHandler(func(conn *nats.Conn) {
			outage := c.note(true)
			b.Log(fmt.Sprintf("has the connection for %s again, to %s", purpose, redact(conn.ConnectedUrl())))
			if onReturn != nil {
				onReturn(outage)
			}
		}),
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) { b.warn(err.Error()) }),
		nats.ClosedHandler(func(conn *nats.Conn) {
			b.stop(fmt.Errorf("NATS has closed the connection for good: %w", conn.LastError()))
		}),
	}, append(more, b.access...)...)
	c.isUp.Store(true)
	for deadline := time.Now().Add(startPatience); ; {
		var err error
		c.Conn, err = nats.Connect(b.URL, options...)
		if err == nil {
			return c, nil
		}
		_, isNetworkError := errors.AsType[*net.OpError](err)
		isAbsent := errors.Is(err, nats.ErrNoServers) || isNetworkError
		if !isAbsent || time.Now().After(deadline) || !pause(ctx) {
			return nil, fmt.Errorf("cannot connect to NATS at %s: %w", redact(b.URL), redactError(err))
		}
	}
}

// note returns how long ago the state last changed.
func (c *connection) note(isUp bool) time.Duration {
	now := time.Now()
	c.isUp.Store(isUp)
	if before := c.changedAt.Swap(&now); before != nil {
		return now.Sub(*before)
	}
	return 0
}

// isSettled reports whether it has been up for that long, or from the start.
func (c *connection) isSettled(length time.Duration) bool {
	changedAt := c.changedAt.Load()
	return c.isUp.Load() && (changedAt == nil || time.Since(*changedAt) > length)
}

// close accepts nil.
func (c *connection) close() {
	if c == nil {
		return
	}
	if c.isUp.Load() {
		_ = c.FlushTimeout(stopPatience) // if the last words are lost, the other side notices after its grace
	}
	c.Close()
}

// pause waits a moment before another attempt, and returns false if the context ends first.
func pause(ctx context.Context) bool {
	select {
	case <-time.After(50 * time.Millisecond):
		return true
	case <-ctx.Done():
		return false
	}
}
