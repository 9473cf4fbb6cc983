// Command niso joins machines with a bridge, and lets a person exchange messages with a program. docs/command.md is its manual.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"niso/cmd/niso/internal/display"
	"niso/core"
)

// version is set by the Makefile.
var version = "unknown"

// The exit codes, beside 0.
const (
	exitFailure = 1
	exitUsage   = 2
)

// A failure is an error of a command that was called as it should be.
type failure struct{ error }

// A usageError is a fault in the arguments that only the command itself can find.
type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }

func main() {
	signal.Ignore(syscall.SIGPIPE) // a reader that has gone is then an error of a write, after which the command can clean up
	stopping := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		stopping = append(stopping, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), stopping...)
	context.AfterFunc(ctx, stop) // a second signal ends the process at once
	root := &cobra.Command{
		Use:   "niso",
		Short: "Join machines, and exchange messages with programs that use niso",
		Long: "Join machines, and exchange messages with programs that use niso.\n\n" +
			"The exit code is 0 after success or a signal, 1 after a failure, and 2 for wrong arguments.",
		Version:       version,
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.AddCommand(bridgeCommand(), listenCommand(), connectCommand(), broadcastCommand(), callCommand(), decodeCommand())
	if len(os.Args) == 1 {
		root.SetOut(os.Stderr)
		_ = root.Help() // there is nowhere left to report that it could not be written
		os.Exit(exitUsage)
	}
	command, err := root.ExecuteContextC(ctx)
	if cause, isFailure := errors.AsType[failure](err); isFailure {
		warn(command, sentence(cause.error))
		os.Exit(exitFailure)
	}
	if err != nil {
		warn(command, strings.Join(strings.Fields(sentence(err)), " "))
		fmt.Fprintf(os.Stderr, "Try '%s --help'.\n", command.CommandPath())
		os.Exit(exitUsage)
	}
}

// run makes a command's function of one whose errors are failures, unless they are of usage. A signal is no failure, and nor is a
// reader of the output that has had enough.
func run(do func(command *cobra.Command, arguments []string) error) func(*cobra.Command, []string) error {
	return func(command *cobra.Command, arguments []string) error {
		err := checkTimes(command)
		if err == nil {
			err = do(command, arguments)
		}
		if _, isUsage := errors.AsType[usageError](err); isUsage || err == nil {
			return err
		}
		if command.Context().Err() != nil && errors.Is(err, context.Canceled) || errors.Is(err, errEnough) {
			return nil
		}
		return failure{err}
	}
}

func checkTimes(command *cobra.Command) error {
	for _, name := range []string{"wait", "linger", "timeout"} {
		if time, _ := command.Flags().GetDuration(name); time < 0 { // a command without that flag gives zero
			return usageError{fmt.Errorf("--%s cannot be negative", name)}
		}
	}
	return nil
}

// sentence leaves out the name of a status, which says nothing to a person.
func sentence(err error) string {
	if own, isOwn := errors.AsType[*core.Error](err); isOwn {
		return strings.Replace(err.Error(), own.Error(), own.Message, 1)
	}
	return err.Error()
}

// warn is the only way to the standard error for text that a peer may have chosen.
func warn(command *cobra.Command, text string) {
	fmt.Fprintf(os.Stderr, "%s: %s\n", command.CommandPath(), display.Safe(text))
}

// needs says what a command that has no arguments is lacking.
func needs(what string, check cobra.PositionalArgs) cobra.PositionalArgs {
	return func(command *cobra.Command, arguments []string) error {
		if len(arguments) == 0 {
			return errors.New("give " + what)
		}
		return check(command, arguments)
	}
}
