package niso

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"slices"
	"sync"
	"time"

	"niso/core"
)

const parentVariable = "NISO_PARENT_FD"

// ListenOptions say whom a [Listener] admits, and what they may send. The zero value admits this user, without limits.
type ListenOptions core.ListenOptions

// A Listener gets a port for each process that dials its path.
type Listener struct {
	home
	server *core.PortServer
}

// Listen listens at the path of a Unix socket, or at an abstract name that starts with "@".
func Listen(path string) (*Listener, error) { return ListenOptions{}.Listen(path) }

// Listen is [Listen] with these options.
func (o ListenOptions) Listen(path string) (*Listener, error) {
	l := new(Listener)
	l.open()
	server, err := l.dom.Listen(path, core.ListenOptions(o))
	if err != nil {
		l.discard()
		return nil, err
	}
	l.server = server
	server.Start()
	return l, nil
}

// Accept waits for the next connection. It returns [ErrClosed] once the listener is closed.
func (l *Listener) Accept(ctx context.Context) (*Port, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	var end *core.MessagePort
	for end == nil {
		switch {
		case ctx.Err() != nil:
			return nil, ctx.Err()
		case l.dom == nil:
			return nil, ErrClosed
		}
		_ = l.sleep(ctx, func() bool {
			end = l.server.Accept()
			return end != nil
		})
	}
	return adopt(end), nil
}

// Close stops listening and removes the socket's file. The ports that were accepted stay open.
func (l *Listener) Close() error {
	l.discard()
	return nil
}

// Dial returns a port whose peer goes to the listener at a path. If there is none, the error matches [ErrNoListener].
func Dial(path string) (*Port, error) {
	return newPort(func(dom *core.Dom) (*core.MessagePort, error) { return dom.Connect(path) })
}

// DialWait is [Dial], but waits for a listener to appear until the context ends. The error then matches the context's too.
func DialWait(ctx context.Context, path string) (*Port, error) {
	return newPort(func(dom *core.Dom) (*core.MessagePort, error) {
		defer context.AfterFunc(ctx, func() { _ = dom.Wake() })()
		end, err := dom.ConnectWithin(path, -1)
		if errors.Is(err, ErrNoListener) {
			err = errors.Join(err, ctx.Err())
		}
		return end, err
	})
}

// Start starts a command, in any language, and returns the peer of its parent port. Wait for the command as usual.
func Start(cmd *exec.Cmd) (*Port, error) {
	const firstExtraFile = 3
	near, far := Pipe()
	defer far.discard()
	fd, err := far.end.ToFD()
	if err != nil {
		near.discard()
		return nil, err
	}
	socket := os.NewFile(uintptr(fd), "niso port")
	defer socket.Close() //nolint:errcheck // nothing was written to it
	description, err := far.dom.DescribeFD(fd, int32(firstExtraFile+len(cmd.ExtraFiles)))
	if err == nil {
		cmd.Env = append(cmd.Environ(), parentVariable+"="+description)
		cmd.ExtraFiles = append(slices.Clip(cmd.ExtraFiles), socket)
		err = cmd.Start()
	}
	if err != nil {
		near.discard()
		return nil, err
	}
	return near, nil
}

// Parent returns the port to the process that started this one, the same each time. It fails if niso did not start it.
func Parent() (*Port, error) { return parent() }

var parent = sync.OnceValues(func() (*Port, error) {
	port, err := newPort(func(dom *core.Dom) (*core.MessagePort, error) { return dom.FromParent(os.Getenv(parentVariable)) })
	if port == nil && err == nil {
		return nil, errors.New("this process was not started with a port to its parent")
	}
	return port, errors.Join(err, os.Unsetenv(parentVariable))
})

// Flush waits until all that was sent to other processes has left this one, and would survive its end.
// A program that ends with ports still open calls it first.
func Flush(timeout time.Duration) error { return core.FlushAll(max(timeout, 0)) }
