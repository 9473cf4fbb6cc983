package niso

import (
	"context"
	"iter"
)

// A Typed is a port that sends values of the type Out, and receives values of the type In. In a value, it is sent as its port.
type Typed[Out, In any] struct{ *Port }

// As gives a port its types. They are checked at this end only: a message that does not fit is a *[DecodeError].
func As[Out, In any](port *Port) Typed[Out, In] { return Typed[Out, In]{port} }

// TypedPipe is [Pipe] for a first port that sends A and receives B.
func TypedPipe[A, B any]() (Typed[A, B], Typed[B, A]) {
	first, second := Pipe()
	return As[A, B](first), As[B, A](second)
}

// Send is [Port.Send].
func (t Typed[Out, In]) Send(ctx context.Context, value Out) error { return t.Port.Send(ctx, value) }

// Receive is [Port.Receive].
func (t Typed[Out, In]) Receive(ctx context.Context) (value In, err error) {
	err = t.Port.Receive(ctx, &value)
	return value, err
}

// All is [Port.All]. It goes on after a *[DecodeError].
func (t Typed[Out, In]) All(ctx context.Context) iter.Seq2[In, error] {
	return all[In](ctx, &t.receiver)
}

// Chan is [Port.Chan]. It goes on after a *[DecodeError].
func (t Typed[Out, In]) Chan(ctx context.Context) <-chan Result[In] {
	return channel[In](ctx, &t.receiver)
}

// MarshalClone gives the port.
func (t Typed[Out, In]) MarshalClone() (any, error) { return t.Port, nil }

// UnmarshalClone takes a port.
func (t *Typed[Out, In]) UnmarshalClone(unmarshal func(any) error) error { return unmarshal(&t.Port) }
