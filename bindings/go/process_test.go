package niso_test

import (
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"

	niso "niso/bindings/go"
)

// The test binary is its own child too.
func TestMain(m *testing.M) {
	if len(os.Args) == 2 && os.Args[1] == "serve" {
		must(0, niso.Expose(context.Background(), newService(), must(niso.Parent())))
		return
	}
	m.Run()
}

func TestAThousandClients(t *testing.T) {
	const clients, rounds = 1000, 5
	ctx, path := t.Context(), filepath.Join(t.TempDir(), "s")
	listener := must(niso.Listen(path))
	var served, connected, finished sync.WaitGroup
	served.Go(func() {
		for {
			port, err := listener.Accept(ctx)
			if errors.Is(err, niso.ErrClosed) {
				return
			}
			served.Go(func() {
				for n, err := range niso.As[int, int](port).All(ctx) {
					must(0, errors.Join(err, port.Send(ctx, -n)))
				}
				must(0, port.Close())
			})
		}
	})
	connected.Add(clients)
	for client := range clients {
		finished.Go(func() {
			port := niso.As[int, int](must(niso.Dial(path)))
			for round := range rounds {
				must(0, port.Send(ctx, client*rounds+round))
				if got := must(port.Receive(ctx)); got != -(client*rounds + round) {
					t.Errorf("client %d got %d in round %d", client, got, round)
				}
				if round == 0 { // all are served at once
					connected.Done()
					connected.Wait()
				}
			}
			must(0, port.Close())
		})
	}
	finished.Wait()
	check(t, listener.Close())
	served.Wait()
}

func TestDialWait(t *testing.T) {
	path := filepath.Join(t.TempDir(), "s")
	_, err := niso.Dial(path)
	expectError(t, err, niso.ErrNoListener)
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	_, err = niso.DialWait(ended, path)
	expectError(t, err, context.Canceled)

	dialed := make(chan *niso.Port)
	go func() { dialed <- must(niso.DialWait(t.Context(), path)) }()
	listener := must(niso.ListenOptions{MaxMessageSize: 8}.Listen(path))
	accepted := must(listener.Accept(t.Context()))
	pid, uid := accepted.Peer()
	expect(t, []int{pid, uid}, []int{os.Getpid(), os.Geteuid()})

	client := <-dialed
	check(t, client.SendBytes(t.Context(), make([]byte, 100)))
	_, err = accepted.ReceiveBytes(t.Context())
	expectError(t, err, niso.ErrClosed)
	_, _ = client.Close(), listener.Close()

	_, err = niso.Listen("127.0.0.1:5555")
	expectText(t, err, "network address")
}

func TestAChildEndsWithItsPort(t *testing.T) {
	_, err := niso.Parent()
	expectText(t, err, "not started with a port")
	_, err = niso.Start(exec.Command("/no/such/program"))
	expectError(t, err, os.ErrNotExist)

	child := exec.Command(os.Args[0], "serve")
	remote := niso.Wrap(must(niso.Start(child)))
	expect(t, must(niso.Call[int](t.Context(), remote, "add", 1, 2)), 3)
	check(t, errors.Join(remote.Close(), child.Wait()))

	child = exec.Command(os.Args[0], "serve")
	port := must(niso.Start(child))
	check(t, child.Process.Kill())
	expectError(t, port.Receive(t.Context(), new(any)), io.EOF)
	expectText(t, child.Wait(), "killed")
}
