// Package bridge joins this machine's ports and broadcasts to those of others, over NATS. It connects, and embeds the server if
// asked to. What goes over the connections is the business of packages tunnel and broadcasts.
package bridge

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
	"golang.org/x/time/rate"

	"niso/cmd/niso/internal/tunnel"
	"niso/cmd/niso/internal/wire"
)

// Config sets up a bridge. It has either a URL or an address to serve at.
type Config struct {
	URL     string // or several, with commas between them
	Serve   string
	Prefix  string
	Group   string
	Exports map[string]string // the path of each service
	Imports map[string]string // the service of each path
	Credentials
	tunnel.Limits
	// Log gets a sentence for each thing that an operator should know. It is called from any goroutine.
	Log func(sentence string)
}

// DefaultLimits suit bridges that trust each other.
var DefaultLimits = tunnel.Limits{Grace: 15 * time.Second, MaxChannels: 4096, MaxMemory: 2 << 30}

// stopPatience bounds each of the waits of a bridge that is stopping.
const stopPatience = 2 * time.Second

type bridge struct {
	Config
	id       wire.ID
	subjects subjects
	access   []nats.Option
	stop     context.CancelCauseFunc
	stopped  chan struct{} // closed when all else has been
	warnings *rate.Limiter
	latest   atomic.Pointer[warning]
}

type warning struct {
	problem string
	at      time.Time
}

// Check returns an error for settings that no bridge can run with.
func (c Config) Check() error {
	switch {
	case (c.URL == "") == (c.Serve == ""):
		return errors.New("give either --nats URL or --serve ADDRESS")
	case c.Serve == "" && c.Group == "" && len(c.Exports)+len(c.Imports) == 0:
		return errors.New("there is nothing to bridge: give --group, --export or --import")
	case c.Grace <= 0 || c.MaxChannels == 0 || c.MaxMemory == 0:
		return errors.New("--grace, --max-channels and --max-memory must be above zero")
	}
	err := errors.Join(checkPrefix(c.Prefix), c.check())
	if err == nil && c.Serve != "" {
		_, err = serverOptions(c.Serve, c.Credentials)
	}
	return err
}

// Run bridges until the context ends, and then closes each channel with a failure. It logs a sentence that starts with "ready" once it works.
func Run(ctx context.Context, config Config) error {
	running, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	b := &bridge{Config: config, id: wire.ID(rand.Uint64()), subjects: subjects(config.Prefix), stop: stop, stopped: make(chan struct{}),
		warnings: rate.NewLimiter(1, 10)}
	defer close(b.stopped)
	err := b.run(running)
	if ctx.Err() != nil {
		return nil
	}
	return err
}

func (b *bridge) run(ctx context.Context) (err error) {
	b.access, err = b.proof()
	if err != nil {
		return err
	}
	where := "connected to " + redact(b.URL)
	if b.Serve == "" {
		b.access = slices.Concat(b.access, b.clientTLS(), dialOptions())
	} else {
		embedded, err := b.embed()
		if err != nil {
			return err
		}
		defer embedded.Shutdown()
		where = "serving at " + embedded.ClientURL()
	}
	if b.Group != "" {
		group, err := b.startGroup(ctx)
		defer group.stop()
		if err != nil {
			return err
		}
	}
	if len(b.Exports)+len(b.Imports) > 0 {
		ports, err := b.startPorts(ctx)
		defer ports.stop()
		if err != nil {
			return err
		}
	}
	b.Log(fmt.Sprintf("ready, %s", where))
	<-ctx.Done()
	return context.Cause(ctx)
}

// embed starts the server, to which the bridge then connects within its process.
func (b *bridge) embed() (*server.Server, error) {
	options, err := serverOptions(b.Serve, b.Credentials)
	if err != nil {
		return nil, err
	}
	embedded, err := serve(options, b.warn)
	b.access = append(b.access, nats.InProcessServer(embedded))
	return embedded, err
}

// warn logs a problem that others can cause at any rate. So it drops those that come too fast, and one that it has only just logged.
func (b *bridge) warn(problem string) {
	const repeatAfter = 10 * time.Second
	if latest := b.latest.Load(); latest != nil && latest.problem == problem && time.Since(latest.at) < repeatAfter {
		return
	}
	if b.warnings.Allow() {
		b.latest.Store(&warning{problem, time.Now()})
		b.Log(problem)
	}
}

func (b *bridge) every(interval time.Duration, do func()) {
	go func() {
		for ticks := time.Tick(interval); ; {
			select {
			case <-ticks:
				do()
			case <-b.stopped:
				return
			}
		}
	}()
}
