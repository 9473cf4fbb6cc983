package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"time"

	"github.com/spf13/cobra"

	niso "niso/bindings/go"
	"niso/cmd/niso/internal/display"
	"niso/core/clone"
)

func callCommand() *cobra.Command {
	var wait, timeout time.Duration
	var gets bool
	command := &cobra.Command{
		Use:   "call PATH FUNCTION [JSON...]",
		Short: "Call a function that the server at a path exposes",
		Long: "Calls a function that the server at a path exposes, and prints its result as a line of JSON, or each value of a\n" +
			`stream as one. FUNCTION may have dots, as in images.resize, and is "" for a server that is itself a function.` + "\n" +
			"Put -- before the arguments if one is a negative number.",
		Example: "  niso call /run/app/math.sock add 2 3",
		Args:    needs("the path of a server, and the name of a function", cobra.MinimumNArgs(2)),
		RunE: run(func(command *cobra.Command, arguments []string) error {
			values, err := decodeArguments(arguments[2:])
			if err != nil {
				return err
			}
			if gets && len(values) > 0 {
				return usageError{errors.New("--get takes no arguments after the member's name")}
			}
			port, err := dial(command.Context(), arguments[0], wait)
			if err != nil {
				return err
			}
			remote := niso.Wrap(port)
			defer remote.Close() //nolint:errcheck // it cannot fail
			return within(command.Context(), timeout, func(ctx context.Context) (err error) {
				var result any
				if gets {
					err = remote.Get(ctx, arguments[1], &result)
				} else {
					err = remote.Call(ctx, arguments[1], &result, values...)
				}
				if err != nil {
					return err
				}
				return printResult(ctx, result)
			})
		}),
	}
	addWaitFlag(command, &wait)
	command.Flags().DurationVar(&timeout, "timeout", 0, "fail if the whole result has not come in this `TIME`")
	command.Flags().BoolVar(&gets, "get", false, "print a member's value, and do not call it")
	return command
}

func decodeArguments(arguments []string) ([]any, error) {
	messages, err := encodeArguments(arguments, clone.FromJSON)
	values := make([]any, len(messages))
	for i := 0; i < len(messages) && err == nil; i++ {
		err = clone.Unmarshal(messages[i], &values[i])
	}
	return values, err
}

// within gives work a timeout, unless that is zero. A signal is a failure too, or a script would go on without the result.
func within(ctx context.Context, timeout time.Duration, work func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, cmp.Or(timeout, math.MaxInt64))
	defer cancel()
	err := work(ctx)
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		return fmt.Errorf("there was no answer within %v", timeout)
	case errors.Is(err, context.Canceled):
		return errors.New("a signal came before the whole answer")
	}
	return err
}

func printResult(ctx context.Context, result any) error {
	stream, isStream := result.(*niso.Stream[any])
	if !isStream {
		return printValue(result)
	}
	for {
		value, err := stream.Next(ctx)
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err == nil {
			err = printValue(value)
		}
		if err != nil {
			return err
		}
	}
}

func printValue(value any) error {
	data, err := clone.Options{Replace: standIn}.Marshal(value)
	if err == nil {
		err = printLine(display.JSON(data))
	}
	return err
}

// standIn names what has come by reference, and so cannot be printed.
func standIn(value any) (_ any, replaced bool, _ error) {
	var name string
	switch value.(type) {
	case *niso.Port:
		name = "MessagePort"
	case *niso.Remote:
		name = "Proxy"
	case *niso.Stream[any]:
		name = "ReadableStream"
	case *niso.SharedBuffer:
		name = "SharedArrayBuffer"
	case *os.File:
		name = "Descriptor"
	}
	return map[string]string{"$js": name}, name != "", nil
}
