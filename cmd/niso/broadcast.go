package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"
	"unicode"

	"github.com/spf13/cobra"

	niso "niso/bindings/go"
	"niso/core"
)

func broadcastCommand() *cobra.Command {
	var l lines
	var group, origin string
	command := &cobra.Command{
		Use:   "broadcast CHANNEL [JSON... | -]",
		Short: "Print or post on a broadcast channel of a group",
		Long: "Prints each message on a broadcast channel as a line of JSON, until it gets a signal. Given values, it posts those\n" +
			"instead, and given -, each line of the standard input. Put -- before the values if one is a negative number.",
		Example: "  niso broadcast --group app news\n" + `  niso broadcast --group app news '{"headline": "all is well"}'`,
		Args:    needs("the name of a channel", cobra.ArbitraryArgs),
		RunE: run(func(command *cobra.Command, arguments []string) error {
			group = cmp.Or(group, os.Getenv("NISO_GROUP"))
			if group == "" {
				return usageError{errors.New("give --group NAME, or set NISO_GROUP")}
			}
			name, values := arguments[0], arguments[1:]
			postsInput := len(values) == 1 && values[0] == "-"
			if len(values) > 0 && l.count > 0 {
				return usageError{errors.New("--count is for printing, and cannot go with values to post")}
			}
			if postsInput {
				values = nil
			}
			messages, err := encodeArguments(values, l.encode)
			if err == nil {
				err = niso.JoinGroup(group)
			}
			if err != nil {
				return err
			}
			defer niso.JoinGroup("") //nolint:errcheck // leaving cannot fail
			channel := niso.OpenBroadcastIn(origin, name)
			ctx, end := context.WithCancelCause(command.Context())
			defer end(nil)
			if !postsInput && len(messages) == 0 {
				warn(command, fmt.Sprintf("listening to %q in the group %q", name, group))
				go func() { end(l.printAll(ctx, channel)) }()
			} else {
				go discardAll(ctx, channel)
				go func() { end(cmp.Or(postAll(ctx, &l, channel, messages), errEnough)) }()
			}
			return cmp.Or(outcome(ctx), channel.Close())
		}),
	}
	l.addFlags(command)
	command.Flags().StringVar(&group, "group", "", "the `NAME` of the group (or NISO_GROUP)")
	command.Flags().StringVar(&origin, "origin", "", "the channel's `ORIGIN`, if its programs have given their doms one")
	return command
}

// encodeArguments refuses all if one is wrong.
func encodeArguments(arguments []string, encode func([]byte) ([]byte, error)) (messages [][]byte, _ error) {
	for _, argument := range arguments {
		message, err := encode([]byte(argument))
		if err != nil {
			return nil, usageError{fmt.Errorf("cannot read %.60q as a value: %w%s", argument, err, hintFor(argument))}
		}
		messages = append(messages, message)
	}
	return messages, nil
}

// hintFor helps with the commonest mistake, which is a string whose quotes the shell has taken.
func hintFor(argument string) string {
	if strings.IndexFunc(argument, unicode.IsLetter) == 0 {
		return ` (write a string as '"text"')`
	}
	return ""
}

// postAll posts the standard input if there are no messages.
func postAll(ctx context.Context, l *lines, channel *niso.Broadcast, messages [][]byte) error {
	post := func(message []byte) error {
		err := channel.SendBytes(ctx, message)
		for ; errors.Is(err, core.ErrQueueFull); err = channel.SendBytes(ctx, message) {
			time.Sleep(time.Millisecond) // a broadcast has no one receiver to wait for
		}
		return err
	}
	if len(messages) == 0 {
		return l.sendInput(post)
	}
	for _, message := range messages {
		if err := post(message); err != nil {
			return err
		}
	}
	return nil
}

// discardAll keeps what others post from piling up in a channel that only posts.
func discardAll(ctx context.Context, channel *niso.Broadcast) {
	for range channel.All(ctx) { //nolint:revive // taking them is all there is to do
	}
}
