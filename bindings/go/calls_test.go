package niso_test

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"

	niso "niso/bindings/go"
	"niso/internal/testkit"
)

type NoSuchUser struct{}

func (NoSuchUser) Error() string { return "nobody" }

type counter struct{ count int }

func (c *counter) Increment() int {
	c.count++
	return c.count
}

type settings struct {
	Name     string `json:"name"`
	Password string `json:"-"`
}

// service has what testdata/calls/client.mjs calls.
type service struct {
	sync.Mutex
	Settings settings
	Log      []any
	Output   *os.File
	secret   string
	ended    chan struct{}
}

func newService() *service {
	return &service{Settings: settings{"service", "secret"}, Output: os.Stdout, secret: "secret", ended: make(chan struct{})}
}

func (s *service) note(entry any) {
	s.Lock()
	defer s.Unlock()
	s.Log = append(s.Log, entry)
}

func (*service) Add(a, b int) int      { return a + b }
func (*service) AddLater(a, b int) int { return a + b }
func (*service) Fail() error           { return NoSuchUser{} }
func (*service) Panic()                { panic("oh") }
func (*service) Exit()                 { runtime.Goexit() }
func (*service) Counter() any          { return niso.Proxy(new(counter)) }
func (*service) Die()                  { os.Exit(1) }

func (*service) Join(separator string, parts ...string) (string, int) {
	return strings.Join(parts, separator), len(parts)
}

func (*service) Apply(callback func(int) (int, error), value int) (int, error) {
	result, err := callback(value)
	return result + 1, err
}

func (*service) Greet(ctx context.Context, options map[string]*niso.Port) (map[string]*niso.Port, error) {
	return options, options["port"].Send(ctx, "hello")
}

func (s *service) WaitForGate(ctx context.Context) {
	<-ctx.Done()
	close(s.ended)
}

func (s *service) Count(limit int, fails bool) iter.Seq2[int, error] {
	return func(yield func(int, error) bool) {
		defer s.note("ended")
		for n := range limit {
			s.note(n)
			if !yield(n, nil) {
				return
			}
		}
		if fails {
			yield(0, NoSuchUser{})
		}
	}
}

func (s *service) Ticks(ctx context.Context) <-chan int {
	ticks := make(chan int, 1)
	ticks <- 1
	go s.WaitForGate(ctx)
	return ticks
}

func (*service) Total(ctx context.Context, numbers *niso.Stream[int]) (sum int, _ error) {
	for n, err := range numbers.All(ctx) {
		if err != nil {
			return 0, err
		}
		sum += n
	}
	return sum, nil
}

func serve(t *testing.T, object any) *niso.Port {
	near, far := niso.Pipe()
	done := make(chan error)
	go func() { done <- niso.Expose(context.Background(), object, far) }()
	t.Cleanup(func() { check(t, errors.Join(near.Close(), <-done)) })
	return near
}

func expectThrown(t *testing.T, err error, name, words string) {
	t.Helper()
	if thrown, ok := errors.AsType[*niso.Error](err); !ok || thrown.Name != name || !strings.Contains(thrown.Message, words) {
		t.Fatalf("got the error %v, want a %s with %q", err, name, words)
	}
}

func TestCalls(t *testing.T) {
	ctx, remote := t.Context(), niso.Wrap(serve(t, newService()))
	expect(t, must(niso.Call[any](ctx, remote, "join", "-", "a", "b")), any([]any{"a-b", 2.0}))
	expect(t, must(niso.Call[int](ctx, remote, "apply", func(n int) int { return 2 * n }, 4)), 9)
	expect(t, must(niso.Call[int](ctx, remote, "total", slices.Values([]int{1, 2, 3}))), 6)
	expect(t, must(niso.Call[int](ctx, must(remote.New(ctx, "counter")), "increment")), 1)

	expectThrown(t, remote.Call(ctx, "fail", nil), "NoSuchUser", "nobody")
	expectThrown(t, remote.Call(ctx, "exit", nil), "Error", "ended its goroutine")
	expectThrown(t, remote.Call(ctx, "apply", nil, nil, 1), "TypeError", "needs a callback")
	expectThrown(t, remote.Call(ctx, "panic", nil), "Panic", "oh")
	expectThrown(t, remote.Call(ctx, "add", nil, 1), "TypeError", "add takes 2 arguments, but got 1")
	expectThrown(t, remote.Call(ctx, "add", nil, 1, "x"), "TypeError", "argument 2: value is a string, which does not fit a Go int")
	expectThrown(t, remote.Call(ctx, "apply", nil, func(int) error { return fmt.Errorf("wrapped: %w", NoSuchUser{}) }, 1), "NoSuchUser", "wrapped")
	expectThrown(t, remote.Set(ctx, "settings.name", "x"), "TypeError", "cannot be set")
}

func TestOnlyPublicMembersAreReachable(t *testing.T) {
	ctx, remote := t.Context(), niso.Wrap(serve(t, map[string]any{"s": newService(), "_hidden": 1}))
	var name string
	check(t, remote.Get(ctx, "s.settings.name", &name))
	expect(t, name, "service")
	for _, path := range strings.Fields("_hidden s.secret s.note s._add s.settings.password s.unlock s.tryLock s.mutex.unlock s.output.close s.log.0 x.y") {
		expectThrown(t, remote.Get(ctx, path, new(any)), "TypeError", "no public member")
		expectThrown(t, remote.Call(ctx, path, nil), "TypeError", "no public member")
	}
}

func TestAMalformedRequestGetsAnError(t *testing.T) {
	type object = map[string]any
	port := serve(t, newService())
	for words, request := range map[string]any{
		"does not fit":    "text",
		"type is none of": object{"id": "1", "type": 5},
		"list of strings": object{"id": "2", "type": "GET", "path": []int{1}},
		"names no member": object{"id": "3", "type": "GET"},
		"not a function":  object{"id": "4", "type": "APPLY"},
		"argumentList":    object{"id": "5", "type": "APPLY", "path": []string{"add"}, "argumentList": 1},
		"without a port":  object{"id": "6", "type": "APPLY", "path": []string{"total"}, "argumentList": []any{object{"type": "HANDLER", "name": "proxy"}}},
	} {
		check(t, port.Send(t.Context(), request))
		reply := receive[struct {
			ID    any
			Value struct{ Value niso.Error }
		}](t, port)
		fields, _ := request.(object)
		expect(t, reply.ID, fields["id"])
		expectText(t, &reply.Value.Value, words)
	}
}

func TestAPendingCallEnds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		object := newService()
		remote := niso.Wrap(serve(t, object))
		pending := start(func() error { return remote.Call(t.Context(), "waitForGate", nil) })
		check(t, remote.Close())
		expectError(t, <-pending, niso.ErrClosed)
		<-object.ended

		ctx, cancel := context.WithCancel(t.Context())
		remote = niso.Wrap(serve(t, newService()))
		pending = start(func() error { return remote.Call(ctx, "waitForGate", nil) })
		cancel()
		expectError(t, <-pending, context.Canceled)
		expect(t, must(niso.Call[int](t.Context(), remote, "add", 1, 2)), 3)
	})
}

func TestAStreamIsProducedOnDemandAndStopsWhenClosed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, object := t.Context(), newService()
		remote := niso.Wrap(serve(t, object))
		stream := must(niso.Call[*niso.Stream[int]](ctx, remote, "count", 100, false))
		expect(t, must(stream.Next(ctx)), 0)
		synctest.Wait()
		check(t, stream.Close())
		synctest.Wait()
		expect(t, object.Log, []any{0, "ended"})

		stream = must(niso.Call[*niso.Stream[int]](ctx, remote, "ticks"))
		expect(t, must(stream.Next(ctx)), 1)
		synctest.Wait()
		select {
		case <-object.ended:
			t.Fatal("the call's context has ended before its stream")
		default:
		}
		check(t, stream.Close())
		<-object.ended
		check(t, remote.Close())
	})
}

func needComlink(t *testing.T) {
	testkit.Need(t, "node")
	testkit.Addon(t)
	testkit.Make(t, "node_modules/.tools")
	testkit.Watch(t, "testdata/calls")
}

func TestComlinkCallsGo(t *testing.T) {
	needComlink(t)
	testkit.Run(t, testkit.Root(), "node", "testdata/calls/client.mjs", must(os.Executable()), "serve")
}

func TestGoCallsComlink(t *testing.T) {
	needComlink(t)
	child := exec.Command("node", "testdata/calls/server.mjs")
	child.Dir, child.Stderr = testkit.Root(), os.Stderr
	ctx, remote := t.Context(), niso.Wrap(must(niso.Start(child)))
	expect(t, must(niso.Call[int](ctx, remote, "addLater", 1, 2)), 3)
	expect(t, must(niso.Call[int](ctx, remote, "applyTo", func(n int) int { return 2 * n }, 4)), 9)
	expect(t, must(must(niso.Call[func(int) (int, error)](ctx, remote, "adder", 1))(2)), 3)
	expect(t, must(niso.Call[int](ctx, must(remote.New(ctx, "Counter", 5)), "increment")), 6)
	var name string
	check(t, errors.Join(remote.Set(ctx, "settings.name", "other"), remote.Get(ctx, "settings.name", &name)))
	expect(t, name, "other")
	expectThrown(t, remote.Call(ctx, "fail", nil), "NoSuchUser", "nobody")
	expectThrown(t, remote.Call(ctx, "throwValue", nil, "text"), "Error", "text")

	near, far := niso.Pipe()
	check(t, remote.Call(ctx, "greet", nil, far))
	expect(t, receive[string](t, near), "hello")

	expect(t, must(niso.Call[int](ctx, remote, "total", slices.Values([]int{1, 2, 3}))), 6)
	var got []int
	for n, err := range must(niso.Call[*niso.Stream[int]](ctx, remote, "count", 3)).All(ctx) {
		got = append(got, must(n, err))
	}
	expect(t, got, []int{0, 1, 2})
	endless := must(niso.Call[*niso.Stream[int]](ctx, remote, "count", 1e9))
	check(t, endless.Close())
	if produced := must(niso.Call[int](ctx, remote, "cancelled")); produced > 3 {
		t.Fatalf("%d values were produced and not read", produced)
	}

	expectError(t, remote.Call(ctx, "die", nil), niso.ErrClosed)
	expectText(t, child.Wait(), "killed")
}
