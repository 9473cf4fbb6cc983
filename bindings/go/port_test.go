package niso_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	niso "niso/bindings/go"
	"niso/core/clone"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func expect(t *testing.T, got, want any) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("got %.300s, want %.300s", fmt.Sprintf("%#v", got), fmt.Sprintf("%#v", want))
	}
}

func expectError(t *testing.T, err, want error) {
	t.Helper()
	if !errors.Is(err, want) {
		t.Fatalf("got the error %v, want %v", err, want)
	}
}

func expectText(t *testing.T, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		t.Fatalf("got the error %v, want one with %q", err, words)
	}
}

func receive[T any](t *testing.T, port *niso.Port) T {
	t.Helper()
	value, err := niso.As[any, T](port).Receive(t.Context())
	check(t, err)
	return value
}

// start runs a function in a bubble until it is blocked, and returns where its result will be.
func start(work func() error) <-chan error {
	result := make(chan error, 1)
	go func() { result <- work() }()
	synctest.Wait()
	return result
}

type job struct {
	ID    int       `json:"id"`
	Due   time.Time `json:"due"`
	Note  string    `json:"note,omitempty"`
	Reply niso.Typed[string, any]
}

func TestValuesFollowJSONTagsAndCarryPorts(t *testing.T) {
	ctx := t.Context()
	a, b := niso.Pipe()
	mine, theirs := niso.TypedPipe[any, string]()
	check(t, mine.Send(ctx, "backlog"))
	check(t, a.Send(ctx, job{ID: 1, Due: time.UnixMilli(5).Add(time.Microsecond), Reply: theirs}))
	expectError(t, theirs.Send(ctx, "gone"), niso.ErrClosed)

	message := receive[niso.Message](t, b)
	var loose map[string]any
	var got job
	check(t, errors.Join(message.Decode(&loose), message.Decode(&got)))
	expect(t, loose, map[string]any{"id": 1.0, "due": time.UnixMilli(5).UTC(), "Reply": got.Reply.Port})
	expect(t, must(got.Reply.Receive(ctx)), any("backlog"))
	check(t, got.Reply.Send(ctx, "done"))
	expect(t, must(mine.Receive(ctx)), "done")
}

func TestByteSlicesOfAnySizeAreValues(t *testing.T) {
	a, b := niso.Pipe()
	for _, size := range []int{0, 64, 1 << 20} {
		sent := bytes.Repeat([]byte{1, 2, 3}, size)
		check(t, errors.Join(a.Send(t.Context(), sent), a.Send(t.Context(), sent), a.Send(t.Context(), clone.Buffer(sent))))
		var raw []byte
		check(t, clone.Unmarshal(must(b.ReceiveBytes(t.Context())), &raw))
		expect(t, bytes.Equal(raw, sent), true)
		for range 2 {
			expect(t, bytes.Equal(receive[[]byte](t, b), sent), true)
		}
	}
}

func TestAFailedSendMovesNothing(t *testing.T) {
	ctx := t.Context()
	a, b := niso.Pipe()
	c, d := niso.Pipe()
	check(t, c.Send(ctx, "kept"))
	expectText(t, a.Send(ctx, []any{d, complex(1, 1)}), "value[1] is a complex128")
	expectText(t, a.Send(ctx, []any{d, a}), "through itself")
	check(t, b.Close())
	expectError(t, a.Send(ctx, d), niso.ErrClosed)
	expectText(t, c.Send(ctx, b), "closed, or has been sent")
	expect(t, receive[string](t, d), "kept")
}

func TestFilesAndSharedBuffers(t *testing.T) {
	type bundle struct {
		File   *os.File
		Memory *niso.SharedBuffer
	}
	a, b := niso.Pipe()
	file, memory := must(os.Create(filepath.Join(t.TempDir(), "file"))), must(niso.NewSharedBuffer(1))
	defer memory.Release()
	check(t, errors.Join(a.Send(t.Context(), bundle{file, memory}), file.Close()))
	got := receive[bundle](t, b)
	defer got.Memory.Release()
	got.Memory.Bytes()[0] = 7
	must(got.File.WriteString("written"))
	check(t, got.File.Close())
	expect(t, []any{memory.Bytes()[0], string(must(os.ReadFile(file.Name())))}, []any{byte(7), "written"})
	expectText(t, a.Send(t.Context(), file), "value is a file that cannot be sent")
}

func TestAllGoesOnAfterAMessageThatDoesNotFit(t *testing.T) {
	a, b := niso.Pipe()
	check(t, errors.Join(a.Send(t.Context(), 1), a.Send(t.Context(), "two"), a.SendBytes(t.Context(), []byte("junk")), a.Send(t.Context(), 4), a.Close()))
	var got []any
	for value, err := range niso.As[any, int](b).All(t.Context()) {
		var text string
		switch failure, failed := errors.AsType[*niso.DecodeError](err); {
		case !failed:
			got = append(got, value)
		case failure.Message.Decode(&text) == nil:
			got = append(got, text)
		default:
			got = append(got, failure.Message.Bytes())
		}
	}
	expect(t, got, []any{1, "two", []byte("junk"), 4})
	expectError(t, b.Receive(t.Context(), new(int)), io.EOF)
}

func TestAWaitEnds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		for want, act := range map[error]func(a, b *niso.Port, cancel func()){
			nil:              func(a, _ *niso.Port, _ func()) { _ = a.Send(t.Context(), 1) },
			io.EOF:           func(a, _ *niso.Port, _ func()) { _ = a.Close() },
			niso.ErrClosed:   func(_, b *niso.Port, _ func()) { _ = b.Close() },
			context.Canceled: func(_, _ *niso.Port, cancel func()) { cancel() },
		} {
			a, b := niso.Pipe()
			ctx, cancel := context.WithCancel(t.Context())
			result := start(func() error { return b.Receive(ctx, new(int)) })
			act(a, b, cancel)
			expectError(t, <-result, want)
			cancel()
			_, _ = a.Close(), b.Close()
		}
	})
}

func TestSendWaitsForRoomBesideUnreadMessages(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a, b := niso.Pipe()
		defer a.Close() //nolint:errcheck // it has no other process to wait for
		a.SetQueueLimit(100)
		large := make([]byte, 60)
		check(t, errors.Join(b.Send(t.Context(), "unread"), a.SendBytes(t.Context(), large)))

		ctx, cancel := context.WithCancel(t.Context())
		cancelled := start(func() error { return a.SendBytes(ctx, large) })
		waiting := start(func() error { return a.SendBytes(t.Context(), large) })
		cancel()
		expectError(t, <-cancelled, context.Canceled)
		expect(t, len(waiting), 0)
		must(b.ReceiveBytes(t.Context()))
		check(t, <-waiting)

		doomed := start(func() error { return a.SendBytes(t.Context(), large) })
		check(t, b.Close())
		expectError(t, <-doomed, niso.ErrClosed)
		expect(t, receive[string](t, a), "unread")
	})
}

func TestChanGivesBackWhatItHasNotDelivered(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a, b := niso.TypedPipe[int, int]()
		defer b.Close() //nolint:errcheck // it has no other process to wait for
		for n := range 4 {
			check(t, a.Send(t.Context(), n))
		}
		check(t, a.Close())
		ctx, cancel := context.WithCancel(t.Context())
		expect(t, <-b.Chan(ctx), niso.Result[int]{Value: 0})
		synctest.Wait()
		cancel()
		expect(t, must(b.Receive(t.Context())), 1)
		var rest []int
		for result := range b.Chan(t.Context()) {
			rest = append(rest, result.Value)
		}
		expect(t, rest, []int{2, 3})
	})
}

func TestManyGoroutinesShareAPort(t *testing.T) {
	const senders, each = 8, 2000
	a, b := niso.TypedPipe[[2]int, int]()
	a.SetQueueLimit(1024)
	var sending, receiving sync.WaitGroup
	var seen [senders][each]int
	for sender := range senders {
		sending.Go(func() {
			for n := range each {
				must(0, a.Send(t.Context(), [2]int{sender, n}))
			}
		})
		receiving.Go(func() {
			for got, err := range b.All(t.Context()) {
				seen[must(got, err)[0]][got[1]]++
			}
		})
	}
	sending.Wait()
	check(t, a.Close())
	receiving.Wait()
	for sender := range seen {
		for _, count := range seen[sender] {
			expect(t, count, 1)
		}
	}
}

func TestACollectedPortCloses(t *testing.T) {
	_, b := niso.Pipe()
	runtime.GC()
	expectError(t, b.Receive(t.Context(), new(int)), io.EOF)
}

func TestBroadcast(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		sender, first, second := niso.OpenBroadcast("news"), niso.OpenBroadcast("news"), niso.OpenBroadcast("news")
		var got [2]string
		for _, text := range []string{"one", "two"} {
			waiting := start(func() error { return first.Receive(t.Context(), &got[0]) })
			check(t, errors.Join(sender.Send(t.Context(), text), <-waiting, second.Receive(t.Context(), &got[1])))
			expect(t, got, [2]string{text, text})
		}
		port, other := niso.Pipe()
		expectText(t, sender.Send(t.Context(), port), "cannot be broadcast")
		waiting := start(func() error { return sender.Receive(t.Context(), new(string)) })
		check(t, errors.Join(sender.Close(), first.Close(), second.Close(), port.Close(), other.Close()))
		expectError(t, <-waiting, niso.ErrClosed)
	})
}

func TestDrainWaitsUntilThePeerHasTakenEverything(t *testing.T) {
	a, b := niso.Pipe()
	check(t, a.Send(t.Context(), 1))
	drained := make(chan error)
	go func() { drained <- a.Drain(t.Context()) }()
	check(t, b.Receive(t.Context(), new(int)))
	check(t, <-drained)

	check(t, a.Send(t.Context(), 2))
	go func() { drained <- a.Drain(t.Context()) }()
	check(t, b.Close())
	expectError(t, <-drained, niso.ErrClosed)
}
