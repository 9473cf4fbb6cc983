package main

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"sync"
	"syscall"

	"github.com/spf13/cobra"

	niso "niso/bindings/go"
	"niso/cmd/niso/internal/display"
	"niso/core/clone"
)

// lines turns lines of the standard input into messages, and messages into lines of the standard output.
type lines struct {
	command *cobra.Command
	isRaw   bool
	count   uint

	mu      sync.Mutex
	printed uint
}

// errEnough ends a command that has printed all that was wanted.
var errEnough = errors.New("enough")

func printLine(text string) error {
	_, err := fmt.Println(text)
	if errors.Is(err, syscall.EPIPE) {
		return errEnough
	}
	return err
}

func (l *lines) addFlags(command *cobra.Command) {
	l.command = command
	command.Flags().BoolVar(&l.isRaw, "raw", false, "send each line as it is, for a program that reads bytes and not values")
	command.Flags().UintVarP(&l.count, "count", "n", 0, "exit after printing this `NUMBER` of messages")
}

func (l *lines) encode(line []byte) ([]byte, error) {
	if l.isRaw {
		return line, nil
	}
	return clone.FromJSON(line)
}

// sendInput calls send for each line, until the input ends or has one that is not JSON.
func (l *lines) sendInput(send func(message []byte) error) error {
	input := bufio.NewScanner(os.Stdin)
	input.Buffer(nil, clone.MaxSize)
	for number := 1; input.Scan(); number++ {
		if !l.isRaw && len(bytes.TrimSpace(input.Bytes())) == 0 {
			continue
		}
		message, err := l.encode(input.Bytes())
		if err != nil {
			return fmt.Errorf("line %d of the input: %w", number, err)
		}
		err = send(message)
		if err != nil {
			return err
		}
	}
	return input.Err()
}

// A source is a port or a broadcast channel.
type source interface {
	Receive(ctx context.Context, target any) error
}

// printAll prints messages until their sender closes. Ports that come with one are closed.
func (l *lines) printAll(ctx context.Context, from source) error {
	for {
		var message niso.Message
		err := from.Receive(ctx, &message)
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err == nil {
			err = l.print(message)
		}
		if err != nil {
			return err
		}
	}
}

func (l *lines) print(message niso.Message) error {
	for _, port := range message.Ports() {
		_ = port.Close() // nothing was sent on it
	}
	if err := message.Err(); err != nil {
		warn(l.command, "messageerror: "+err.Error())
		return nil
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.count > 0 && l.printed == l.count {
		return errEnough
	}
	err := printLine(display.JSON(message.Bytes()))
	l.printed++
	if err == nil && l.printed == l.count {
		return errEnough
	}
	return err
}

// outcome returns what has ended a context that a command's goroutines share.
func outcome(ctx context.Context) error {
	<-ctx.Done()
	if err := context.Cause(ctx); !errors.Is(err, errEnough) {
		return err
	}
	return nil
}
