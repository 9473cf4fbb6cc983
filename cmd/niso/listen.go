package main

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/spf13/cobra"

	niso "niso/bindings/go"
)

func listenCommand() *cobra.Command {
	s := &server{arrived: make(chan struct{}, 1)}
	command := &cobra.Command{
		Use:   "listen PATH",
		Short: "Exchange JSON lines with the clients of a path",
		Long: "Listens at a path, and prints each message from any client as a line of JSON. Each line of the standard input goes\n" +
			"to every client that is connected, or waits for one. It runs until it gets a signal.",
		Example: "  niso listen /tmp/app.sock",
		Args:    needs("the path to listen at", cobra.ExactArgs(1)),
		RunE: run(func(command *cobra.Command, arguments []string) error {
			listener, err := niso.Listen(arguments[0])
			if err != nil {
				return err
			}
			warn(command, "listening at "+arguments[0])
			return cmp.Or(s.serve(command.Context(), listener), listener.Close(), s.closeAll())
		}),
	}
	s.addFlags(command)
	command.Flags().BoolVar(&s.isOnce, "once", false, "take one client, and exit when that closes")
	return command
}

// A server prints what its clients send, and sends them its input.
type server struct {
	lines
	isOnce  bool
	arrived chan struct{}

	clientsMu sync.Mutex
	clients   []*niso.Port
}

func (s *server) serve(ctx context.Context, listener *niso.Listener) error {
	ctx, end := context.WithCancelCause(ctx)
	defer end(nil)
	go func() {
		if err := s.sendInput(func(message []byte) error { return s.sendToAll(ctx, message) }); err != nil {
			end(err)
		}
	}()
	for isAccepting := true; isAccepting; isAccepting = !s.isOnce {
		client, err := listener.Accept(ctx)
		if err != nil {
			end(err)
			break
		}
		s.add(client)
		go s.attend(ctx, client, end)
	}
	return cmp.Or(listener.Close(), outcome(ctx))
}

func (s *server) add(client *niso.Port) {
	client.SetQueueLimit(queueLimit)
	s.clientsMu.Lock()
	defer s.clientsMu.Unlock()
	s.clients = append(s.clients, client)
	select {
	case s.arrived <- struct{}{}:
	default:
	}
}

func (s *server) attend(ctx context.Context, client *niso.Port, end func(error)) {
	err := s.printAll(ctx, client)
	switch {
	case ctx.Err() != nil:
		return
	case s.isOnce || err != nil && !errors.Is(err, niso.ErrClosed):
		end(cmp.Or(err, errEnough))
		return
	case err != nil:
		warn(s.command, err.Error()) // one client's channel has broken, which is no reason to stop serving the others
	}
	s.clientsMu.Lock()
	defer s.clientsMu.Unlock()
	s.clients = slices.DeleteFunc(s.clients, func(each *niso.Port) bool { return each == client })
	_ = client.Close() // nothing can be written any more
}

func (s *server) connected() []*niso.Port {
	s.clientsMu.Lock()
	defer s.clientsMu.Unlock()
	return slices.Clone(s.clients)
}

// sendToAll waits until at least one client has been sent the message.
func (s *server) sendToAll(ctx context.Context, message []byte) error {
	for {
		isSent := false
		for _, client := range s.connected() {
			err := client.SendBytes(ctx, message)
			if err != nil && !errors.Is(err, niso.ErrClosed) {
				return err
			}
			isSent = isSent || err == nil
		}
		if isSent {
			return nil
		}
		select {
		case <-s.arrived:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func (s *server) closeAll() (err error) {
	for _, client := range s.connected() {
		err = cmp.Or(client.Close(), err)
	}
	return err
}
