// Package status has the kinds of failure, for the packages that report them. Package core documents each.
package status

import (
	"errors"
	"strings"

	"niso/core/internal/phrase"
)

// A Status is a kind of failure, and an error.
type Status int32

// The numbers are those of niso.h, and never change.
const (
	OK                 Status = 0
	TypeError          Status = 1
	InvalidStateError  Status = 2
	DataCloneError     Status = 3
	QuotaExceededError Status = 4
	BusyError          Status = 5
	NotSupportedError  Status = 6
	InternalError      Status = 7
	SyntaxError        Status = 8
	NotFoundError      Status = 9
	NotAllowedError    Status = 10
	TimeoutError       Status = 11
)

var statusNames = [...]string{
	OK:                 "OK",
	TypeError:          "TypeError",
	InvalidStateError:  "InvalidStateError",
	DataCloneError:     "DataCloneError",
	QuotaExceededError: "QuotaExceededError",
	BusyError:          "BusyError",
	NotSupportedError:  "NotSupportedError",
	InternalError:      "InternalError",
	SyntaxError:        "SyntaxError",
	NotFoundError:      "NotFoundError",
	NotAllowedError:    "NotAllowedError",
	TimeoutError:       "TimeoutError",
}

// Error returns the status's name, which is the web's where the web has one.
func (s Status) Error() string {
	if s < 0 || int(s) >= len(statusNames) {
		return "UnknownError"
	}
	return statusNames[s]
}

// Errorf returns a failure of this kind, with its cause in a sentence. Of fmt's verbs it has
// %v, %d, %s, %q, %x and %f, for errors, Stringers, strings and numbers.
func (s Status) Errorf(format string, args ...any) error {
	return &Error{Status: s, Message: phrase.Sprintf(format, args...)}
}

// An Error is a failed call. The call changed nothing.
type Error struct {
	Status  Status
	Message string
}

func (e *Error) Error() string { return e.Status.Error() + ": " + e.Message }

// Unwrap returns the status.
func (e *Error) Unwrap() error { return e.Status }

// Explain returns the status and the sentence of any error, and [OK] for nil.
func Explain(err error) (Status, string) {
	if err == nil {
		return OK, ""
	}
	if failure, ok := errors.AsType[*Error](err); ok {
		return failure.Status, failure.Message
	}
	if status, ok := errors.AsType[Status](err); ok {
		return status, err.Error()
	}
	return InternalError, err.Error()
}

// ErrQueueFull matches, with [errors.Is], the one [QuotaExceededError] that waiting for the receiver can cure.
var ErrQueueFull = errors.New(QueueFull)

// Is reports whether the target is [ErrQueueFull], and this is that failure.
func (e *Error) Is(target error) bool {
	return target == ErrQueueFull && e.Status == QuotaExceededError && strings.HasPrefix(e.Message, QueueFull)
}

// ErrFreed is the failure of any call on a dom that was freed.
var ErrFreed = InvalidStateError.Errorf("the dom has been freed")

// QueueFull starts the message of [ErrQueueFull].
const QueueFull = "the queue is full"
