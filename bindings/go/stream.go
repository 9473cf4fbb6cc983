package niso

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"sync/atomic"

	"niso/core/clone"
)

// The reader of a stream sends "pull", its producer answers each with "chunk" or "close", and either may send "error".
//
// https://streams.spec.whatwg.org/#abstract-opdef-setupcrossrealmtransformreadable
const streamName = "niso.ReadableStream"

type streamMessage[T any] struct {
	Type  string `json:"type"`
	Value T      `json:"value"`
}

// A Stream is a ReadableStream, generator or iterator of the other side. Receive it as a *Stream[T].
// Its producer is asked for a value only when one is wanted.
type Stream[T any] struct{ streamState }

type streamState struct {
	port      *Port
	hasPulled atomic.Bool // and has not had the answer
	ending    atomic.Pointer[error]
}

type anyStream interface{ state() *streamState }

func (s *streamState) state() *streamState { return s }

// Next waits for the next value, and is for one goroutine at a time. It returns [io.EOF] after the last, and an *[Error] if the
// producer has failed. If the context ends, the next call gets the value.
func (s *Stream[T]) Next(ctx context.Context) (value T, _ error) {
	message, err := s.next(ctx)
	if err != nil {
		return value, err
	}
	defer message.cargo.release()
	var got streamMessage[undecoded]
	err = message.Decode(&got)
	switch {
	case err != nil:
	case got.Type == "chunk":
		err = got.Value.into(&value)
		return value, err
	case got.Type == "close":
		err = io.EOF
	default:
		var reason any
		err = got.Value.into(&reason)
		if err == nil {
			err = thrownValue(reason)
		}
	}
	return value, s.end(err)
}

func (s *streamState) next(ctx context.Context) (Message, error) {
	if ending := s.ending.Load(); ending != nil {
		return Message{}, *ending
	}
	if !s.hasPulled.Swap(true) {
		// A producer that has closed may have left its last word, so the receive decides.
		_ = s.port.Send(context.WithoutCancel(ctx), streamMessage[clone.Undefined]{Type: "pull"})
	}
	message, err := s.port.next(ctx, nil)
	switch {
	case err == nil:
		s.hasPulled.Store(false)
	case errors.Is(err, io.EOF):
		err = s.end(fmt.Errorf("the stream was cut short: %w", ErrClosed))
	case errors.Is(err, ErrClosed):
		err = s.end(err)
	}
	return message, err
}

// end returns the first reason that it was given.
func (s *streamState) end(reason error) error {
	if s.ending.CompareAndSwap(nil, &reason) {
		_ = s.port.Send(context.Background(), streamMessage[clone.Undefined]{Type: "error"}) // the producer may have gone
		s.port.discard()
	}
	return *s.ending.Load()
}

// All yields each value, or a last error. It closes the stream when the loop ends.
func (s *Stream[T]) All(ctx context.Context) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		defer s.Close() //nolint:errcheck // it never fails
		for {
			value, err := s.Next(ctx)
			if errors.Is(err, io.EOF) || !yield(value, err) || err != nil {
				return
			}
		}
	}
}

// Close cancels the stream, so that its producer stops.
func (s *Stream[T]) Close() error {
	_ = s.end(ErrClosed)
	return nil
}

// An undecoded is a part of a message whose type is known only later.
type undecoded struct{ unmarshal func(any) error }

func (u *undecoded) UnmarshalClone(unmarshal func(any) error) error {
	u.unmarshal = unmarshal
	return nil
}

// into leaves the target as it is if the part is missing.
func (u undecoded) into(target any) error {
	if u.unmarshal == nil {
		return nil
	}
	return u.unmarshal(target)
}
