//go:build !libniso

package clone

import (
	"bytes"
	"reflect"
)

// Options change how Go values are converted. The zero value converts as [Marshal] and [Unmarshal] do.
type Options struct {
	// JSONTags makes a struct the object that encoding/json would make of it: by its `json` tags, unless a field has a `clone` tag.
	// A type that has MarshalText is then always its text, also as a map's key.
	JSONTags bool

	// Replace, unless nil, is asked about each pointer, function and channel that is not nil. If it returns true, its result is
	// marshaled instead.
	Replace func(value any) (replacement any, ok bool, err error)

	// Revive, unless nil, is asked about each [Port], [SharedBuffer], [Descriptor] and [HostObject] that is unmarshaled. If it returns
	// true, it has filled in the target.
	Revive func(standIn any, target reflect.Value) (ok bool, err error)
}

// A Marshaler gives the value that is marshaled in its place.
type Marshaler interface {
	MarshalClone() (any, error)
}

// An Unmarshaler fills itself in. It calls unmarshal with a pointer to whatever it wants the value as, and may try several.
type Unmarshaler interface {
	UnmarshalClone(unmarshal func(target any) error) error
}

// A HostObject is of a type that JS has added with registerType. A type of your own becomes one by way of [Marshaler].
type HostObject struct {
	Name string
	Data any
}

// Marshal is [Marshal] with these options.
func (o Options) Marshal(value any) ([]byte, error) {
	tree, failure := (&marshaler{Options: o}).value(reflect.ValueOf(value))
	if failure != nil {
		return nil, failure
	}
	return Encode(tree)
}

// MarshalSegments is [MarshalSegments] with these options.
func (o Options) MarshalSegments(value any) ([][]byte, error) {
	tree, failure := (&marshaler{Options: o}).value(reflect.ValueOf(value))
	if failure != nil {
		return nil, failure
	}
	return EncodeSegments(tree)
}

// Unmarshal is [Unmarshal] with these options.
func (o Options) Unmarshal(data []byte, target any) error {
	return o.unmarshal(bytes.Clone(data), target, false)
}

// UnmarshalInPlace is [UnmarshalInPlace] with these options.
func (o Options) UnmarshalInPlace(data []byte, target any) error {
	return o.unmarshal(data, target, true)
}
