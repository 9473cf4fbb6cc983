package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"niso/cmd/niso/internal/display"
	"niso/core/clone"
)

func decodeCommand() *cobra.Command {
	var asJSON bool
	command := &cobra.Command{
		Use:   "decode [FILE]",
		Short: "Print the value in stored bytes",
		Long: "Prints the value in a file, or in the standard input, that niso or v8.serialize has written. It shows what JSON cannot\n" +
			"hold too, such as maps, dates, typed arrays, errors and cycles.",
		Example: "  niso decode state.bin",
		Args:    cobra.MaximumNArgs(1),
		RunE: run(func(command *cobra.Command, arguments []string) error {
			ctx, end := context.WithCancelCause(command.Context())
			defer end(nil)
			go func() { end(cmp.Or(decode(cmp.Or(arguments...), asJSON), errEnough)) }() // a signal does not end a read
			return outcome(ctx)
		}),
	}
	command.Flags().BoolVar(&asJSON, "json", false, "print one line of JSON, as the other commands do")
	return command
}

func decode(path string, asJSON bool) (err error) {
	input := os.Stdin
	if path != "" && path != "-" {
		input, err = os.Open(path)
	}
	if err != nil {
		return err
	}
	data, err := io.ReadAll(io.LimitReader(input, clone.MaxSize+1))
	if err != nil {
		return err
	}
	var text string
	if asJSON {
		err = clone.Inspect(data, func(*clone.Value) { text = display.JSON(data) }) // which alone would take any bytes
	} else {
		text, err = display.Readable(data)
	}
	if err != nil {
		return fmt.Errorf("%s is not a serialized value: %w", input.Name(), err)
	}
	return printLine(text)
}
