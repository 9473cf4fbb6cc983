package core

import (
	"niso/core/internal/status"
)

// A Status is a kind of failure. It is also an error, to be matched with [errors.Is]. Its method Errorf returns an [Error] of that kind.
//
// The numbers are those of niso.h, and never change. The generator checks them against idl/c.
type Status = status.Status

const (
	// OK means that the call succeeded.
	OK = status.OK
	// TypeError means that an argument is NULL, stale, of another dom or of the wrong type.
	TypeError = status.TypeError
	// InvalidStateError means that the dom, object or ticket cannot do this now.
	InvalidStateError = status.InvalidStateError
	// DataCloneError means that something cannot be transferred, serialized or deserialized.
	DataCloneError = status.DataCloneError
	// QuotaExceededError means that a limit of niso or of the system was reached.
	QuotaExceededError = status.QuotaExceededError
	// BusyError means that another thread is using the dom.
	BusyError = status.BusyError
	// NotSupportedError means that niso cannot work here, as in the child of a fork.
	NotSupportedError = status.NotSupportedError
	// InternalError means that niso caught a fault of its own.
	InternalError = status.InternalError
	// SyntaxError means that a target origin is not a valid URL, or a text is not JSON.
	SyntaxError = status.SyntaxError
	// NotFoundError means that nothing listens at a path, or that its folder is missing.
	NotFoundError = status.NotFoundError
	// NotAllowedError means that the system denies access to a path.
	NotAllowedError = status.NotAllowedError
	// TimeoutError means that another process did not take what was sent to it in time.
	TimeoutError = status.TimeoutError
)

// An Error is a failed call, with its Status and its cause in a Message. The call changed nothing.
type Error = status.Error

// Explain returns the status and the sentence of any error, and [OK] for nil.
func Explain(err error) (Status, string) { return status.Explain(err) }

var (
	// ErrFreed is the failure of any call on a dom that was freed.
	ErrFreed = status.ErrFreed
	// ErrQueueFull matches, with [errors.Is], the one [QuotaExceededError] that waiting for the receiver can cure.
	ErrQueueFull = status.ErrQueueFull
)
