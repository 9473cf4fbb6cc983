package niso

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"strconv"
	"strings"
	"sync"

	"niso/core/clone"
)

// A Remote is an object that the other side of a port exposes. A path such as "settings.name" names a member of it,
// and the empty path the object itself, if that is a function.
//
// Each method returns an *[Error] for what the other side has thrown, an error that matches [ErrClosed] if that has closed or died,
// or the context's error. The other side is not told of a context that ends.
type Remote struct{ client *client }

// Wrap returns the object that the port's peer exposes. From now on it receives all the port's messages.
func Wrap(port *Port) *Remote { return wrapUntil(context.Background(), port) }

func wrapUntil(ctx context.Context, port *Port) *Remote {
	c := &client{port: port, pending: map[string]chan reply{}, ended: make(chan struct{})}
	go c.read(ctx)
	remote := &Remote{c}
	runtime.AddCleanup(remote, func(c *client) { go c.release() }, c)
	return remote
}

// Call calls a function, and decodes its result into what result points to, unless that is nil.
// An argument that is a function is exposed to the other side, for as long as that keeps it.
func (r *Remote) Call(ctx context.Context, path string, result any, arguments ...any) error {
	return r.request(ctx, request{Type: "APPLY", ArgumentList: wireArguments(arguments)}, path, result)
}

// Call is [Remote.Call] for a result that is returned.
func Call[T any](ctx context.Context, remote *Remote, path string, arguments ...any) (result T, err error) {
	err = remote.Call(ctx, path, &result, arguments...)
	return result, err
}

// Get decodes a member's value into what result points to.
func (r *Remote) Get(ctx context.Context, path string, result any) error {
	return r.request(ctx, request{Type: "GET"}, path, result)
}

// Set assigns to a member.
func (r *Remote) Set(ctx context.Context, path string, value any) error {
	return r.request(ctx, request{Type: "SET", Value: toWire(value)}, path, nil)
}

// New is JS's operator new. The object stays on the other side.
func (r *Remote) New(ctx context.Context, path string, arguments ...any) (made *Remote, err error) {
	err = r.request(ctx, request{Type: "CONSTRUCT", ArgumentList: wireArguments(arguments)}, path, &made)
	return made, err
}

// Close tells the other side that the object is no longer needed, and closes the port. Collecting a Remote does that too.
func (r *Remote) Close() error {
	r.client.release()
	return nil
}

type request struct {
	ID           string           `json:"id"`
	Type         string           `json:"type"`
	Path         []string         `json:"path"`
	Value        wireValue[any]   `json:"value,omitzero"`
	ArgumentList []wireValue[any] `json:"argumentList"`
}

func wireArguments(arguments []any) (wires []wireValue[any]) {
	for _, argument := range arguments {
		wires = append(wires, toWire(argument))
	}
	return wires
}

func (r *Remote) request(ctx context.Context, request request, path string, result any) error {
	defer runtime.KeepAlive(r)
	if path != "" {
		request.Path = strings.Split(path, ".")
	}
	got, err := r.client.exchange(ctx, request)
	if err != nil {
		return err
	}
	defer got.cargo.release()
	return fromWire(context.Background(), got.wire, result)
}

// A client leads each reply to the goroutine that waits for it.
type client struct {
	port    *Port
	mu      sync.Mutex
	lastID  uint64
	pending map[string]chan reply
	ended   chan struct{}
	why     error // is set before ended is closed
}

type reply struct {
	wire  wireValue[undecoded]
	cargo *cargo
}

func (c *client) exchange(ctx context.Context, request request) (reply, error) {
	answer := make(chan reply, 1)
	c.mu.Lock()
	c.lastID++
	request.ID = "go" + strconv.FormatUint(c.lastID, 10)
	c.pending[request.ID] = answer
	c.mu.Unlock()
	defer c.forget(request.ID)
	if err := c.port.Send(ctx, request); err != nil {
		return reply{}, err
	}
	select {
	case got := <-answer:
		return got, nil
	case <-ctx.Done():
		return reply{}, ctx.Err()
	case <-c.ended:
	}
	select {
	case got := <-answer:
		return got, nil
	default:
		return reply{}, fmt.Errorf("the call has no reply: %w", c.why)
	}
}

// forget returns nil if no call has that id any more.
func (c *client) forget(id string) chan reply {
	c.mu.Lock()
	defer c.mu.Unlock()
	answer := c.pending[id]
	delete(c.pending, id)
	return answer
}

func (c *client) read(ctx context.Context) {
	defer c.release()
	defer close(c.ended)
	for {
		message, err := c.port.next(ctx, nil)
		if err != nil {
			c.why = err
			if errors.Is(err, io.EOF) || ctx.Err() != nil {
				c.why = ErrClosed
			}
			return
		}
		got := reply{cargo: message.cargo}
		_ = message.Decode(&got.wire) // if it has an id at least, fromWire tells its caller what is wrong
		id, _ := got.wire.ID.(string)
		if answer := c.forget(id); answer != nil {
			answer <- got
		} else {
			message.cargo.release()
		}
	}
}

func (c *client) release() {
	c.port.mu.Lock()
	if c.port.dom != nil {
		_ = c.port.end.Send(releaseRequest()) // it must not wait for room, and the close says the same
	}
	c.port.mu.Unlock()
	c.port.discard()
}

var releaseRequest = sync.OnceValue(func() []byte {
	data, _ := clone.Marshal(map[string]string{"id": "release", "type": "RELEASE"})
	return data
})
