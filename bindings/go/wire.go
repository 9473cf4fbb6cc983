package niso

import (
	"cmp"
	"context"
	"fmt"
	"reflect"
	"strings"
)

// This file has the wire values of Comlink 4, which stand for the arguments and results of calls.

// A proxy is an object that stays where it is, and is exposed to whoever gets it.
type proxy struct{ object any }

// Proxy marks an argument or a result to be exposed, and not copied. The other side gets a *[Remote]. A function needs no mark.
func Proxy(object any) any { return &proxy{object} }

// A wireValue with an ID is a reply. T is any on the way out, and undecoded on the way in.
type wireValue[T any] struct {
	ID    any    `json:"id,omitempty"`
	Type  string `json:"type"`
	Name  string `json:"name,omitempty"`
	Value T      `json:"value"`
}

type thrown[T any] struct {
	IsError bool `json:"isError"`
	Value   T    `json:"value"`
}

type thrownError struct {
	Name    string `json:"name"`
	Message string `json:"message"`
	Stack   string `json:"stack,omitempty"`
}

func toWire(value any) wireValue[any] {
	if v := reflect.ValueOf(value); v.Kind() == reflect.Func && !v.IsNil() && sequenceOf(value) == nil {
		value = Proxy(value)
	}
	if _, isProxy := value.(*proxy); isProxy {
		return wireValue[any]{Type: "HANDLER", Name: "proxy", Value: value}
	}
	return wireValue[any]{Type: "RAW", Value: value}
}

func errorToWire(err error) wireValue[any] {
	e := describe(err)
	valid := func(text string) string { return strings.ToValidUTF8(text, "\uFFFD") }
	return wireValue[any]{Type: "HANDLER", Name: "throw", Value: thrown[thrownError]{true, thrownError{valid(e.Name), valid(e.Message), valid(e.Stack)}}}
}

// fromWire fills in what target points to, unless that is nil, or returns what was thrown. A proxy is released when the context ends.
func fromWire(ctx context.Context, wire wireValue[undecoded], target any) error {
	switch {
	case wire.Type == "HANDLER" && wire.Name == "throw":
		return thrownFromWire(wire.Value)
	case wire.Type == "HANDLER" && wire.Name != "proxy":
		return typeError(fmt.Sprintf("the value needs the transfer handler %q, which Go does not have", wire.Name))
	case wire.Type != "HANDLER" && wire.Type != "RAW":
		return typeError("the value is not one of Comlink's wire values")
	case target == nil:
		return nil
	case wire.Type == "RAW":
		return wire.Value.into(target)
	}
	var port *Port
	if err := wire.Value.into(&port); err != nil || port == nil {
		return typeError("the value is a proxy without a port")
	}
	return setRemote(wrapUntil(ctx, port), target)
}

func thrownFromWire(value undecoded) error {
	var outer thrown[undecoded]
	var fields struct{ Name, Message, Stack any }
	var other any
	if err := value.into(&outer); err != nil {
		return err
	}
	if !outer.IsError {
		err := outer.Value.into(&other)
		return cmp.Or(err, error(thrownValue(other)))
	}
	text := func(field any) string { s, _ := field.(string); return s }
	err := outer.Value.into(&fields)
	return cmp.Or(err, error(&Error{Name: text(fields.Name), Message: text(fields.Message), Stack: text(fields.Stack)}))
}

func setRemote(remote *Remote, target any) error {
	pointer := reflect.ValueOf(target)
	if pointer.Kind() == reflect.Pointer && !pointer.IsNil() {
		switch to := pointer.Elem(); {
		case takes[*Remote](to):
			to.Set(reflect.ValueOf(remote))
			return nil
		case to.Kind() == reflect.Func && canStub(to.Type()):
			to.Set(stub(remote, to.Type()))
			return nil
		}
	}
	_ = remote.Close()
	return typeError(fmt.Sprintf("a proxy goes into a *Remote, or a function that returns nothing, an error, or a value and an error; not into a %T", target))
}
