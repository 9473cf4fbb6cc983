package main

import (
	"cmp"
	"context"
	"errors"
	"io"
	"time"

	"github.com/spf13/cobra"

	niso "niso/bindings/go"
)

// queueLimit bounds what the command keeps for a peer, or from one, that is faster than the other side.
const queueLimit = 16 << 20

func connectCommand() *cobra.Command {
	var l lines
	var wait, linger time.Duration
	var follows bool
	command := &cobra.Command{
		Use:   "connect PATH",
		Short: "Exchange JSON lines with the server at a path",
		Long: "Sends each line of the standard input to the server at a path, and prints each message from it as a line of JSON.\n" +
			"It ends when the server closes, or when the input has ended and the server has then been silent for a moment.",
		Example: `  echo '{"size": 64}' | niso connect /run/app/resize.sock`,
		Args:    needs("the path of a server", cobra.ExactArgs(1)),
		RunE: run(func(command *cobra.Command, arguments []string) error {
			port, err := dial(command.Context(), arguments[0], wait)
			if err != nil {
				return err
			}
			if follows || l.count > 0 && !command.Flags().Changed("linger") {
				linger = -1
			}
			return cmp.Or(converse(command.Context(), &l, port, linger), port.Close())
		}),
	}
	l.addFlags(command)
	addWaitFlag(command, &wait)
	command.Flags().DurationVar(&linger, "linger", time.Second, "after the input has ended, exit once the server has been silent for this `TIME`")
	command.Flags().BoolVarP(&follows, "follow", "f", false, "after the input has ended, go on until the server closes")
	return command
}

func addWaitFlag(command *cobra.Command, wait *time.Duration) {
	command.Flags().DurationVar(wait, "wait", 0, "wait this `TIME` for the server to appear")
}

func dial(ctx context.Context, path string, wait time.Duration) (*niso.Port, error) {
	if wait <= 0 {
		return niso.Dial(path)
	}
	patience, cancel := context.WithTimeout(ctx, wait)
	defer cancel()
	port, err := niso.DialWait(patience, path)
	if errors.Is(err, context.DeadlineExceeded) {
		return niso.Dial(path) // whose error says just what is wrong
	}
	return port, err
}

// converse goes on after the input has ended for as long as messages come less than linger apart, or for good if that is negative.
func converse(ctx context.Context, l *lines, port *niso.Port, linger time.Duration) error {
	port.SetQueueLimit(queueLimit)
	ctx, end := context.WithCancelCause(ctx)
	defer end(nil)
	talking, stopTalking := context.WithCancel(ctx)
	defer stopTalking()
	go func() { end(cmp.Or(l.printAll(ctx, lingering{port, talking, linger}), errEnough)) }()
	go func() {
		err := l.sendInput(func(message []byte) error { return port.SendBytes(ctx, message) })
		if err == nil {
			err = port.Drain(ctx)
		}
		switch {
		case errors.Is(err, niso.ErrClosed): // the printing gets the rest, and then the reason
		case err != nil:
			end(err)
		case linger >= 0:
			stopTalking()
		}
	}()
	return outcome(ctx)
}

// A lingering port takes a silence for the end, once the context of the talking has ended.
type lingering struct {
	port    *niso.Port
	talking context.Context
	silence time.Duration
}

func (l lingering) Receive(ctx context.Context, target any) error {
	err := l.port.Receive(l.talking, target)
	if !errors.Is(err, context.Canceled) {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, l.silence)
	defer cancel()
	err = l.port.Receive(ctx, target)
	if errors.Is(err, context.DeadlineExceeded) {
		return io.EOF
	}
	return err
}
