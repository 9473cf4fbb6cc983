package niso

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strings"
	"sync"

	"niso/core/clone"
)

// Expose lets the port's peer call an object's exported methods and read its exported fields. The object can also be a map with
// string keys, or a function. A name matches without regard to case and underscores, so JS's addUser calls AddUser.
//
// Each call runs in a goroutine of its own. A function may take a context first, which ends when the port closes, or else with the call
// and the streams that it has returned. It may return an error last. A parameter that is a function takes a callback.
// The peer cannot set anything. If the object is a [sync.Locker], it is locked while a field is read.
//
// Expose closes the port and returns when the peer has closed, which is no error, or when the context ends.
// It first waits for the calls that are running.
func Expose(ctx context.Context, object any, port *Port) error {
	err := serve(ctx, object, port)
	return errors.Join(err, port.Close())
}

var errExited = errors.New("the function has ended its goroutine")

type server struct {
	object any
	port   *Port
}

// An incoming request is checked part by part, so that a fault in one leaves the id to answer with.
type incoming struct {
	ID                       any
	Type, Path, ArgumentList undecoded
}

func serve(outer context.Context, object any, port *Port) error {
	var calls sync.WaitGroup
	ctx, cancel := context.WithCancel(outer)
	defer func() {
		cancel()
		calls.Wait()
		port.discard()
	}()
	s := server{object, port}
	for {
		message, err := port.next(ctx, nil)
		if errors.Is(err, io.EOF) || err == ErrClosed { //nolint:errorlint // one that wraps it says why the channel broke
			return nil
		}
		if err != nil {
			return err
		}
		var request incoming
		var kind string
		err = message.Decode(&request)
		_ = request.Type.into(&kind) // then it is none of the known ones
		switch {
		case err != nil:
			s.fail(ctx, request.ID, err)
			message.cargo.release()
		case kind == "RAW" || kind == "HANDLER": // answering a reply could go on for ever
			message.cargo.release()
		case kind == "RELEASE":
			_ = s.reply(ctx, request.ID, clone.Undefined{}, nil)
			return nil
		default:
			calls.Go(func() {
				err := errExited
				defer func() {
					if err != nil {
						s.fail(ctx, request.ID, err)
					}
					message.cargo.release()
				}()
				err = recovering(func() error { return s.answer(ctx, kind, request) })
			})
		}
	}
}

func (s server) answer(ctx context.Context, kind string, request incoming) error {
	var path []string
	if request.Path.into(&path) != nil {
		return typeError("the request's path is not a list of strings")
	}
	switch kind {
	case "APPLY", "CONSTRUCT":
		return s.apply(ctx, request, path, kind == "CONSTRUCT")
	case "GET":
		data, err := s.read(request.ID, path)
		if err != nil {
			return err
		}
		return s.port.SendBytes(ctx, data)
	case "SET":
		return typeError("a member of a Go object cannot be set, since calls may be using it")
	case "ENDPOINT":
		near, far := Pipe()
		go serve(context.WithoutCancel(ctx), s.object, near) //nolint:errcheck // nobody is left to tell
		defer far.discard()
		return s.reply(ctx, request.ID, far, nil)
	}
	return typeError("the request's type is none of GET, SET, APPLY, CONSTRUCT, ENDPOINT and RELEASE")
}

// read returns the reply to a GET. That gives nothing away, as returning a port or a channel would.
func (s server) read(id any, path []string) ([]byte, error) {
	if len(path) == 0 {
		return nil, typeError("the request's path names no member")
	}
	if lock, ok := s.object.(sync.Locker); ok {
		lock.Lock()
		defer lock.Unlock()
	}
	member, err := follow(s.object, path)
	if err != nil {
		return nil, err
	}
	return clone.Options{JSONTags: true}.Marshal(wireValue[any]{ID: id, Type: "RAW", Value: member.Interface()})
}

func (s server) apply(ctx context.Context, request incoming, path []string, constructs bool) error {
	name := cmp.Or(strings.Join(path, "."), "the exposed object")
	function, err := follow(s.object, path)
	if err != nil {
		return err
	}
	if function.Kind() != reflect.Func || function.IsNil() {
		return typeError(name + " is not a function")
	}
	// The streams that a call returns have ports of their own, and may outlive this one.
	callContext, cancel := context.WithCancel(context.WithoutCancel(ctx))
	defer context.AfterFunc(ctx, cancel)()
	isReplying := false
	defer func() {
		if !isReplying {
			cancel()
		}
	}()
	arguments, err := argumentsFor(callContext, ctx, function.Type(), request.ArgumentList)
	if err != nil {
		return typeError(name + " " + err.Error())
	}
	result, err := resultOf(function.Call(arguments))
	if err != nil {
		return err
	}
	if _, isProxy := result.(*proxy); constructs && !isProxy {
		result = Proxy(result)
	}
	isReplying = true
	return s.reply(ctx, request.ID, result, cancel)
}

// argumentsFor returns errors that follow the function's name. Callbacks stay usable until serving ends.
func argumentsFor(call, serving context.Context, t reflect.Type, list undecoded) (arguments []reflect.Value, _ error) {
	var wires []wireValue[undecoded]
	if list.into(&wires) != nil {
		return nil, errors.New("got an argumentList that is not a list of wire values")
	}
	if takesContext(t) {
		arguments = append(arguments, reflect.ValueOf(call))
	}
	fixed := t.NumIn() - len(arguments)
	if t.IsVariadic() {
		fixed--
	}
	if len(wires) < fixed || len(wires) > fixed && !t.IsVariadic() {
		return nil, fmt.Errorf("takes %d arguments, but got %d", fixed, len(wires))
	}
	for i, wire := range wires {
		parameter := t.In(min(len(arguments), t.NumIn()-1))
		if i >= fixed {
			parameter = parameter.Elem()
		}
		argument := reflect.New(parameter)
		if err := fromWire(serving, wire, argument.Interface()); err != nil {
			return nil, fmt.Errorf("cannot take argument %d: %w", i+1, err)
		}
		if parameter.Kind() == reflect.Func && argument.Elem().IsNil() {
			return nil, fmt.Errorf("needs a callback as argument %d", i+1)
		}
		arguments = append(arguments, argument.Elem())
	}
	return arguments, nil
}

// resultOf makes an array of several results.
func resultOf(results []reflect.Value) (any, error) {
	if last := len(results) - 1; last >= 0 && results[last].Type() == errorType {
		if !results[last].IsNil() {
			return nil, results[last].Interface().(error)
		}
		results = results[:last]
	}
	values := make([]any, len(results))
	for i, result := range results {
		values[i] = result.Interface()
	}
	switch len(values) {
	case 0:
		return clone.Undefined{}, nil
	case 1:
		return values[0], nil
	}
	return values, nil
}

func (s server) reply(ctx context.Context, id, result any, afterStreams func()) error {
	wire := toWire(result)
	wire.ID = id
	parcel := parcel{afterStreams: afterStreams}
	if err := parcel.pack(wire); err != nil {
		return err
	}
	return s.port.sendParcel(ctx, &parcel)
}

func (s server) fail(ctx context.Context, id any, err error) {
	wire := errorToWire(err)
	wire.ID = id
	_ = s.port.Send(ctx, wire) // the caller may have gone
}
