package core

import (
	"errors"

	"niso/core/internal/phrase"
)

// A Status is a kind of failure. It is also an error, to be matched with [errors.Is].
//
// The generator copies these constants and their comments into niso.h, so the numbers never change.
type Status int32

const (
	// OK means that the call succeeded.
	OK Status = 0
	// TypeError means that an argument is NULL, stale, of another dom or of the wrong type.
	TypeError Status = 1
	// InvalidStateError means that the dom, object or ticket cannot do this now.
	InvalidStateError Status = 2
	// DataCloneError means that something cannot be transferred, serialized or deserialized.
	DataCloneError Status = 3
	// QuotaExceededError means that a limit of niso or of the system was reached.
	QuotaExceededError Status = 4
	// BusyError means that another thread is using the dom.
	BusyError Status = 5
	// NotSupportedError means that niso cannot work here, as in the child of a fork.
	NotSupportedError Status = 6
	// InternalError means that niso caught a fault of its own.
	InternalError Status = 7
	// SyntaxError means that a target origin is not a valid URL, or a text is not JSON.
	SyntaxError Status = 8
	// NotFoundError means that nothing listens at a path, or that its folder is missing.
	NotFoundError Status = 9
	// NotAllowedError means that the system denies access to a path.
	NotAllowedError Status = 10
	// TimeoutError means that another process did not take what was sent to it in time.
	TimeoutError Status = 11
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

// ErrFreed is the failure of any call on a dom that was freed.
var ErrFreed = InvalidStateError.Errorf("the dom has been freed")
