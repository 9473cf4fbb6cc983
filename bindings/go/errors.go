package niso

import (
	"context"
	"errors"
	"fmt"
	"go/token"
	"reflect"
	"runtime/debug"

	"niso/core"
	"niso/core/clone"
)

var (
	// ErrClosed means that a port, listener or broadcast is closed or has been sent away, or that the peer has gone.
	ErrClosed = errors.New("the channel is closed")
	// ErrNoListener means that nothing listens at a path, or that its folder is missing.
	ErrNoListener error = core.NotFoundError
)

// A DecodeError says why a message does not fit its target. The port goes on with the next one.
type DecodeError struct {
	// Message can be decoded again, into another type.
	Message Message
	Err     error
}

func (e *DecodeError) Error() string { return e.Err.Error() }

func (e *DecodeError) Unwrap() error { return e.Err }

// An Error is what a remote function, or the producer of a stream, has thrown. Return one to choose the name that the caller sees.
//
// Any other error is named after the first exported type in its chain, such as PathError, or else "Error".
type Error struct {
	Name, Message, Stack string
	// Value is what JS has thrown, if that was not an error.
	Value any
}

func (e *Error) Error() string { return e.Name + ": " + e.Message }

func typeError(message string) *Error { return &Error{Name: "TypeError", Message: message} }

// describe returns an error as the other side is to see it.
func describe(err error) *Error {
	if named, ok := errors.AsType[*Error](err); ok {
		if error(named) == err { //nolint:errorlint // a wrapper has more to say in its text
			return named
		}
		return &Error{Name: named.Name, Message: err.Error(), Stack: named.Stack}
	}
	return &Error{Name: nameOf(err), Message: err.Error()}
}

func nameOf(err error) string {
	switch {
	case errors.Is(err, context.Canceled):
		return "AbortError"
	case errors.Is(err, context.DeadlineExceeded):
		return "TimeoutError"
	case errors.Is(err, ErrClosed):
		return "ClosedError"
	case errors.Is(err, clone.ErrDataClone):
		return "DataCloneError"
	}
	for ; err != nil; err = errors.Unwrap(err) {
		if name := pointedTo(reflect.TypeOf(err)).Name(); token.IsExported(name) {
			return name
		}
	}
	return "Error"
}

func pointedTo(t reflect.Type) reflect.Type {
	if t.Kind() == reflect.Pointer {
		return t.Elem()
	}
	return t
}

// thrownValue makes an error of any value that JS may throw.
func thrownValue(value any) *Error {
	switch thrown := value.(type) {
	case *clone.Error:
		return &Error{Name: thrown.Name, Message: thrown.Message, Stack: thrown.Stack}
	case *clone.DOMException:
		return &Error{Name: thrown.Name, Message: thrown.Message, Stack: thrown.Stack}
	case string:
		return &Error{Name: "Error", Message: thrown, Value: value}
	}
	return &Error{Name: "Error", Message: "a value that is not an error was thrown", Value: value}
}

// recovering makes an error of a panic, since a peer's request must not end the process.
func recovering(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = &Error{Name: "Panic", Message: fmt.Sprint(cause), Stack: string(debug.Stack())}
		}
	}()
	return work()
}
